// The address in the URL's fragment: a step, optionally followed by a seat and a language, as in `#E3/17?seat=2&language=ja`.

const getLink = (step) => `#${step.round.name}/${step.indexInRound}`;

// `path` is `E3`, `E3/17`, `E3/turn9`, `E3/end` or `event412`.
function findAddressedStep(path) {
  const [, event] = /^event(\d+)$/.exec(path) ?? [];
  if (event) return findEventStep(Number(event));
  const [, name, selector = "0"] = /^([^/]+)(?:\/(.+))?\/?$/.exec(path) ?? [];
  const round = GAME.rounds.find((candidate) => candidate.name.toLowerCase() === name);
  if (!round) return undefined;
  if (selector === "end") return findEndStep(round);
  return listRoundSteps(round).find((step) => selector === `${step.indexInRound}` || (step.turn && selector === `turn${step.turn}`));
}

// `text` is a fragment, with or without `#`, or a whole link. A part that it does not give is undefined.
function parseAddress(text) {
  const fragment = text.normalize("NFKC").split("#").at(-1);
  const [path, query] = fragment.toLowerCase().replace(/\s|%20/g, "").split("?");
  const parameters = new URLSearchParams(query);
  const step = findAddressedStep(path);
  return {
    step,
    invalidText: path && !step ? `#${fragment.slice(0, 40)}` : undefined,
    seat: SEATS.find((seat) => `${seat}` === parameters.get("seat")),
    language: LANGUAGES.find((language) => language === parameters.get("language")),
  };
}

// A parameter that is undefined is omitted.
function formatAddress(step, parameters) {
  const query = `${new URLSearchParams(Object.entries(parameters).filter(([, value]) => value !== undefined))}`;
  return getLink(step) + (query && `?${query}`);
}

// The path of a local file would reveal the sender's directories, and a server's query may hold a secret.
const formatSharedLink = (address) => (/^https?:$/.test(location.protocol) ? location.origin + location.pathname : "") + address;
