// What all dialogs share: closing, and the Copy buttons.

import { all, byId } from "../dom.js";
import { t } from "../language.js";

const COPIED_MS = 1500;

export function installDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.querySelector(".close")?.addEventListener("click", () => dialog.close());
    // Its content fills a dialog, so only a press on the backdrop has it as the target.
    dialog.addEventListener("mousedown", ({ target, detail }) => {
      if (target === dialog && detail < 2) dialog.close(); // Not the double click that opened it.
    });
  }
  for (const button of all("[data-copies]")) {
    button.addEventListener("click", () => copy(byId(`${button.dataset.copies}`), button));
  }
}

/** @param {HTMLElement} source @param {HTMLElement} button */
async function copy(source, button) {
  try {
    await navigator.clipboard.writeText(source.textContent);
    button.textContent = t("copied");
    setTimeout(() => button.replaceChildren(t("copy")), COPIED_MS);
  } catch {
    getSelection()?.selectAllChildren(source); // A page served over plain HTTP has no clipboard.
  }
}
