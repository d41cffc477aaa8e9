// Saves the game after every move, and lets the player return to earlier games, through a notice or
// the "Your games" dialog.

import { byId, html, withColouredCards } from "../dom.js";
import { isWon, movesMade, positionOf } from "../game.js";
import { cardSign, language, t } from "../language.js";
import { otherGames, saveGame } from "../saved-games.js";
import { session } from "../session.js";
import { dismiss, notify } from "./notices.js";
import { detailsOf, nameOf } from "./status.js";

const dialog = byId("games-dialog");

export function installGames() {
  let movesAtNotice = 0;
  session.on("moves", () => {
    const previous = saveGame(session.game)?.game;
    if (previous && movesMade(previous) > 0 && !isWon(previous)) {
      movesAtNotice = movesMade(session.game);
      notify("kept", () => t("notice.kept"), {
        label: "notice.return",
        run: () => session.show(previous),
      });
    } else if (previous || movesMade(session.game) !== movesAtNotice) {
      dismiss("kept");
    }
  });
}

export function openGames() {
  const games = otherGames();
  byId("games-none").hidden = games.length > 0;
  byId("games-list").replaceChildren(...games.map(row));
  dialog.showModal();
}

/** @param {SavedGame} saved */
function row({ game, savedAt }) {
  const when = new Date(savedAt).toLocaleString(language, {
    day: "numeric",
    month: "short",
    hour: "numeric",
    minute: "numeric",
  });
  const progress = isWon(game) ? t("verdict.won") : t("status.moves", { count: movesMade(game) });
  const entry = html(
    "button",
    { type: "button" },
    html("strong", {}, nameOf(game)),
    html("span", {}, progress),
    !game.deal && !game.date && playableCards(game),
    html("span", { class: "note" }, [when, ...detailsOf(game)].join(" · ")),
  );
  entry.addEventListener("click", () => {
    dialog.close();
    session.show(game);
  });
  return html("li", {}, entry);
}

/**
 * Lists the last card of each column, since a pasted board has no number to tell it from others.
 * @param {Game} game
 */
function playableCards(game) {
  const cards = positionOf(game).columns.flatMap((column) => column.slice(-1));
  return html("span", { class: "playable" }, ...withColouredCards(cards.map(cardSign).join(" ")));
}
