// The daily deal's clock. It runs while the deal is visible and the player is able to move.

import { byId } from "../dom.js";
import { clockTime } from "../language.js";
import { service } from "../service.js";
import { session } from "../session.js";
import { addTime, dayOf, elapsedMs, hasWon, whyUncounted } from "./record.js";

const TICK_MS = 250;
const MAX_TICK_MS = 2000; // A longer gap means that the device was asleep.

/** @type {{day: string, since: number} | null} */
let running = null;

export function installClock() {
  setInterval(tick, TICK_MS);
  session.on("change", tick);
  session.on("inspected", tick);
}

/** Adds the time since the last tick, decides whether the clock keeps running, and redraws it. */
export function tick() {
  const now = performance.now();
  if (running) addTime(running.day, Math.min(now - running.since, MAX_TICK_MS));

  const day = session.game?.date ? dayOf(session.game) : null;
  const canPlay = session.isInspected && !service.isDown;
  running = day && !hasWon(day) && canPlay && !document.hidden ? { day, since: now } : null;

  const hasResult = Boolean(day && hasWon(day));
  byId("results").hidden = !hasResult;
  // A hidden clock still counts, in case the day takes the result after all.
  byId("clock").hidden = !day || hasResult || Boolean(whyUncounted(session.game));
  byId("clock").classList.toggle("stopped", !running);
  if (day) byId("clock").textContent = clockTime(elapsedMs(day));
}
