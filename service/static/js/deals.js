// The ways to get a game from the service. Each resolves to a new game.

import { newGame, withAutoplay } from "./game.js";
import { api, WAIT_SECONDS } from "./service.js";
import { store } from "./storage.js";

/** The player's switch holds for every game whose rules do not say otherwise. */
export const preferredRules = () => (store.load("autoplay") === false ? { autoplay: "off" } : {});

/** @param {string} number @param {object} rules @param {AbortSignal} signal */
export async function numberedDeal(number, rules, signal) {
  const path = `deals/${/^\d+$/.test(number) ? number : 0}`; // For 0, the service names the range.
  return newGame(await api.get(path, { ...preferredRules(), ...rules }, signal));
}

/**
 * @param {object} wishes The rules, with `solvable` and `difficulty` if wanted.
 * @param {AbortSignal} signal
 */
export async function randomDeal(wishes, signal) {
  const query = { ...preferredRules(), ...wishes, wait: WAIT_SECONDS };
  return newGame(await api.get("deals/random", query, signal));
}

/**
 * @param {{position: string, layout?: string}} board @param {object} rules
 * @param {AbortSignal} signal
 */
export async function pastedBoard(board, rules, signal) {
  const body = { ...board, rules: { ...preferredRules(), ...rules } };
  return newGame(await api.post("inspect", body, signal));
}

/** @param {AbortSignal} signal */
export async function dailyDeal(signal) {
  const headers = { "Cache-Control": "no-cache" }; // A day's deal may have been replaced.
  const request = { method: "GET", url: api.address("v1/daily"), headers };
  const game = newGame(await api.call(request, signal));
  return preferredRules().autoplay ? withAutoplay(game, false) : game;
}
