// Refusals in a player's words. The service's `detail` is for programmers wherever it names a field
// or a header, so the page goes by the stable `code` and its parameters.

import { cardSign, hasText, language, t } from "./language.js";

/** @param {string} difficulty */
const quoted = (difficulty) => t("quoted", { text: t(`difficulty.${difficulty}`) });

/** For codes whose words depend on their parameters. @type {Record<string, (it: Problem) => string>} */
const WORDINGS = {
  take_back_not_allowed: ({ card }) => t("problem.staysHome", { card: cardSign(card) }),
  run_too_long: ({ length, limit, formula }) =>
    formula === "1" ? t("problem.oneAtATime") : t("problem.runTooLong", { length, count: limit }),
  invalid_rules: (problem) =>
    t(problem.field === "rules.cells" ? "problem.cellRange" : "problem.unknownRule", problem),
  impossible_difficulty: ({ difficulty, choices }) =>
    t("problem.impossibleDifficulty", {
      difficulty: quoted(difficulty),
      choices: new Intl.ListFormat(language, { type: "disjunction" }).format(choices.map(quoted)),
    }),
};

/** @param {Problem} problem An error, a warning, or `verify`'s answer to an illegal move. */
export function inPlayersWords(problem) {
  const { code, status = 422, detail } = problem;
  if (Object.hasOwn(WORDINGS, code)) return WORDINGS[code](problem);
  if (hasText(`problem.${code}`)) return t(`problem.${code}`, problem);
  // What is left of these speaks of cards, of a board's text, or of how long to wait.
  if (detail && (status === 422 || status === 429)) return detail;
  return t(status === 503 ? "problem.busy" : "problem.other");
}
