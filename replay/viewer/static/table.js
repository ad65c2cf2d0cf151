// The table. Each seat is drawn at the bottom and then rotated to its side, which counts anticlockwise from 0.

const RIVER = { tileWidth: 37, left: -111, top: 130, rowCount: 3, rowLength: 6 };
const HAND = { tileWidth: 43, meldTileWidth: 34, y: 398, left: -334, right: 398 };
const FAR_SIDE = 2;
// In pixels. A narrower table is compact: its text is larger in proportion, and there is less of it.
const MAX_COMPACT_TABLE_WIDTH = 540;

// Returns the events, hands and other parts of the table that this step's findings and forbidden moves refer to.
function findHighlights(step) {
  const findings = listVisibleFindings(step);
  const selectFindings = (...families) => findings.filter((finding) => families.includes(finding.code.split(".")[0]));
  const notableOptions = step.options.filter((option) => !option.routine);
  const handFindings = selectFindings("win", "score", "furiten", "draw", "tile", "call", "riichi", "turn");
  return {
    // Whether a finding is about the latest tile. At the end of a round, that is the winning tile.
    hasFinding: (step.kind === "end" ? selectFindings("win", "furiten") : findings).length > 0,
    evidenceEvents: [...findings, ...notableOptions].flatMap(({ evidence }) => evidence),
    furitenEvents: step.table.seats.flatMap((state) => (state.furiten ? [state.furiten.event] : [])),
    handSeats: handFindings.map((finding) => finding.seat),
    scores: selectFindings("settlement", "flow").length > 0,
    indicators: selectFindings("dora").length > 0,
  };
}

function drawTable(element, step, bottomSeat, isCompact) {
  element.classList.toggle("compact", isCompact);
  const highlights = findHighlights(step);
  const seats = SEATS.map((seat) => {
    const side = (seat - bottomSeat + 4) % 4;
    return createSvg(
      "g",
      { class: `seat seat${seat}`, "data-seat": seat, transform: `rotate(${-90 * side})` },
      drawRiver(step, seat, highlights),
      drawHand(step, seat, highlights),
      drawNameplate(step, seat, side, isCompact),
      drawScore(step, seat, highlights, side),
    );
  });
  setChildren(
    element,
    createSvg("rect", { class: "surface", x: -410, y: -410, width: 820, height: 820, rx: 20 }),
    createSvg("path", { class: "diagonals", d: "M-330-330L330 330M-330 330L330-330" }),
    drawCentre(step, highlights),
    seats,
  );
}

function drawCentre({ table, round, tiles_left_label: tilesLeft }, highlights) {
  const indicators = createSvg("g", { class: joinClasses({ indicators: true, flagged: highlights.indicators }) });
  const row = [0, 1, 2, 3, 4].map((index) => ({ name: table.indicators[index] ?? "5z", back: !table.indicators[index] }));
  drawRow(indicators, row, -70, 29, 28);
  const drawCounter = (x, type, count) =>
    createSvg("g", { class: `counter ${type}` }, drawStick(x, 52, 34, type), createSvg("text", { x: x + 21, y: 52 }, count));
  return createSvg(
    "g",
    { class: "centre" },
    createSvg("rect", { class: "centre-panel", x: -124, y: -124, width: 248, height: 248, rx: 16 }),
    createSvg("text", { class: "round", y: -46 }, round.short_title),
    createSvg("text", { class: "progress", y: -19 }, tilesLeft),
    indicators,
    drawCounter(-54, "honba", table.honba),
    drawCounter(22, "deposit", table.sticks),
  );
}

// `type` is "honba" or "deposit".
function drawStick(x, y, length, type) {
  const dots = type === "honba" ? [-6, -2, 2, 6].flatMap((dx) => [[dx, -1.7], [dx, 1.7]]) : [[0, 0]];
  return createSvg(
    "g",
    { class: `stick ${type}`, transform: `translate(${x} ${y})` },
    createSvg("title", {}, formatLabel(`stick.${type}`)),
    createSvg("rect", { x: -length / 2, y: -4.5, width: length, height: 9, rx: 4 }),
    dots.map(([cx, cy]) => createSvg("circle", { cx, cy, r: type === "honba" ? 1.1 : 2.8 })),
  );
}

// Text on the far side is rotated back, so that it is not upside down.
const getTextTransform = (side, y) => `translate(0 ${y})${side === FAR_SIDE ? " rotate(180)" : ""}`;

