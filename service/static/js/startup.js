// Chooses the game to open: the one in the link, or else the saved one, or else a new solvable
// deal.

import { ApiError } from "./api.js";
import { runTask, showError } from "./coach/message.js";
import { sendUnsent } from "./daily/daily.js";
import { randomDeal } from "./deals.js";
import { forgetLink, isGameLink, linkedGame } from "./links.js";
import { migrateSavedData } from "./migrations.js";
import { keepTrying } from "./retrying.js";
import { lastGame } from "./saved-games.js";
import { session } from "./session.js";

/** @param {unknown} error @returns {error is ApiError} */
const isBadLink = (error) =>
  error instanceof ApiError &&
  error.code !== "no_answer" &&
  [404, 422].includes(error.problem.status ?? 0);

export function openGame() {
  const start = () => runTask(() => keepTrying(open));
  addEventListener("hashchange", () => isGameLink(location.href) && start());
  // Also after a link that failed, or a reload would leave the game that the player went on to.
  session.on("change", forgetLink);
  start();
}

/** If the link is invalid, this opens the usual game and explains the error. */
async function open() {
  await migrateSavedData();
  sendUnsent();
  const last = lastGame();
  const resume = async () => session.show(last ?? (await randomDeal({}, session.signal)));
  if (!isGameLink(location.href)) return resume();
  try {
    session.show(await linkedGame(location.href, session.signal));
  } catch (error) {
    if (!isBadLink(error)) throw error;
    await resume();
    await session.inspect();
    showError(error, { title: "error.link" });
  }
}
