// The line above each hand: the player's name, badges and waits.

const NAMEPLATE_Y = 310;
// The shapes match those of `.name::before`, so that colour is not needed to tell seats apart.
const SEAT_SHAPES = ["M-7 0a7 7 0 1 0 14 0a7 7 0 1 0-14 0", "M-6.5-6.5h13v13h-13z", "M0-7.5L8 7H-8z", "M0-8.5L8.5 0L0 8.5L-8.5 0z"];
const measuringContext = document.createElement("canvas").getContext("2d");

// Returns codes, each of which is a class name and has a label.
function listBadges(step, seat) {
  const { riichi, furiten, dead, online } = step.table.seats[seat];
  const calls = listWinCalls(step);
  const action = calls.find((call) => call.seat === seat)?.action;
  const robbedMove = calls.find((call) => call.source === seat)?.robbed;
  return listActiveNames({
    tsumo: action === "tsumo",
    ron: action === "ron" && calls.length < 3,
    triple_ron: action === "ron" && calls.length === 3,
    robbed_kan: robbedMove && robbedMove !== "north",
    robbed_north: robbedMove === "north",
    riichi,
    furiten,
    dead,
    offline: !online,
  });
}

function measureText(text, fontSize) {
  measuringContext.font = `600 ${fontSize}px ${getComputedStyle(document.body).fontFamily}`;
  return measuringContext.measureText(text).width;
}

// On a compact table the text is larger, and the waits, which the panel also lists, are drawn only if they fit.
function drawNameplate(step, seat, side, isCompact) {
  const state = step.table.seats[seat];
  const [fontSize, maxWidth] = [isCompact ? 26 : 20, state.norths ? 440 : 580];
  const createText = (className, x, text) => createSvg("text", { class: className, x, y: fontSize * 0.35 }, text);
  const createBackground = (attributes) => createSvg("rect", { y: -fontSize / 2 - 6, height: fontSize + 12, ...attributes });
  const active = step.table.on_turn === seat && step.turn !== null;
  const name = step.round.short_names[seat];
  let x = measureText(name, fontSize) + 44;
  const line = createSvg(
    "g",
    { "font-size": fontSize },
    createBackground({ class: joinClasses({ nameplate: true, active }), width: x, rx: fontSize / 2 + 6 }),
    createSvg("path", { class: "swatch", d: SEAT_SHAPES[seat], transform: "translate(18)" }),
    createText("player", 32, name),
  );
  for (const badge of listBadges(step, seat)) {
    const label = formatLabel(`badge.${badge}`);
    const width = measureText(label, fontSize) + 14;
    line.append(createSvg("g", { class: `badge ${badge}` }, createBackground({ x: x + 5, width, rx: 7 }), createText("", x + 12, label)));
    x += width + 5;
  }
  const label = formatLabel("waits_label");
  const tilesLeft = x + measureText(label, fontSize) + 16;
  if (state.waits.length && (!isCompact || tilesLeft + 30 * state.waits.length <= maxWidth)) {
    const waits = createSvg("g", { class: "waits" }, createText("", x + 10, label));
    x = drawRow(waits, state.waits.map((wait) => ({ name: wait.tile })), tilesLeft, 20, 30);
    line.append(waits);
  }
  line.setAttribute("transform", `scale(${Math.min(1, maxWidth / x)}) translate(${-x / 2})`);
  return createSvg("g", { transform: getTextTransform(side, NAMEPLATE_Y) }, line);
}
