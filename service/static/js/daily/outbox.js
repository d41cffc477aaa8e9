// A win is saved first and sent afterwards, as often as it takes. Sending is safe to repeat, as
// only a player's first win counts.

import { ApiError } from "../api.js";
import { describeMoves } from "../game.js";
import { api } from "../service.js";
import { randomId, store } from "../storage.js";
import { dayOf, daysWon, elapsedMs, isAssisted, resultOf, saveResult } from "./record.js";

const SHORTEST_GAME_MS = 5000; // The service takes no less,
const LONGEST_GAME_MS = 86_400_000; // and no more.
const FINAL_STATUSES = [404, 409, 413, 422];

/** @param {Game} game A daily game that has just been won. */
export function handIn(game) {
  const day = dayOf(game);
  const player = store.load("player") ?? randomId();
  store.save("player", player);
  const request = {
    player,
    elapsed_ms: Math.min(Math.max(Math.round(elapsedMs(day)), SHORTEST_GAME_MS), LONGEST_GAME_MS),
    assisted: isAssisted(day),
    ...(game.deal && { deal: game.deal }),
    ...describeMoves(game),
  };
  saveResult(day, { date: `${game.date}`, request });
}

/** @param {string} day */
export function isUnsent(day) {
  const result = resultOf(day);
  return Boolean(result && !result.receipt && !result.refusal);
}

export const unsentDays = () => daysWon().filter(isUnsent);

/** Saves the service's receipt or its refusal. Any other failure is thrown. @param {string} day */
export async function deliver(day) {
  const result = resultOf(day);
  if (!result || result.refusal) return;
  try {
    const receipt = await api.post(`daily/${result.date}/results`, result.request);
    saveResult(day, { ...result, receipt });
  } catch (error) {
    const isFinal =
      error instanceof ApiError &&
      error.code !== "no_answer" &&
      FINAL_STATUSES.includes(error.problem.status ?? 0);
    if (!isFinal) throw error;
    // A receipt stays: a day that has closed since does not take the result back.
    saveResult(day, { ...result, ...resultOf(day), refusal: error.problem });
  }
}
