// Elements are built from nodes and strings, never from markup, so any text stays text.

export const byId = (id) => document.getElementById(id);

export const html = (tag, attributes, ...children) =>
  fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children.filter(Boolean));
  return element;
}

export function button(label, onClick, attributes = {}) {
  const element = html("button", { type: "button", class: "button", ...attributes }, label);
  element.addEventListener("click", onClick);
  return element;
}

/** A sentence as nodes, with the cards that it names in their colours. */
export function withCards(text) {
  return text.split(/((?:[\p{L}\d]+\s?)?[♣♦♥♠])/u).map((part, index) => {
    if (index % 2 === 0) return part;
    const colour = /[♦♥]/.test(part) ? "red" : "black";
    return html("span", { class: `named-card ${colour}` }, part);
  });
}

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** For screen readers alone. */
export function announce(text) {
  byId("announcer").textContent = text;
}
