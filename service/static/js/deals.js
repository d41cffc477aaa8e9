// The ways to get a deal from the service. Each function resolves to a new `Game`.

import { ApiError } from "./api.js";
import { unlessMain } from "./daily/tracks.js";
import { newGame, withAutoplay } from "./game.js";
import { api, WAIT_SECONDS } from "./service.js";
import { store } from "./storage.js";

/** The rules that follow from the player's saved Autoplay switch. Explicit rules override them. */
export const preferredRules = () => (store.load("autoplay") === false ? { autoplay: "off" } : {});

/** @param {string} number @param {object} rules @param {AbortSignal} signal */
export async function numberedDeal(number, rules, signal) {
  // Anything but digits is sent as deal 0, whose error message gives the valid range.
  const path = `deals/${/^\d+$/.test(number) ? number : 0}`;
  return newGame(await api.get(path, { ...preferredRules(), ...rules }, signal));
}

/**
 * @param {object} options The rules, with `solvable` and `difficulty` if wanted.
 * @param {AbortSignal} signal
 */
export async function randomDeal(options, signal) {
  const query = { ...preferredRules(), ...options, wait: WAIT_SECONDS };
  return newGame(await api.get("deals/random", query, signal));
}

/**
 * @param {{position: string, layout?: string}} board @param {object} rules
 * @param {AbortSignal} signal
 */
export async function pastedBoard(board, rules, signal) {
  return newGame(await api.post("inspect", { ...board, rules }, signal));
}

/**
 * Fetches a daily deal. Without a `date`, it is that of the player's own date.
 * @param {{date?: string, track?: string | null}} which @param {AbortSignal} signal
 */
export async function dailyDeal({ date, track }, signal) {
  const query = { track: unlessMain(track) };
  const day = await (date === undefined ? today(query, signal) : onDate(date, query, signal));
  const game = { ...newGame(day), dealId: day.id, track: query.track };
  return preferredRules().autoplay ? withAutoplay(game, false) : game;
}

/** @param {object} query @param {AbortSignal} signal */
async function today(query, signal) {
  const timezone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  try {
    return await api.get("daily", { ...query, timezone }, signal);
  } catch (error) {
    // The service may not know the browser's zone. Its own zone then counts.
    if (!(error instanceof ApiError) || error.problem.field !== "timezone") throw error;
    return api.get("daily", query, signal);
  }
}

/** @param {string} date @param {object} query @param {AbortSignal} signal */
function onDate(date, query, signal) {
  // Anything but digits and dashes could name another route, so it is sent as 0, which is no date.
  return api.get(`daily/${/^[\d-]+$/.test(date) ? date : 0}`, query, signal);
}
