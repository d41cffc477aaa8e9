// The daily deal: opening it, and seeing its result through to the service.

import { ApiError } from "../api.js";
import { attempt } from "../coach/voice.js";
import { dailyDeal } from "../deals.js";
import { dayName, t } from "../language.js";
import { dismiss, notify } from "../panels/notices.js";
import { drawResults } from "../panels/results.js";
import { savedGames } from "../saved-games.js";
import { api, service, willPass } from "../service.js";
import { session } from "../session.js";
import { afterPlayback } from "../table/playback.js";
import { tick } from "./clock.js";
import { deliver, handIn, isUnsent, unsentDays } from "./outbox.js";
import { dayOf, forgetOldDays, markAssisted, resultOf } from "./record.js";

const RETRY_MS = 10_000;

/** Days whose player has yet to hear what became of the result. @type {Set<string>} */
const untold = new Set();
/** Those of them for which the delay was explained, as once is enough. @type {Set<string>} */
const excused = new Set();
let sending = Promise.resolve();
let timer = 0;

export function installDaily() {
  forgetOldDays();
  session.on("advised", () => session.game.date && markAssisted(dayOf(session.game)));
  session.on("inspected", ({ won }) => {
    if (!won || !session.game.date || resultOf(dayOf(session.game))) return;
    handIn(session.game);
    tick();
    attempt(() => sendUnsent(session.signal));
  });
  service.whenBack.push(() => untold.size > 0 && sendUnsent());
  sendUnsent();
}

/** Returns to the day's game, if the player has begun it. */
export async function openDaily() {
  const fresh = await dailyDeal(session.signal);
  /** @param {Game | null} game */
  const isTodays = (game) => game !== null && dayOf(game) === dayOf(fresh);
  if (!isTodays(session.game)) {
    session.show(savedGames().find(({ game }) => isTodays(game))?.game ?? fresh);
  } else if (resultOf(dayOf(fresh))) {
    await showResults();
  }
}

export const showResults = () => showResultsOf(dayOf(session.game));

/** With the latest figures, or else with those that were saved. @param {string} day */
async function showResultsOf(day) {
  await deliver(day).catch(ignoreFailure);
  await drawSaved(day);
  if (untold.has(day) && !isUnsent(day)) {
    untold.delete(day);
    dismiss("result");
  }
}

/** @param {string} day */
async function drawSaved(day) {
  const result = resultOf(day);
  if (!result) return;
  const asked = result.refusal && api.get(`daily/${result.date}/stats`).catch(ignoreFailure);
  drawResults(result, (await asked) ?? result.receipt?.stats);
}

/** @param {unknown} error */
function ignoreFailure(error) {
  if (!(error instanceof ApiError)) throw error;
}

/**
 * One round at a time.
 * @param {AbortSignal} [atWin] While it holds, the player is looking at the win that is being sent.
 */
function sendUnsent(atWin) {
  sending = sending.then(async () => {
    clearTimeout(timer);
    for (const day of unsentDays()) untold.add(day);
    for (const day of [...untold]) await sendAndTell(day, atWin);
  });
  return sending;
}

/** @param {string} day @param {AbortSignal} [atWin] */
async function sendAndTell(day, atWin) {
  try {
    if (isUnsent(day)) await deliver(day); // Or another tab has.
  } catch (error) {
    ignoreFailure(error);
    clearTimeout(timer);
    if (willPass(error)) timer = setTimeout(sendUnsent, RETRY_MS);
    if (!excused.has(day)) notify("result", () => t("notice.unsent"));
    excused.add(day);
    return;
  }
  untold.delete(day);
  if (atWin?.aborted === false && day === dayOf(session.game)) {
    return afterPlayback(() => drawSaved(day));
  }
  const result = resultOf(day);
  const key = result?.receipt ? "notice.sent" : "notice.refused";
  const action = { label: "daily.results", run: () => showResultsOf(day) };
  notify("result", () => t(key, { day: dayName(`${result?.date}`) }), action);
}
