// What is known of a player's day. It is kept apart from the game, so that neither undo nor a
// restart turns the clock back, and in separate entries, so that tabs cannot undo each other's.

import { store } from "../storage.js";

const KEPT_MS = 60 * 86_400_000;

/**
 * A day is its date and its cards, as the service may replace a date's deal.
 * @param {Game} game
 */
export const dayOf = ({ date, start }) => `${date}.${start.columns[0].join("")}`;

/**
 * The first release kept one record, of the last day played.
 * @param {string} day @returns {{elapsedMs: number, assisted: boolean, won: boolean} | null}
 */
function oldRecord(day) {
  const record = store.load("daily");
  return day.startsWith(`${record?.date}.`) ? record : null;
}

/** @param {string} day @returns {number} */
export function elapsedMs(day) {
  return store.load(`day.clock.${day}`)?.elapsedMs ?? oldRecord(day)?.elapsedMs ?? 0;
}

/** Time that another window has counted does not count twice. @param {string} day @param {number} ms */
export function addTime(day, ms) {
  const now = Date.now();
  const sinceCounted = Math.abs(now - (store.load(`day.clock.${day}`)?.countedAt ?? 0));
  const clock = { elapsedMs: elapsedMs(day) + Math.min(ms, sinceCounted), countedAt: now };
  store.save(`day.clock.${day}`, clock);
}

/** @param {string} day */
export const isAssisted = (day) =>
  Boolean(store.load(`day.assisted.${day}`) ?? oldRecord(day)?.assisted);

/** @param {string} day */
export const markAssisted = (day) => store.save(`day.assisted.${day}`, true);

/** @param {string} day @returns {DailyResult | null} */
export const resultOf = (day) => store.load(`day.result.${day}`);

/** @param {string} day @param {DailyResult} result */
export const saveResult = (day, result) => store.save(`day.result.${day}`, result);

/** @param {string} day */
export const isOver = (day) => Boolean(resultOf(day) ?? oldRecord(day)?.won);

export const daysWon = () =>
  store.names("day.result.").map((name) => name.split(".").slice(2).join("."));

export function forgetOldDays() {
  for (const name of store.names("day.")) {
    if (Date.now() - Date.parse(name.split(".")[2]) > KEPT_MS) store.save(name, null);
  }
}
