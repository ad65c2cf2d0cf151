// Building elements. Text from the log is only ever inserted as text nodes.

function populateElement(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

const createHtml = (tag, attributes = {}, ...children) => populateElement(document.createElement(tag), attributes, children);
const createSvg = (tag, attributes = {}, ...children) =>
  populateElement(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
const getElement = (id) => document.getElementById(id);
const listActiveNames = (flags) => Object.keys(flags).filter((name) => flags[name]);
const joinClasses = (flags) => listActiveNames(flags).join(" ");

function setChildren(element, ...children) {
  element.replaceChildren();
  populateElement(element, {}, children);
}

const createSubsection = (title, ...children) =>
  createHtml("div", { class: "subsection" }, createHtml("h3", {}, title), children);
const createHint = (...children) => createHtml("p", { class: "hint" }, children);
const createNameCell = (seat, name) => createHtml("th", { class: `name seat${seat}` }, name);
