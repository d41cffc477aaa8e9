// News that outlasts a position, at the foot of the table: one notice for each topic.

import { attempt } from "../coach/voice.js";
import { button, byId, html } from "../dom.js";
import { t } from "../language.js";

/** @type {Map<string, {words: () => string, action?: Action}>} */
const notices = new Map();

/**
 * @param {string} topic @param {() => string} words Asked again when the language changes.
 * @param {Action} [action]
 */
export function notify(topic, words, action) {
  notices.set(topic, { words, action });
  drawNotices();
}

/** @param {string} topic */
export function dismiss(topic) {
  if (notices.delete(topic)) drawNotices();
}

export function drawNotices() {
  const rows = [...notices].map(([topic, { words, action }]) => {
    const act = () => {
      dismiss(topic);
      if (action) attempt(action.run);
    };
    return html(
      "p",
      { class: "notice", "data-topic": topic },
      html("span", {}, words()),
      action && button(t(action.label), act, { class: "link" }),
      button("×", () => dismiss(topic), { class: "close", "aria-label": t("notice.dismiss") }),
    );
  });
  byId("notices").replaceChildren(...rows);
}
