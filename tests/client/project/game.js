// Wins a deal by following hints. It aborts a search first, so that a new thread has to start.

import { connect } from "freecell-client";
import { offline } from "freecell-client/offline";
import { HOPELESS } from "./hopeless.js";

const coach = connect(location.origin, { fallback: await offline(), lang: "ru" });

window.play = async () => {
  let frames = 0;
  const stop = new AbortController();
  const hopeless = { ...HOPELESS, time_limit: 120 };
  const searching = coach.hint(hopeless, { signal: stop.signal }).catch((error) => error.name);
  while (frames < 30) frames = await new Promise(requestAnimationFrame).then(() => frames + 1);
  stop.abort();

  const game = { deal: 617, history: [] };
  for (;;) {
    const { move, answered_by } = await coach.hint(game);
    if (!move) return [await searching, answered_by, game.history[0].text, game.history.length];
    game.history.push(move);
  }
};
