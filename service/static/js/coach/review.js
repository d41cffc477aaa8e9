// The Review dialog: lists the player's moves, and marks the slow ones and the one that lost the
// game.

import { button, byId, html, withColouredCards } from "../dom.js";
import { before, historyOf } from "../game.js";
import { cardSign, placeName, t } from "../language.js";
import { session } from "../session.js";
import { goBack } from "./go-back.js";
import { runTask } from "./message.js";

const dialog = byId("review-dialog");

export async function review() {
  /** @type {Schemas["Review"]} */
  const answer = await session.askSolver("review");
  const history = historyOf(session.game);
  const moves = answer.moves.filter((move) => !history[move.index].automatic);

  byId("review-summary").textContent = summary(answer, moves);
  byId("review-moves").replaceChildren(...moves.map((move) => row(move, history[move.index])));
  dialog.showModal();
  session.signal.addEventListener("abort", () => dialog.close());
  dialog.querySelector('[data-mark="losing"]')?.scrollIntoView({ block: "center" });
}

/** @param {string} text */
const lowerFirst = (text) => text[0].toLowerCase() + text.slice(1);

/** @param {Schemas["Review"]} review @param {Schemas["ReviewedMove"][]} moves */
function summary({ verdict, lost_at }, moves) {
  if (lost_at !== null) {
    return t("review.lostAt", { number: moves.findIndex((move) => move.index === lost_at) + 1 });
  }
  if (verdict !== "solvable") return t(`review.${verdict}`);
  const count = moves.filter((move) => move.mark === "slow").length;
  return count > 0 ? t("review.slow", { count }) : t("review.flawless");
}

/** @param {Schemas["ReviewedMove"]} move @param {PlayedMove} played */
function row({ cards, onto, to, mark, better_move }, played) {
  const target = onto && to.type === "column" ? cardSign(onto) : placeName(to);
  const retry = () => runTask(() => goBack(before(session.game, played), better_move));
  return html(
    "li",
    { "data-mark": mark ?? "none" },
    html(
      "span",
      { class: "played" },
      ...withColouredCards(`${cards.map(cardSign).join(" ")} → ${target}`),
    ),
    mark && html("span", { class: "mark" }, t(`mark.${mark}`)),
    better_move &&
      html(
        "div",
        { class: "better" },
        html(
          "span",
          {},
          ...withColouredCards(t("review.better", { move: lowerFirst(better_move.text) })),
        ),
        button(t("review.retry"), retry, { class: "link" }),
      ),
  );
}
