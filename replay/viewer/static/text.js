// All the text that the scripts show, in every language. It is embedded apart from the game, which refers to it by index.

// For each language, `labels` has the entries of replay/text/viewer_script.py by key, and `messages` the game's own text.
const STRINGS = JSON.parse(getElement("strings").textContent);
const LANGUAGES = Object.keys(STRINGS);
let activeLanguage = "en";

// It becomes a string only when it is shown, so the game is decoded once for all languages.
class Message {
  constructor(index) {
    this.index = index;
  }

  toString() {
    return STRINGS[activeLanguage].messages[this.index];
  }
}

const findBrowserLanguage = () =>
  navigator.languages.map((tag) => tag.toLowerCase().split("-")[0]).find((language) => LANGUAGES.includes(language));

// Returns a list of children, so that a parameter may be an element. Parameters are not scanned for placeholders.
const fillTemplate = (template, parameters) =>
  `${template}`.split(/\{(\w+)\}/).map((part, index) => (index % 2 ? parameters[part] : part));

const renderLabel = (key, parameters = {}) => fillTemplate(STRINGS[activeLanguage].labels[key], parameters);
const formatLabel = (key, parameters = {}) => renderLabel(key, parameters).flat(Infinity).join("");
const formatDelta = (points) => (points > 0 ? `+${points}` : points < 0 ? `−${-points}` : "·");
