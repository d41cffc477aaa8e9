// Notices in the coach panel. Unlike messages, they stay when the position changes. There is
// at most one for each topic.

import { runTask } from "../coach/message.js";
import { button, byId, html } from "../dom.js";
import { t } from "../language.js";

/** @type {Map<string, {getText: () => string, action?: Action}>} */
const notices = new Map();

/**
 * @param {string} topic @param {() => string} getText Called again when the language changes.
 * @param {Action} [action]
 */
export function notify(topic, getText, action) {
  notices.set(topic, { getText, action });
  drawNotices();
}

/** @param {string} topic */
export function dismiss(topic) {
  if (notices.delete(topic)) drawNotices();
}

export function drawNotices() {
  const rows = [...notices].map(([topic, { getText, action }]) => {
    const act = () => {
      dismiss(topic);
      if (action) runTask(action.run);
    };
    return html(
      "p",
      { class: "notice", "data-topic": topic },
      html("span", {}, getText()),
      action && button(t(action.label), act, { class: "link" }),
      button("×", () => dismiss(topic), { class: "close", "aria-label": t("notice.dismiss") }),
    );
  });
  byId("notices").replaceChildren(...rows);
}
