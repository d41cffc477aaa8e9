// The Review dialog: lists the player's moves, and marks the slow ones and the one that lost the
// game.

import { button, byId, html, withColouredCards } from "../dom.js";
import { before, historyOf } from "../game.js";
import { cardSign, placeName, t } from "../language.js";
import { session } from "../session.js";
import { blameAutoplay, withoutRiskyAutoplay } from "./autoplay.js";
import { runTask } from "./message.js";
import { goBack } from "./suggestion.js";

const dialog = byId("review-dialog");

export async function review() {
  const { game, answer } = await fetchReview();
  const history = historyOf(game);
  const moves = answer.moves.filter((move) => !history[move.index].automatic);

  const blame = blameAutoplay(game, answer.verdict, history[answer.lost_at ?? -1]);
  byId("review-summary").textContent = blame?.text ?? summary(answer, moves);
  byId("review-actions").replaceChildren(
    ...(blame ? [button(t(blame.action.label), blame.action.run, { class: "button main" })] : []),
  );
  byId("review-moves").replaceChildren(...moves.map((move) => row(move, game)));
  dialog.showModal();
  session.signal.addEventListener("abort", () => dialog.close());
  dialog.querySelector('[data-mark="losing"]')?.scrollIntoView({ block: "center" });
}

/**
 * Resolves to the review, with the game that it is about.
 * @returns {Promise<{game: Game, answer: Schemas["Review"]}>}
 */
async function fetchReview() {
  const answer = await session.askSolver("review");
  const manual = answer.verdict === "unsolvable" && withoutRiskyAutoplay();
  const second = manual && (await session.askSolver("review", manual));
  if (manual && (second.verdict === "solvable" || second.lost_at !== null)) {
    return { game: manual, answer: second };
  }
  return { game: session.game, answer };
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

/** @param {Schemas["ReviewedMove"]} move @param {Game} game */
function row({ index, cards, onto, to, mark, better_move }, game) {
  const target = onto && to.type === "column" ? cardSign(onto) : placeName(to);
  const retry = () => runTask(() => goBack(before(game, historyOf(game)[index]), better_move));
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
