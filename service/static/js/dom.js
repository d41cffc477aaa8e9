// Elements are built from nodes and strings, never from markup, so any text stays text.

/** @typedef {Record<string, string | number | boolean>} Attributes */
/** @typedef {Node | string | false | null | undefined} Child */

/** @template {string} Id @param {Id} id */
export const byId = (id) => /** @type {ElementWithId<Id>} */ (document.getElementById(id));

/** @param {string} selector @param {ParentNode} within */
export const all = (selector, within = document) =>
  /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);

/** @param {string} tag @param {Attributes} attributes @param {...Child} children */
export const html = (tag, attributes, ...children) =>
  fill(document.createElement(tag), attributes, children);

/** @param {string} tag @param {Attributes} attributes @param {...Child} children */
export const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @template {Element} T @param {T} element @param {Attributes} attributes @param {Child[]} children */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  for (const child of children) if (child) element.append(child);
  return element;
}

/** @param {string} label @param {() => unknown} onClick @param {Attributes} attributes */
export function button(label, onClick, attributes = {}) {
  const element = html("button", { type: "button", class: "button", ...attributes }, label);
  element.addEventListener("click", onClick);
  return element;
}

/** A sentence as nodes, with the cards that it names in their colours. @param {string} text */
export function withCards(text) {
  return text.split(/((?:[\p{L}\d]+\s?)?[♣♦♥♠])/u).map((part, index) => {
    if (index % 2 === 0) return part;
    const colour = /[♦♥]/.test(part) ? "red" : "black";
    return html("span", { class: `named-card ${colour}` }, part);
  });
}

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** For screen readers alone. @param {string} text */
export function announce(text) {
  byId("announcer").textContent = text;
}
