// What became of a player's result, and the day's times as a histogram.

import { byId, html } from "../dom.js";
import { clockTime, dayName, hasText, sentences, t } from "../language.js";

const MINUTE_MS = 60_000;

/**
 * @param {DailyResult} result
 * @param {Schemas["Statistics"] & Partial<Schemas["PlayerStatistics"]>} [stats] If any are at hand.
 */
export function drawResults(result, stats) {
  const { elapsed_ms, assisted } = result.receipt ?? result.request;
  const fate = fateOf(result);
  byId("results-title").textContent = dayName(result.date);
  byId("results-time").textContent = clockTime(elapsed_ms);
  byId("results-dialog").dataset.fate = fate;
  byId("results-fate").textContent = t(`results.${fate}`);
  byId("results-standing").textContent = standing(result, stats);
  byId("results-figures").hidden = !stats;
  if (stats) drawTimes(assisted ? stats.assisted : stats, result.receipt?.elapsed_ms);
  byId("results-group").textContent = t(assisted ? "results.assisted" : "results.unassisted");
  byId("results-dialog").showModal();
}

/** @param {DailyResult} result */
function fateOf({ request, receipt, refusal }) {
  if (!receipt) return refusal ? "refused" : "unsent";
  // Not by `accepted`, which is false too when the same result is sent again.
  const isThis = receipt.elapsed_ms === request.elapsed_ms && receipt.assisted === request.assisted;
  return isThis ? "counted" : "earlier";
}

/** @param {DailyResult} result @param {Parameters<typeof drawResults>[1]} stats */
function standing({ receipt, refusal }, stats) {
  if (!receipt) {
    const cause = `results.${refusal?.code}`;
    return refusal ? t(hasText(cause) ? cause : "results.otherCause") : t("notice.unsent");
  }
  const percent = stats?.faster_than_percent;
  const group = receipt.assisted ? "Helped" : "Alone";
  if (!stats || percent === undefined) return "";
  if (percent !== null) return t(`results.faster${group}`, { percent: Math.floor(percent) });
  const others = receipt.assisted ? stats.players : stats.assisted.players;
  if (others === 0) return t("results.first");
  return sentences(t(`results.first${group}`), t(`results.others${group}`, { count: others }));
}

/** @param {Schemas["Times"]} times @param {number} [ownMs] If the player is among them. */
function drawTimes({ players, median_ms, best_ms, histogram }, ownMs) {
  const tallest = Math.max(1, ...histogram.map((bar) => bar.players));
  byId("results-players").textContent = String(players);
  byId("results-median").textContent = median_ms ? clockTime(median_ms) : "–";
  byId("results-best").textContent = best_ms ? clockTime(best_ms) : "–";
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