function drawScore({ table, round }, seat, highlights, side) {
  const state = table.seats[seat];
  const wind = listSeatsFromDealer(round).indexOf(seat);
  const classes = joinClasses({ score: true, dealer: seat === round.dealer, flagged: highlights.scores });
  return [
    createSvg(
      "g",
      { class: classes, transform: getTextTransform(side, 93) },
      createSvg("rect", { x: -69, y: -14, width: 30, height: 28, rx: 5 }),
      createSvg("text", { class: "wind", x: -54 }, formatLabel(`wind_initial.${wind}`)),
      createSvg("text", { class: "points", x: 18 }, state.score),
    ),
    state.stick && drawStick(0, 115, 104, "deposit"),
  ];
}

function drawRiver(step, seat, highlights) {
  const group = createSvg("g", { class: "river" });
  const river = getRiver(step, seat);
  const hasDealtIn = listWinCalls(step).some((call) => call.source === seat && call.action === "ron" && !call.robbed);
  let [x, y] = [RIVER.left, RIVER.top];
  let wasRiichiTileCalled = false;
  river.forEach((discard, index) => {
    const startsRow = index % RIVER.rowLength === 0 && index < RIVER.rowLength * RIVER.rowCount;
    if (startsRow) [x, y] = [RIVER.left, y + getTileHeight(RIVER.tileWidth)];
    const latest = discard.event === step.event || (hasDealtIn && index === river.length - 1);
    const classes = joinClasses({
      tsumogiri: discard.tsumogiri,
      called: discard.called,
      latest,
      faulty: latest && highlights.hasFinding,
      cause: highlights.furitenEvents.includes(discard.event),
      evidence: highlights.evidenceEvents.includes(discard.event),
    });
    // If the riichi tile is called, the next discard lies sideways instead.
    const sideways = Boolean(discard.riichi || wasRiichiTileCalled);
    wasRiichiTileCalled = sideways && discard.called;
    const link = createSvg("a", { href: getLink(findEventStep(discard.event) ?? step), tabindex: -1 });
    x = drawRow(link, [{ name: discard.tile, sideways, highlights: classes }], x, y - (sideways ? 6 : 0), RIVER.tileWidth);
    group.append(link);
  });
  return group;
}

function drawHand(step, seat, highlights) {
  const state = step.table.seats[seat];
  const [hand, melds, norths] = ["hand", "melds", "norths"].map((name) => createSvg("g", { class: name }));
  const robbery = listWinCalls(step).find((call) => call.source === seat && call.robbed);
  const isRobbed = (meld) => meld.type === robbery?.robbed && parseTiles(meld.tiles).includes(robbery.tile);
  const robbedClasses = joinClasses({ latest: true, faulty: highlights.hasFinding });
  const meldsRow = buildMeldsRow(state.melds, seat, 7, (meld) => (isRobbed(meld) ? robbedClasses : ""));
  const meldsWidth = drawRow(melds, meldsRow, 0, HAND.y, HAND.meldTileWidth);
  melds.setAttribute("transform", `translate(${HAND.right - meldsWidth})`);
  const row = buildRow(state.hand);
  const widthWithDraw = (row.length + 1) * HAND.tileWidth + 12;
  const left = Math.max(HAND.left, Math.min(-widthWithDraw / 2 + 14, HAND.right - meldsWidth - widthWithDraw - 8));
  if (state.drawn) {
    const faulty = highlights.hasFinding && step.seat === seat && ["draw", "tsumo"].includes(step.kind);
    row.push({ name: state.drawn, gap: 12, highlights: joinClasses({ latest: true, faulty }) });
  }
  const right = drawRow(hand, row, left, HAND.y, HAND.tileWidth);
  if (highlights.handSeats.includes(seat)) {
    const height = getTileHeight(HAND.tileWidth);
    const bounds = { x: left - 5, y: HAND.y - height - 5, width: right - left + 10, height: height + 10 };
    hand.prepend(createSvg("rect", { class: "hand-outline", ...bounds, rx: 9 }));
  }
  const northRow = buildRow(state.norths);
  if (northRow.length && robbery?.robbed === "north") northRow.at(-1).highlights = robbedClasses;
  drawRow(norths, northRow, 334 - 30 * northRow.length, 328, 30);
  return [hand, melds, norths];
}
