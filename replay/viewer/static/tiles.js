// Tiles and melds, drawn from the faces in tiles.svg. A tile is given by its name, such as `5m` or `0p`.

const TILE_NOTATION = /^(([0-9]r?)+[mpsz](#[1-4])? ?)+$/;
const getTileHeight = (width) => (width * 4) / 3;
const isRed = (name) => name[0] === "0" || name.includes("r");

// `406p1z` gives 4p, 0p, 6p and 1z.
function parseTiles(notation) {
  const groups = [...notation.replace(/#\d/g, "").matchAll(/((?:\dr?)+)([mpsz])/g)];
  return groups.flatMap(([, ranks, suit]) => ranks.match(/\dr?/g).map((rank) => rank + suit));
}

// `x` and `y` are the lower left corner. `highlights` is a list of classes.
function drawTile(name, x, y, width, { sideways = false, back = false, highlights = "" } = {}) {
  const [suit, rank] = [name.at(-1), Number(name[0]) || 5];
  const red = isRed(name);
  const placement = sideways ? `translate(${x} ${y}) rotate(-90)` : `translate(${x} ${y - getTileHeight(width)})`;
  const attributes = {
    class: `tile ${highlights} ${joinClasses({ red, back, sideways })}`,
    transform: `${placement} scale(${width / 60})`,
    "data-tile": name,
  };
  return createSvg(
    "g",
    attributes,
    createSvg("title", {}, suit === "z" ? formatLabel(`honour.${rank}`) : name),
    createSvg("use", { href: "#body" }),
    !back && [
      createSvg("use", { href: `#f${rank}${suit}` }),
      red && createSvg("circle", { class: "red-dot", cx: 53.5, cy: 7, r: 3 }),
    ],
    highlights && createSvg("rect", { class: "ring", x: 2, y: 2, width: 56, height: 76, rx: 6 }),
  );
}

// Draws `row` from left to right, and returns the x of its right edge. A `stacked` tile lies above the previous one.
function drawRow(group, row, x, y, width) {
  for (const { name, stacked, gap = 0, ...style } of row) {
    if (stacked) {
      group.append(drawTile(name, x - getTileHeight(width), y - width, width, style));
    } else {
      group.append(drawTile(name, x + gap, y, width, style));
      x += gap + (style.sideways ? getTileHeight(width) : width);
    }
  }
  return x;
}

const buildRow = (notation) => parseTiles(notation).map((name) => ({ name }));
const addLeadingGap = (row, gap) => row.map((tile, index) => ({ ...tile, gap: index ? 0 : gap }));

// The called tile lies sideways, on the side of the seat that discarded it. Three players leave the fourth side empty.
// `highlights` applies to the tile that completed a kan.
function buildMeldRow(meld, seat, highlights) {
  const names = parseTiles(meld.tiles);
  if (meld.called === null) {
    // In a closed kan, red tiles go in the middle, where they are face up.
    const redNames = names.filter(isRed);
    const [first, ...remaining] = names.filter((name) => !isRed(name));
    const ordered = first ? [first, ...redNames, ...remaining] : redNames;
    return ordered.map((name, index) => ({ name, back: index === 0 || index === 3, highlights: index === 2 ? highlights : "" }));
  }
  for (const name of [meld.called, meld.added]) if (name) names.splice(names.indexOf(name), 1);
  const row = names.map((name) => ({ name }));
  const added = meld.added ? [{ name: meld.added, sideways: true, stacked: true, highlights }] : [];
  const calledIndex = { 1: row.length, 2: 1, 3: 0 }[(meld.source - seat + 4) % 4];
  row.splice(calledIndex, 0, { name: meld.called, sideways: true }, ...added);
  return row;
}

// The first meld is on the right, as on a real table.
const buildMeldsRow = (melds, seat, gap, getHighlights = () => "") =>
  [...melds].reverse().flatMap((meld) => addLeadingGap(buildMeldRow(meld, seat, getHighlights(meld)), gap));

// Returns an image of `row` for a line of text.
function drawInlineRow(row, label) {
  const image = createSvg("svg", { class: "tiles", role: "img", "aria-label": label });
  const height = row.some((tile) => tile.stacked) ? 120 : 80;
  const width = drawRow(image, row, 0, height, 60);
  return populateElement(image, { viewBox: `0 0 ${width} ${height}`, style: `--width:${width / 60}` }, []);
}

const drawInlineTiles = (notation) => notation && drawInlineRow(buildRow(notation), notation);
