// The status line above the table: the game's name, its rules and the number of moves.

import { trackTitle } from "../daily/tracks.js";
import { byId } from "../dom.js";
import { movesMade } from "../game.js";
import { dayName, t } from "../language.js";
import { fetchGames, unusualRules } from "../rule-options.js";
import { session } from "../session.js";

export function installStatus() {
  session.on("change", draw);
  // A failure is ignored: the game works without the rules' titles, and the next move retries.
  session.on("inspected", () => fetchGames().then(draw, () => {}));
}

function draw() {
  const { game } = session;
  const details = byId("game-details");
  byId("game-name").textContent = nameOf(game);
  details.textContent = detailsOf(game).join(" · ");
  details.title = details.textContent;
  byId("move-count").textContent = t("status.moves", { count: movesMade(game) });
}

/** @param {Game} game */
export function nameOf({ date, deal }) {
  if (date) return t("status.daily", { day: dayName(date) });
  return deal ? t("status.deal", { deal }) : t("status.board");
}

/**
 * The score is left out. It is another measure than the difficulty, so an easy deal can have a
 * higher score than a medium one, and players would read that as a contradiction.
 * @param {Game} game
 */
export function detailsOf({ track, label, difficulty, rules }) {
  return [
    track && trackTitle(track),
    String(label ?? ""),
    ...unusualRules(rules),
    difficulty && t(`difficulty.${difficulty}`),
  ].filter(Boolean);
}
