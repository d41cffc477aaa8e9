// Opens the daily deal, sends its result to the service, and tells the player the outcome.

import { ApiError } from "../api.js";
import { runTask } from "../coach/message.js";
import { dailyDeal } from "../deals.js";
import { dayName, t } from "../language.js";
import { dismiss, notify } from "../panels/notices.js";
import { drawResults } from "../panels/results.js";
import { chooseTrack } from "../panels/tracks.js";
import { api, isTemporary, service } from "../service.js";
import { session } from "../session.js";
import { afterPlayback } from "../table/playback.js";
import { tick } from "./clock.js";
import { isUnsent, queueResult, sendResult, unsentDays } from "./outbox.js";
import { dayOf, forgetOldDays, markAssisted, resultOf } from "./record.js";
import { resumed } from "./resume.js";
import { dayPath, fetchTracks, trackTitle } from "./tracks.js";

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
}

/** The Daily deal button: opens today's deal, or offers a choice if there are several tracks. */
export async function openDaily() {
  const tracks = await fetchTracks(session.signal);
  if (tracks.length > 1) chooseTrack(tracks, openTrack);
  else await openTrack(tracks[0]);
}

/**
 * Opens today's deal, or resumes it if the player has started it. If it is already on screen and
 * has a result, shows the results.
 * @param {string} track
 */
async function openTrack(track) {
  const game = resumed(await dailyDeal({ track }, session.signal));
  if (game !== session.game) session.show(game);
  else if (resultOf(dayOf(game))) await showResults();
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
    dismiss(`result ${day}`);
  }
}

/**
 * Draws the saved result. A refused result has no statistics, so they are fetched.
 * @param {string} day
 */
async function drawSaved(day) {
  const result = resultOf(day);
  if (!result) return;
  const fetchStats = () => api.get(dayPath(result, "stats")).catch(ignoreApiError);
  drawResults(result, result.receipt?.stats ?? (result.refusal && (await fetchStats())));
}

/** @param {unknown} error */
function ignoreApiError(error) {
  if (!(error instanceof ApiError)) throw error;
}

/**
 * Sends every unsent result. A call waits for the previous one to finish.
 * @param {AbortSignal} [winSignal] Aborted when the won position leaves the screen.
 */
export function sendUnsent(winSignal) {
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
    if (!delayShown.has(day)) notifyAbout(day, "notice.unsent");
    delayShown.add(day);
    return;
  }
  unreported.delete(day);
  if (winSignal?.aborted === false && day === dayOf(session.game)) {
    return afterPlayback(() => drawSaved(day));
  }
  report(day);
}

/** Fetches the current receipt of the day's result, if it has one. @param {string} day */
export async function renewReceipt(day) {
  const before = resultOf(day);
  if (isUnsent(day)) return; // `sendUnsent` reports that one.
  await sendResult(day);
  if (!before?.receipt && resultOf(day)?.receipt) report(day);
}

/** @param {string} day */
function report(day) {
  const action = { label: "daily.results", run: () => showResultsOf(day) };
  notifyAbout(day, resultOf(day)?.receipt ? "notice.sent" : "notice.refused", action);
}

/** Each result has its own notice. @param {string} day @param {string} key @param {Action} [action] */
function notifyAbout(day, key, action) {
  const { date, track } = /** @type {DailyResult} */ (resultOf(day));
  const name = () => (track ? `${dayName(date)} (${trackTitle(track)})` : dayName(date));
  notify(`result ${day}`, () => t(key, { day: name() }), action);
}
