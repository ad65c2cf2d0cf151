// Each player's score after each round. If a payment was wrong, dashed lines show the corrected scores.

// Returns a range that covers `scores`, with a round `interval` that gives at most about six grid lines.
function computeAxis(scores) {
  const [minimum, maximum] = [Math.min(...scores), Math.max(...scores)];
  const span = Math.max(maximum - minimum, 4000);
  const magnitude = 10 ** Math.floor(Math.log10(span / 4));
  const interval = [1, 2, 5, 10].map((multiplier) => multiplier * magnitude).find((size) => span / size <= 6);
  const low = Math.floor(minimum / interval) * interval;
  return { low, high: Math.max(Math.ceil(maximum / interval) * interval, low + interval), interval };
}

function drawChart(width) {
  const bounds = { left: 42, right: width - 14, top: 10, bottom: 190 };
  const logged = [GAME.rounds[0].scores, ...GAME.rounds.map((round) => round.scores_after)];
  const corrected = GAME.corrected_scores && [logged[0], ...GAME.corrected_scores];
  const { low, high, interval } = computeAxis([...logged, ...(corrected ?? [])].flat());
  const roundWidth = (bounds.right - bounds.left) / GAME.rounds.length;
  const getX = (index) => bounds.left + roundWidth * index;
  const getY = (score) => bounds.bottom - ((bounds.bottom - bounds.top) * (score - low)) / (high - low);
  const drawSeries = (series, seat, className) => {
    const points = series.map((scores, index) => `${getX(index)},${getY(scores[seat])}`).join(" ");
    return createSvg("polyline", { class: `${className} seat${seat}`, points });
  };

  const gridScores = Array.from({ length: Math.round((high - low) / interval) + 1 }, (_, index) => low + index * interval);
  const grid = gridScores.map((score) => [
    createSvg("path", { class: "grid", d: `M${bounds.left} ${getY(score)}H${bounds.right}` }),
    createSvg("text", { class: "axis-label", x: bounds.left - 6, y: getY(score) + 4 }, formatLabel("chart.thousands", { thousands: score / 1000 })),
  ]);
  const roundsPerLabel = Math.ceil(40 / roundWidth);
  const rounds = GAME.rounds.map((round, index) =>
    createSvg(
      "a",
      { href: `#${round.name}/end`, class: joinClasses({ flagged: hasError(round.findings) }), tabindex: -1 },
      createSvg("title", {}, formatLabel("chart.round", { round: round.title, summary: round.summary })),
      createSvg("rect", { x: getX(index), y: bounds.top, width: roundWidth, height: bounds.bottom - bounds.top }),
      index % roundsPerLabel === 0 && createSvg("text", { x: getX(index + 0.5), y: bounds.bottom + 17 }, round.label, round.label_suffix),
    ),
  );
  const drawEndpoint = (seat) => {
    const transform = `translate(${bounds.right} ${getY(logged.at(-1)[seat])}) scale(.7)`;
    return createSvg("path", { class: `swatch seat${seat}`, d: SEAT_SHAPES[seat], transform });
  };
  const lines = SEATS.map((seat) => [corrected && drawSeries(corrected, seat, "corrected"), drawSeries(logged, seat, ""), drawEndpoint(seat)]);
  return [
    createSvg("svg", { viewBox: `0 0 ${width} 214`, role: "img", "aria-label": formatLabel("chart") }, rounds, grid, lines),
    createHtml(
      "p",
      { class: "legend" },
      SEATS.map((seat) => createHtml("span", { class: `name seat${seat}` }, GAME.names[seat])),
      corrected && createHtml("span", { class: "hint" }, renderLabel("chart.legend")),
    ),
  ];
}
