// The game's steps, as replay/viewer/page_data.py provides them. The scripts only display them and apply no rules.

const DATA = JSON.parse(getElement("data").textContent);
const POOL = decodePool(DATA.pool);
const GAME = POOL[DATA.game];
const SEATS = GAME.names.map((_, seat) => seat);
const STEPS = decodeSteps(DATA);
const STEPS_BY_ROUND = new Map(GAME.rounds.map((round) => [round, STEPS.filter((step) => step.round === round)]));
const STEPS_WITH_FINDINGS = STEPS.filter((step) => step.findings.length);
const MISSED_WINS = GAME.rounds.flatMap((round) => round.missed_wins);
const EVENT_STEPS = decodeEventSteps(GAME.event_offsets);

// This function and the next reverse replay/viewer/delta_encoding.py.
function decodePool(entries) {
  const pool = [];
  for (const entry of entries) {
    if (Array.isArray(entry)) {
      const [fields, ...items] = entry.map((index) => pool[index]);
      pool.push(fields ? Object.fromEntries(fields.map((name, index) => [name, items[index]])) : items);
    } else {
      pool.push(entry?.m === undefined ? entry : new Message(entry.m));
    }
  }
  return pool;
}

// Each step also gets its `round`, that round's `rivers`, its `indexInRound`, and its `index` in the game.
function decodeSteps({ slots, rounds, digits, index_width: indexWidth }) {
  const parseNumber = (text) => [...text].reduce((number, digit) => number * digits.length + digits.indexOf(digit), 0);
  const steps = [];
  rounds.forEach(({ rivers, deltas }, roundIndex) => {
    const row = [];
    let event = 0;
    deltas.split(" ").forEach((changes, indexInRound) => {
      for (let index = 0; index < changes.length; index += 1 + indexWidth) {
        row[parseNumber(changes[index])] = POOL[parseNumber(changes.slice(index + 1, index + 1 + indexWidth))];
      }
      let slot = 0;
      const readFields = (names) => Object.fromEntries(names.map((name) => [name, row[slot++]]));
      const step = { ...readFields(slots.step), table: readFields(slots.table) };
      step.table.seats = SEATS.map(() => readFields(slots.seat));
      event += step.event_offset;
      steps.push({ ...step, event, round: GAME.rounds[roundIndex], rivers, indexInRound, index: steps.length });
    });
  });
  return steps;
}

function decodeEventSteps(offsets) {
  let index = 0;
  return offsets.map((offset) => STEPS[(index += offset)]);
}

function getRiver(step, seat) {
  const [length, ...calledTurns] = step.table.seats[seat].river;
  return step.rivers[seat].slice(0, length).map(([tile, event, tsumogiri, riichi], index) => {
    return { tile, event, tsumogiri, riichi, called: calledTurns.includes(index + 1) };
  });
}

const listRoundSteps = (round) => STEPS_BY_ROUND.get(round);
const listSeatsFromDealer = (round) => SEATS.map((offset) => (round.dealer + offset) % SEATS.length);
const findEndStep = (round) => listRoundSteps(round).find((step) => step.kind === "end");
const findEventStep = (event) => EVENT_STEPS[event];
const hasError = (findings) => findings.some((finding) => finding.severity === "error");

// The result of a round shows its own findings, then those of the round's other steps.
const listVisibleFindings = (step) => (step.kind === "end" ? [...new Set([...step.findings, ...step.round.findings])] : step.findings);
// The pool stores each finding once, so the game, the round and the step hold the same object.
const findFindingStep = (finding) => STEPS_WITH_FINDINGS.find((step) => step.findings.includes(finding));

// The result of a double ron has the event of the first call.
const listWinCalls = (step) => step.round.win_calls.filter((call) => step.kind === "end" || call.event <= step.event);

// A win is shown at the step that calls it, and again at the end of the round.
function listVisibleWins(step) {
  if (step.kind === "end") return step.round.wins;
  return ["ron", "tsumo"].includes(step.kind) ? step.round.wins.filter((win) => win.seat === step.seat) : [];
}
