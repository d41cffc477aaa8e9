// The day's times as a histogram, with the player's own marked.

import { byId, html } from "../dom.js";
import { clockTime, t } from "../language.js";

const MINUTE_MS = 60_000;

export function drawResults({ elapsed_ms, assisted, stats, refusal }) {
  const group = assisted ? stats.assisted : stats;
  const percent = stats.faster_than_percent ?? null;
  const standing =
    percent === null ? t("results.first") : t("results.faster", { percent: Math.floor(percent) });
  const tallest = Math.max(1, ...group.histogram.map((bar) => bar.players));

  byId("results-time").textContent = clockTime(elapsed_ms);
  byId("results-standing").textContent = refusal ?? standing;
  byId("results-group").textContent = t(assisted ? "results.assisted" : "results.unassisted");
  byId("results-players").textContent = group.players;
  byId("results-median").textContent = group.players ? clockTime(group.median_ms) : "–";
  byId("results-best").textContent = group.players ? clockTime(group.best_ms) : "–";
  byId("histogram").replaceChildren(
    ...group.histogram.map((bar) => column(bar, tallest, elapsed_ms)),
  );
  byId("results-dialog").showModal();
}

function column({ from_ms, to_ms, players }, tallest, ownMs) {
  const own = from_ms <= ownMs && ownMs < to_ms;
  const [from, to] = [from_ms, to_ms].map((ms) => Math.round(ms / MINUTE_MS));
  const label = t("results.bar", { from, to, count: players });
  const bar = html(
    "span",
    { class: "bar" },
    own && html("span", { class: "you" }, t("results.you")),
  );
  bar.style.setProperty("--share", players / tallest);
  return html(
    "li",
    { title: label, "aria-label": label, "aria-current": own },
    bar,
    html("span", { class: "tick", "aria-hidden": true }, String(from)),
  );
}
