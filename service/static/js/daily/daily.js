// Opens the daily deal, sends its result to the service, and tells the player the outcome.

import { ApiError } from "../api.js";
import { runTask } from "../coach/message.js";
import { dailyDeal } from "../deals.js";
import { dayName, t } from "../language.js";
import { dismiss, notify } from "../panels/notices.js";
import { drawResults } from "../panels/results.js";
import { savedGames } from "../saved-games.js";
import { api, isTemporary, service } from "../service.js";
import { session } from "../session.js";
import { afterPlayback } from "../table/playback.js";
import { tick } from "./clock.js";
import { isUnsent, queueResult, sendResult, unsentDays } from "./outbox.js";
import { dayOf, forgetOldDays, markAssisted, resultOf } from "./record.js";

const RETRY_MS = 10_000;

/**
 * Days for which the player has not yet been told whether the result counted.
 * @type {Set<string>}
 */
const unreported = new Set();
/**
 * Days for which the "will be sent" notice has been shown. It is shown only once.
 * @type {Set<string>}
 */
const delayShown = new Set();
let sending = Promise.resolve();
let timer = 0;

export function installDaily() {
  forgetOldDays();
  session.on("solverUsed", () => session.game.date && markAssisted(dayOf(session.game)));
  session.on("inspected", ({ won }) => {
    if (!won || !session.game.date || resultOf(dayOf(session.game))) return;
    queueResult(session.game);
    tick();
    runTask(() => sendUnsent(session.signal));
  });
  service.onRecovery.push(() => unreported.size > 0 && sendUnsent());
  sendUnsent();
}

/**
 * Opens today's deal, or resumes it if the player has started it. If it is already on screen and
 * has a result, shows the results.
 */
export async function openDaily() {
  const fresh = await dailyDeal(session.signal);
  /** @param {Game | null} game */
  const isTodays = (game) =>
    game?.date === fresh.date &&
    (game?.dealId ? game.dealId === fresh.dealId : isSameDeal(game, fresh));
  if (!isTodays(session.game)) {
    session.show(savedGames().find(({ game }) => isTodays(game))?.game ?? fresh);
  } else if (resultOf(dayOf(session.game))) {
    await showResults();
  }
}

/**
 * Compares a game that was saved without an id. A player may switch autoplay, so that is ignored.
 * @param {Game | null} game @param {Game} fresh
 */
function isSameDeal(game, fresh) {
  /** @param {Game | null} it */
  const dealOf = (it) => JSON.stringify([it?.start, { ...it?.rules, autoplay: null }]);
  return dealOf(game) === dealOf(fresh);
}

export const showResults = () => showResultsOf(dayOf(session.game));

/**
 * Shows the day's results. Sending the result again fetches the latest statistics; if that fails,
 * the saved ones are shown.
 * @param {string} day
 */
async function showResultsOf(day) {
  await sendResult(day).catch(ignoreApiError);
  await drawSaved(day);
  if (unreported.has(day) && !isUnsent(day)) {
    unreported.delete(day);
    dismiss("result");
  }
}

/**
 * Draws the saved result. A refused result has no statistics, so they are fetched.
 * @param {string} day
 */
async function drawSaved(day) {
  const result = resultOf(day);
  if (!result) return;
  const statsRequest =
    result.refusal && api.get(`daily/${result.date}/stats`).catch(ignoreApiError);
  drawResults(result, (await statsRequest) ?? result.receipt?.stats);
}

/** @param {unknown} error */
function ignoreApiError(error) {
  if (!(error instanceof ApiError)) throw error;
}

/**
 * Sends every unsent result. A call waits for the previous one to finish.
 * @param {AbortSignal} [winSignal] Aborted when the won position leaves the screen.
 */
function sendUnsent(winSignal) {
  sending = sending.then(async () => {
    clearTimeout(timer);
    for (const day of unsentDays()) unreported.add(day);
    for (const day of [...unreported]) await sendAndReport(day, winSignal);
  });
  return sending;
}

/**
 * Sends one day's result. Opens the results dialog if the win is still on screen, and otherwise
 * shows a notice.
 * @param {string} day @param {AbortSignal} [winSignal]
 */
async function sendAndReport(day, winSignal) {
  try {
    if (isUnsent(day)) await sendResult(day); // Another tab may have sent it.
  } catch (error) {
    ignoreApiError(error);
    clearTimeout(timer);
    if (isTemporary(error)) timer = setTimeout(sendUnsent, RETRY_MS);
    if (!delayShown.has(day)) notify("result", () => t("notice.unsent"));
    delayShown.add(day);
    return;
  }
  unreported.delete(day);
  if (winSignal?.aborted === false && day === dayOf(session.game)) {
    return afterPlayback(() => drawSaved(day));
  }
  const result = resultOf(day);
  const key = result?.receipt ? "notice.sent" : "notice.refused";
  const action = { label: "daily.results", run: () => showResultsOf(day) };
  notify("result", () => t(key, { day: dayName(`${result?.date}`) }), action);
}
