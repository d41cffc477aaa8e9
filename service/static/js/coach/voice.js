// The box in which the coach speaks. What it says holds until the position changes.

import { ApiError } from "../api.js";
import { byId, html, withCards } from "../dom.js";
import { errorText, t } from "../language.js";
import { session } from "../session.js";

const SLOW_MS = 350;

const box = byId("message");
let current = null;
let slowTasks = 0;

export function installVoice() {
  sayNothing();
  session.on("change", sayNothing);
}

/**
 * A message has a `topic`, which picks its colour, and a `title`. It may have `text`, a `note` in
 * small print, `onReplaced`, which runs when the next thing is said, and `actions`. Each of those
 * is `{label, values, run, main, disabled}`, where `label` is a catalogue key.
 */
export function say(message) {
  current?.onReplaced?.();
  current = message;
  queueMicrotask(draw); // Of several things said at once, only the last is shown and read out.
}

function draw() {
  const { topic, title, text = "", note = "", actions = [] } = current;
  box.dataset.topic = topic;
  write(byId("message-title"), title);
  write(byId("message-text"), text);
  write(byId("message-note"), note);
  drawActions(actions);
}

function write(element, text) {
  if (element.textContent !== text) element.replaceChildren(...withCards(text));
}

/** Buttons are reused, so that one stays under the finger and keeps the focus from step to step. */
function drawActions(actions) {
  const row = byId("message-actions");
  const focused = row.contains(document.activeElement) ? document.activeElement : null;
  while (row.children.length > actions.length) row.lastChild.remove();
  actions.forEach(({ label, values, run, main = false, disabled = false }, index) => {
    const button = row.children[index] ?? row.appendChild(html("button", { class: "button" }));
    write(button, t(label, values));
    button.classList.toggle("main", main);
    button.disabled = disabled;
    button.onclick = () => attempt(run);
  });
  if (focused && (!focused.isConnected || focused.disabled)) {
    (row.querySelector(".main") ?? box).focus({ preventScroll: true });
  }
}

export function sayNothing() {
  say({ topic: "idle", title: t("idle.title"), text: t("idle.text") });
}

export function sayFailure(error, { title = "error.title", retry }) {
  const run = () => {
    sayNothing();
    return retry();
  };
  const actions = retry ? [{ label: "error.retry", run, main: true }] : [];
  say({ topic: "error", title: t(title), text: errorText(error), actions });
}

/** Runs a task that talks to the service. It shows when that is slow, and offers to retry. */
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
    else if (error.name !== "AbortError") throw error; // Aborted: the player has moved on.
  } finally {
    clearTimeout(timer);
    if (slow) countSlowTasks(-1);
  }
}

function countSlowTasks(change) {
  slowTasks += change;
  byId("waiting").hidden = slowTasks === 0;
}
