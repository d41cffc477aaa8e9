// Saves a daily win in the browser first, so that it can be sent until the service accepts or
// refuses it. Sending twice is safe, because only a player's first win counts.

import { ApiError } from "../api.js";
import { describeMoves } from "../game.js";
import { api } from "../service.js";
import { randomId, store } from "../storage.js";
import { dayOf, daysWon, elapsedMs, isAssisted, resultOf, saveResult } from "./record.js";
import { dayPath } from "./tracks.js";

// The range of times that the service accepts.
const MIN_GAME_MS = 5000;
const MAX_GAME_MS = 86_400_000;
/** These mean that the result is refused, so the retries stop. */
const FINAL_STATUSES = [404, 409, 413, 422];

/**
 * Saves the game's result, ready to be sent.
 * @param {Game} game A daily game that has just been won.
 */
export function queueResult(game) {
  const day = dayOf(game);
  const player = store.load("player") ?? randomId();
  store.save("player", player);
  const request = {
    player,
    elapsed_ms: Math.min(Math.max(Math.round(elapsedMs(day)), MIN_GAME_MS), MAX_GAME_MS),
    assisted: isAssisted(day),
    ...(game.deal && { deal: game.deal }),
    id: game.dealId,
    ...describeMoves(game),
  };
  saveResult(day, { date: `${game.date}`, track: game.track, request });
}

/** @param {string} day */
export function isUnsent(day) {
  const result = resultOf(day);
  return Boolean(result && !result.receipt && !result.refusal);
}

export const unsentDays = () => daysWon().filter(isUnsent);

/**
 * Sends the day's result, and saves the service's receipt or refusal. Any other failure is thrown.
 * A refused result may be sent again, as an admin may have put its deal back.
 * @param {string} day
 */
export async function sendResult(day) {
  const result = resultOf(day);
  if (!result) return;
  try {
    const receipt = await api.post(dayPath(result, "results"), result.request);
    saveResult(day, { ...result, receipt, refusal: undefined });
  } catch (error) {
    const isFinal =
      error instanceof ApiError &&
      error.code !== "no_answer" &&
      FINAL_STATUSES.includes(error.problem.status ?? 0);
    if (!isFinal) throw error;
    // Keep any earlier receipt: a result that was counted stays counted.
    saveResult(day, { ...result, ...resultOf(day), refusal: error.problem });
  }
}
