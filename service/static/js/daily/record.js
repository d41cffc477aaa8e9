// Stores the player's time, use of help and result for each daily deal. These are kept apart from
// the game, so that undo and restart cannot reset them. Each has its own storage entry, so that one
// tab's write cannot overwrite another's.

import { store } from "../storage.js";

const KEPT_MS = 60 * 86_400_000;

/**
 * Returns the key of a daily deal's records. It includes the deal's id as well as the date, because
 * an admin may replace a date's deal. Any track but the main one adds its name, since two tracks
 * may have the same deal.
 * @param {Pick<Game, "date" | "dealId" | "track">} game
 */
export const dayOf = ({ date, dealId, track }) =>
  [date, dealId, ...(track ? [track] : [])].join(".");

/** @param {string} day @returns {number} */
export const elapsedMs = (day) => store.load(`day.clock.${day}`)?.elapsedMs ?? 0;

/**
 * Adds playing time, except for any that another window has already counted.
 * @param {string} day @param {number} ms
 */
export function addTime(day, ms) {
  const now = Date.now();
  const sinceCounted = Math.abs(now - (store.load(`day.clock.${day}`)?.countedAt ?? 0));
  const clock = { elapsedMs: elapsedMs(day) + Math.min(ms, sinceCounted), countedAt: now };
  store.save(`day.clock.${day}`, clock);
}

/** @param {string} day */
export const isAssisted = (day) => Boolean(store.load(`day.assisted.${day}`));

/** @param {string} day */
export const markAssisted = (day) => store.save(`day.assisted.${day}`, true);

/** @param {string} day @returns {DailyResult | null} */
export const resultOf = (day) => store.load(`day.result.${day}`);

/** @param {string} day @param {DailyResult} result */
export const saveResult = (day, result) => store.save(`day.result.${day}`, result);

/** Whether the player has already won this day's deal. @param {string} day */
export const hasWon = (day) => Boolean(resultOf(day));

/**
 * What the service last said of a day, which is asked each time that the player opens it.
 * @type {Map<string, {closesAt: number, isReplaced: boolean}>}
 */
export const dayStatus = new Map();

/** Whether the day now has another deal than this game's. @param {Game} game */
export const isReplaced = (game) => Boolean(dayStatus.get(dayOf(game))?.isReplaced);

/** Why a win of this daily game would not count, if it would not. @param {Game} game */
export function whyUncounted(game) {
  if (isReplaced(game)) return "replaced";
  return (dayStatus.get(dayOf(game))?.closesAt ?? Infinity) <= Date.now() ? "closed" : null;
}

export const daysWon = () =>
  store.names("day.result.").map((name) => name.split(".").slice(2).join("."));

export function forgetOldDays() {
  for (const name of store.names("day.")) {
    if (Date.now() - Date.parse(name.split(".")[2]) > KEPT_MS) store.save(name, null);
  }
}
