// The message box beside the table. A message stays until it is replaced or the position changes.

import { ApiError } from "../api.js";
import { all, byId, html, withColouredCards } from "../dom.js";
import { t } from "../language.js";
import { changeKey } from "../panels/key.js";
import { explainProblem } from "../problems.js";
import { session } from "../session.js";

const SLOW_MS = 350;

const box = byId("message");
/** @type {Message} */
let current = { topic: "idle", title: "" };
let slowTasks = 0;

export function installMessageBox() {
  showIdleMessage();
  session.on("change", showIdleMessage);
  // The service has answered again, so an error message is out of date.
  session.on("inspected", () => current.topic === "error" && showIdleMessage());
}

/** @param {Message} message */
export function showMessage(message) {
  current.onReplaced?.();
  current = message;
  // Deferred, so that only the last of several messages is shown and read out.
  queueMicrotask(draw);
}

/** Explains why a move was not made. @param {string} title @param {string} text */
export function showRefusal(title, text) {
  if (current.topic !== "solution") return showMessage({ topic: "refusal", title, text });
  current = { ...current, text }; // Keep the solution's title and buttons.
  queueMicrotask(draw);
}

function draw() {
  const { title, text = "", note = "", actions = [] } = current;
  box.dataset.topic = current.topic;
  write(byId("message-title"), title);
  write(byId("message-text"), text);
  write(byId("message-note"), note);
  drawActions(actions);
}

/**
 * Sets the text only if it differs, because screen readers announce every change.
 * @param {Element} element @param {string} text
 */
function write(element, text) {
  if (element.textContent !== text) element.replaceChildren(...withColouredCards(text));
}

/**
 * Draws the message's buttons. Existing elements are reused, so that a button such as Next keeps
 * its place and the focus from one step to the next.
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
    button.onclick = () => runTask(run);
  });
  if (focused && (!focused.isConnected || focused.matches(":disabled"))) {
    (all(".main", row)[0] ?? box).focus({ preventScroll: true });
  }
}

export const topic = () => current.topic;

export function showIdleMessage() {
  showMessage({ topic: "idle", title: t("idle.title"), text: t("idle.text") });
}

/**
 * Shows an API error. With `retry`, it has a button to try again, or to enter another key.
 * @param {ApiError} error @param {{title?: string, retry?: () => unknown}} options
 */
export function showError(error, { title = "error.title", retry }) {
  const needsKey = error.code === "not_for_this_key";
  const run = async () => {
    if (needsKey && !(await changeKey())) return;
    showIdleMessage();
    await retry?.();
  };
  showMessage({
    topic: "error",
    title: t(needsKey ? "error.publicKey" : title),
    text: explainProblem(error.problem),
    actions: retry ? [{ label: needsKey ? "key.change" : "error.retry", run, main: true }] : [],
  });
}

/**
 * Runs a task that calls the service. Shows a waiting notice if it is slow, and an error with a
 * retry button if it fails. An aborted task ends silently.
 * @param {() => unknown} task
 */
export async function runTask(task) {
  let slow = false;
  const timer = setTimeout(() => {
    slow = true;
    countSlowTasks(1);
  }, SLOW_MS);
  try {
    await task();
  } catch (error) {
    if (error instanceof ApiError) showError(error, { retry: task });
    else if (!isAborted(error)) throw error;
  } finally {
    clearTimeout(timer);
    if (slow) countSlowTasks(-1);
  }
}

/** Whether a request was aborted because the position changed. @param {unknown} error */
export const isAborted = (error) => error instanceof DOMException && error.name === "AbortError";

/** @param {number} change */
function countSlowTasks(change) {
  slowTasks += change;
  byId("waiting").hidden = slowTasks === 0;
}
