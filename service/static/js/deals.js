// The ways to get a deal from the service. Each function resolves to a new `Game`.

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
  const body = { ...board, rules: { ...preferredRules(), ...rules } };
  return newGame(await api.post("inspect", body, signal));
}

/** @param {AbortSignal} signal */
export async function dailyDeal(signal) {
  const day = await api.get("daily", {}, signal);
  const game = { ...newGame(day), dealId: day.id };
  return preferredRules().autoplay ? withAutoplay(game, false) : game;
}
