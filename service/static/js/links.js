// Links such as #deal=617&game=freecell&cells=4. A position travels as board text.

import { numberedDeal, pastedBoard } from "./deals.js";
import { positionOf } from "./game.js";
import { boardText } from "./position.js";

function link(subject, { game, cells, take_back }) {
  const fields = new URLSearchParams({ ...subject, game, cells, ...(take_back && { take_back }) });
  return new URL(`#${fields}`, location.href).href;
}

export const linkToStart = ({ deal, start, rules }) =>
  link(deal ? { deal } : { board: boardText(start) }, rules);

export const linkToPosition = (game) => link({ board: boardText(positionOf(game)) }, game.rules);

/** A function that fetches the game in the page's address, or null if there is none. */
export function linkedGame() {
  const fields = new URLSearchParams(location.hash.slice(1));
  const cells = fields.get("cells");
  const rules = {
    game: fields.get("game"),
    cells: /^\d+$/.test(cells) ? Number(cells) : cells,
    take_back: fields.get("take_back") === "true",
  };
  if (fields.has("deal")) return (signal) => numberedDeal(fields.get("deal"), rules, signal);
  if (fields.has("board"))
    return (signal) => pastedBoard({ text: fields.get("board") }, rules, signal);
  return null;
}

/** Once a link is followed, a reload must continue the game and not deal it again. */
export const forgetLink = () => history.replaceState(null, "", location.href.split("#")[0]);
