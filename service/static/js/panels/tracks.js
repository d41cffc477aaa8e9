// The dialog that offers today's deal of each track, if the service has more than one.

import { ApiError } from "../api.js";
import { isAborted, runTask } from "../coach/message.js";
import { dayOf, hasWon } from "../daily/record.js";
import { resumed } from "../daily/resume.js";
import { trackTitle } from "../daily/tracks.js";
import { dailyDeal } from "../deals.js";
import { byId, html } from "../dom.js";
import { movesMade } from "../game.js";
import { t } from "../language.js";
import { fetchGames } from "../rule-options.js";
import { session } from "../session.js";
import { detailsOf } from "./status.js";

const dialog = byId("tracks-dialog");

/** @param {string[]} tracks @param {(track: string) => unknown} open */
export function chooseTrack(tracks, open) {
  byId("tracks-list").replaceChildren(...tracks.map((track) => row(track, open)));
  dialog.showModal();
}

/** @param {string} track @param {(track: string) => unknown} open */
function row(track, open) {
  const [progress, details] = [html("span", {}), html("span", { class: "note" })];
  const title = html("strong", {}, trackTitle(track));
  const entry = html("button", { type: "button" }, title, progress, details);
  entry.addEventListener("click", () => {
    dialog.close();
    runTask(() => open(track));
  });
  describe(track, progress, details);
  return html("li", {}, entry);
}

/**
 * Fills in the track's deal and the player's progress. The row works without them, so a failure is
 * reported only when the track is chosen.
 * @param {string} track @param {HTMLElement} progress @param {HTMLElement} details
 */
async function describe(track, progress, details) {
  try {
    const [fresh] = await Promise.all([dailyDeal({ track }, session.signal), fetchGames()]);
    const game = resumed(fresh);
    const count = movesMade(game);
    details.textContent = detailsOf({ ...fresh, track: undefined }).join(" · ");
    if (hasWon(dayOf(game))) progress.textContent = t("verdict.won");
    else if (count > 0) progress.textContent = t("status.moves", { count });
  } catch (error) {
    if (!(error instanceof ApiError) && !isAborted(error)) throw error;
  }
}
