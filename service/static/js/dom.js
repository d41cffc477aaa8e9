// DOM helpers. Elements are built from nodes and strings, never by parsing HTML, so text from the
// service or a link cannot inject markup.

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

/**
 * Sets the attributes and appends the children, skipping any that is false, null or empty.
 * @template {Element} T @param {T} element @param {Attributes} attributes @param {Child[]} children
 */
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

/**
 * Splits a sentence into nodes, with each card name (such as 7♥) in its suit's colour.
 * @param {string} text
 */
export function withColouredCards(text) {
  return text.split(/((?:[\p{L}\d]+\s?)?[♣♦♥♠])/u).map((part, index) => {
    if (index % 2 === 0) return part;
    const colour = /[♦♥]/.test(part) ? "red" : "black";
    return html("span", { class: `named-card ${colour}` }, part);
  });
}

export const prefersReducedMotion = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** Has screen readers read out the text. It is not shown. @param {string} text */
export function announce(text) {
  byId("announcer").textContent = text;
}
