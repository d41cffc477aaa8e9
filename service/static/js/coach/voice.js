// The box in which the coach speaks. What it says holds until the position changes.

import { ApiError } from "../api.js";
import { button, byId, withCards } from "../dom.js";
import { errorText, t } from "../language.js";
import { session } from "../session.js";

const SLOW_MS = 350;

const box = byId("message");
let pressed = null;
let slowTasks = 0;

export function installVoice() {
  session.on("change", sayNothing);
}

/**
 * `topic` picks the colour. An action is `{label, values, run, main, disabled}`, where `label`
 * is a catalogue key. `note` is the small print.
 */
export function say({ topic, title, text = "", note = "", actions = [] }) {
  const focused = box.contains(document.activeElement);
  box.dataset.topic = topic;
  byId("message-title").replaceChildren(...withCards(title));
  byId("message-text").replaceChildren(...withCards(text));
  byId("message-note").textContent = note;
  byId("message-actions").replaceChildren(...actions.map(actionButton));

  // The pressed button is gone. Keep the keyboard nearby, on its successor if it has one.
  if (focused) {
    const successor = box.querySelector(`[data-action="${pressed}"]:enabled`);
    (successor ?? box.querySelector(".main") ?? box).focus({ preventScroll: true });
  }
}

function actionButton({ label, values, run, main, disabled }) {
  const press = () => {
    pressed = label;
    attempt(run);
  };
  const element = button(t(label, values), press, { "data-action": label });
  element.classList.toggle("main", Boolean(main));
  element.disabled = Boolean(disabled);
  return element;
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
