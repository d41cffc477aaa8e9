// Which game the page opens with: a link's, the saved one, or a new solvable deal.

import { attempt, sayFailure } from "./coach/voice.js";
import { randomDeal } from "./deals.js";
import { positionOf } from "./game.js";
import { forgetLink, linkedGame } from "./links.js";
import { pilesOf } from "./position.js";
import { session } from "./session.js";
import { load, save } from "./storage.js";

export function openGame() {
  session.on("moves", () => save("game", session.game));
  addEventListener("hashchange", () => linkedGame() && attempt(open));
  attempt(open);
}

async function open() {
  const fetchLinked = linkedGame();
  if (!fetchLinked) return resume();
  try {
    session.show(await fetchLinked(session.signal));
  } catch (error) {
    if (error.problem?.status !== 422) throw error;
    await resume();
    await session.inspect();
    sayFailure(error, { title: "error.link" });
  }
  forgetLink();
}

async function resume() {
  session.show(savedGame() ?? (await randomDeal({}, session.signal)));
}

function savedGame() {
  try {
    const game = load("game");
    pilesOf(positionOf(game));
    return game.rules ? game : null;
  } catch {
    return null; // There is none, or it is damaged.
  }
}
