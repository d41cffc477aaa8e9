// Behaviour that all dialogs share: closing, and the Copy buttons.

import { all, byId } from "../dom.js";
import { t } from "../language.js";

const COPIED_MS = 1500;

export function installDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.querySelector(".close")?.addEventListener("click", () => dialog.close());
    // The content fills the whole dialog, so the dialog itself is the target only for the backdrop.
    dialog.addEventListener("mousedown", ({ target, detail }) => {
      // Ignore the second click of a double click that opened the dialog.
      if (target === dialog && detail < 2) dialog.close();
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
    // There is no clipboard API over plain HTTP, so select the text for the player to copy.
    getSelection()?.selectAllChildren(source);
  }
}
