// The box in which the coach speaks. What it says holds until the position changes.

import { ApiError } from "../api.js";
import { all, byId, html, withCards } from "../dom.js";
import { t } from "../language.js";
import { changeKey } from "../panels/key.js";
import { inPlayersWords } from "../problems.js";
import { session } from "../session.js";

const SLOW_MS = 350;

const box = byId("message");
/** @type {Message} */
let current = { topic: "idle", title: "" };
let slowTasks = 0;

export function installVoice() {
  sayNothing();
  session.on("change", sayNothing);
  // The moves have come after all, so the trouble is over.
  session.on("inspected", () => current.topic === "error" && sayNothing());
}

/** @param {Message} message */
export function say(message) {
  current.onReplaced?.();
  current = message;
  queueMicrotask(draw); // Of several things said at once, only the last is shown and read out.
}

/** Explains a move that was not made. @param {string} title @param {string} text */
export function refuse(title, text) {
  if (current.topic !== "solution") return say({ topic: "refusal", title, text });
  current = { ...current, text }; // The solution's step and buttons stay.
  queueMicrotask(draw);
}

function draw() {
  const { topic, title, text = "", note = "", actions = [] } = current;
  box.dataset.topic = topic;
  write(byId("message-title"), title);
  write(byId("message-text"), text);
  write(byId("message-note"), note);
  drawActions(actions);
}

/** @param {Element} element @param {string} text */
function write(element, text) {
  if (element.textContent !== text) element.replaceChildren(...withCards(text));
}

/**
 * Buttons are reused, so that one stays under the finger and keeps the focus from step to step.
 * @param {Action[]} actions
 */
function drawActions(actions) {
  const row = byId("message-actions");
  const buttons = all("button", row);
  const focused = buttons.find((button) => button === document.activeElement);
  for (const spare of buttons.slice(actions.length)) spare.remove();
  actions.forEach(({ label, values, run, main, disabled, repeats }, index) => {
    const button = buttons[index] ?? row.appendChild(html("button", { class: "button" }));
    write(button, t(label, values));
    button.classList.toggle("main", Boolean(main));
    button.toggleAttribute("disabled", Boolean(disabled));
    button.toggleAttribute("data-repeats", Boolean(repeats));
    button.onclick = () => attempt(run);
  });
  if (focused && (!focused.isConnected || focused.matches(":disabled"))) {
    (all(".main", row)[0] ?? box).focus({ preventScroll: true });
  }
}

export function sayNothing() {
  say({ topic: "idle", title: t("idle.title"), text: t("idle.text") });
}

/** @param {ApiError} error @param {{title?: string, retry?: () => unknown}} options */
export function sayFailure(error, { title = "error.title", retry }) {
  const needsKey = error.code === "not_for_this_key";
  const run = async () => {
    if (needsKey && !(await changeKey())) return;
    sayNothing();
    await retry?.();
  };
  say({
    topic: "error",
    title: t(needsKey ? "error.publicKey" : title),
    text: inPlayersWords(error.problem),
    actions: retry ? [{ label: needsKey ? "key.change" : "error.retry", run, main: true }] : [],
  });
}

/**
 * Runs a task that talks to the service. It shows when that is slow, and offers to retry.
 * @param {() => unknown} task
 */
export async function attempt(task) {
  let slow = false;
  const timer = setTimeout(() => {
    slow = true;
    countSlowTasks(1);
  }, SLOW_MS);
  try {
    await task();
  } catch (error) {
    if (error instanceof ApiError) sayFailure(error, { retry: task });
    else if (!isAborted(error)) throw error;
  } finally {
    clearTimeout(timer);
    if (slow) countSlowTasks(-1);
  }
}

/** The player has moved on. @param {unknown} error */
export const isAborted = (error) => error instanceof DOMException && error.name === "AbortError";

/** @param {number} change */
function countSlowTasks(change) {
  slowTasks += change;
  byId("waiting").hidden = slowTasks === 0;
}
