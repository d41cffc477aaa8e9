// Which game the page opens with: a link's, the saved one, or a new solvable deal.

import { ApiError } from "./api.js";
import { attempt, sayFailure } from "./coach/voice.js";
import { randomDeal } from "./deals.js";
import { forgetLink, linkedGame, namesGame } from "./links.js";
import { lastGame } from "./saved-games.js";
import { session } from "./session.js";

export function openGame() {
  addEventListener("hashchange", () => namesGame(location.href) && attempt(open));
  attempt(open);
}

async function open() {
  const last = lastGame();
  const resume = async () => session.show(last ?? (await randomDeal({}, session.signal)));
  if (!namesGame(location.href)) return resume();
  try {
    session.show(await linkedGame(location.href, session.signal));
  } catch (error) {
    if (!(error instanceof ApiError) || error.problem.status !== 422) throw error;
    await resume();
    await session.inspect();
    sayFailure(error, { title: "error.link" });
  }
  forgetLink();
}
