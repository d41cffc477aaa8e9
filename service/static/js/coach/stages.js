// The Stages dialog: lists a solution's moves under the goals that they work for.

import { button, byId, html, withColouredCards } from "../dom.js";
import { cardSign, t } from "../language.js";

const dialog = byId("stages-dialog");

/** @param {Move[]} moves @param {number} current @param {(step: number) => void} goTo */
export function openStages(moves, current, goTo) {
  const ends = moves.flatMap(({ goal }, step) => (goal?.moves_ahead === 0 ? [{ goal, step }] : []));
  const stages = ends.map(({ goal, step }, index) => {
    const first = (ends[index - 1]?.step ?? -1) + 1;
    const rows = moves.slice(first, step + 1).map((move, at) => row(move, first + at));
    const title = t(`stage.${goal.kind}`, { card: cardSign(goal.card) });
    return html(
      "li",
      {},
      html("h3", {}, ...withColouredCards(title)),
      html("ol", { start: first + 1 }, ...rows),
    );
  });
  byId("stages").replaceChildren(...stages);
  dialog.showModal();
  dialog.querySelector('[aria-current="true"]')?.scrollIntoView({ block: "center" });

  /** @param {Move} move @param {number} step */
  function row(move, step) {
    const choose = () => {
      dialog.close();
      goTo(step);
    };
    const link = button("", choose, { class: "step" });
    link.append(...withColouredCards(move.text));
    return html("li", { "aria-current": step === current }, link);
  }
}
