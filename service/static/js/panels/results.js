// The daily results dialog: whether the player's result counted, and a histogram of the day's
// times.

import { trackTitle } from "../daily/tracks.js";
import { byId, html } from "../dom.js";
import { clockTime, dayName, hasText, sentences, t } from "../language.js";

const MINUTE_MS = 60_000;

/**
 * @param {DailyResult} result
 * @param {Schemas["Statistics"] & Partial<Schemas["PlayerStatistics"]>} [stats] If available.
 */
export function drawResults(result, stats) {
  const { elapsed_ms, assisted } = result.receipt ?? result.request;
  const status = statusOf(result);
  const day = dayName(result.date);
  byId("results-title").textContent = result.track ? `${day} · ${trackTitle(result.track)}` : day;
  byId("results-time").textContent = clockTime(elapsed_ms);
  byId("results-dialog").dataset.status = status;
  byId("results-status").textContent = t(`results.${status}`);
  byId("results-standing").textContent = standing(result, stats);
  drawRank(result);
  byId("results-figures").hidden = !stats;
  if (stats) drawTimes(assisted ? stats.assisted : stats, result.receipt?.elapsed_ms);
  byId("results-group").textContent = t(assisted ? "results.assisted" : "results.unassisted");
  byId("results-dialog").showModal();
}

/** @param {DailyResult} result */
function statusOf({ request, receipt, refusal }) {
  if (!receipt) return refusal ? "refused" : "unsent";
  // Compare the values, because `accepted` is also false when the same result is sent twice.
  const isSameResult =
    receipt.elapsed_ms === request.elapsed_ms && receipt.assisted === request.assisted;
  return isSameResult ? "counted" : "earlier";
}

/**
 * Returns a sentence on how the player compares with others, or on why the result did not count.
 * @param {DailyResult} result @param {Parameters<typeof drawResults>[1]} stats
 */
function standing({ receipt, refusal }, stats) {
  if (!receipt) {
    const cause = `results.${refusal?.code}`;
    return refusal ? t(hasText(cause) ? cause : "results.otherCause") : t("results.waiting");
  }
  const percent = stats?.faster_than_percent;
  const group = receipt.assisted ? "Assisted" : "Unassisted";
  if (!stats || percent === undefined) return "";
  if (percent !== null && percent < 100 && receipt.rank === 1) return t("results.tie");
  if (percent !== null && percent < 1) return ""; // The rank says enough.
  if (percent !== null) return t(`results.faster${group}`, { percent: Math.floor(percent) });
  const others = receipt.assisted ? stats.players : stats.assisted.players;
  if (others === 0) return t("results.first");
  return sentences(t(`results.first${group}`), t(`results.others${group}`, { count: others }));
}

/** Shows the player's rank in their group, and their streak. @param {DailyResult} result */
function drawRank({ receipt }) {
  byId("results-own").hidden = !receipt?.rank;
  if (!receipt?.rank) return;
  const { rank, streak, assisted, stats } = receipt;
  const { players } = assisted ? stats.assisted : stats;
  byId("results-rank").textContent = t("results.rankOf", { rank, players });
  byId("results-streak").textContent = t("results.days", { count: streak });
}

/** @param {Schemas["Times"]} times @param {number} [ownMs] The player's time, if it was counted. */
function drawTimes({ players, median_ms, best_ms, fewest_moves, histogram }, ownMs) {
  const tallest = Math.max(1, ...histogram.map((bar) => bar.players));
  byId("results-players").textContent = String(players);
  byId("results-median").textContent = median_ms ? clockTime(median_ms) : "–";
  byId("results-best").textContent = best_ms ? clockTime(best_ms) : "–";
  byId("results-fewest-moves").textContent = String(fewest_moves ?? "–");
  byId("histogram").replaceChildren(...histogram.map((bar) => column(bar, tallest, ownMs)));
}

/** @param {Schemas["Bar"]} bar @param {number} tallest */
function column({ from_ms, to_ms, players }, tallest, ownMs = -1) {
  const own = from_ms <= ownMs && ownMs < to_ms;
  const [from, to] = [from_ms, to_ms].map((ms) => Math.round(ms / MINUTE_MS));
  const label = t("results.bar", { from, to, count: players });
  const bar = html(
    "span",
    { class: "bar" },
    own && html("span", { class: "you" }, t("results.you")),
  );
  bar.style.setProperty("--share", String(players / tallest));
  return html(
    "li",
    { title: label, "aria-label": label, "aria-current": own },
    bar,
    html("span", { class: "tick", "aria-hidden": true }, String(from)),
  );
}
