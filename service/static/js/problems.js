// Explains the service's errors to a player. An error's `detail` is written for programmers and may
// name fields or headers, so the page chooses its own text by the error's `code` and parameters.

import { cardSign, hasText, language, t } from "./language.js";

/** The `detail` of these names a field, which a player has at most seen in JSON or a link. */
const FIELD_ERRORS = ["unknown_field", "missing_field", "invalid_field"];

/** @param {string} difficulty */
const quoted = (difficulty) => t("quoted", { text: t(`difficulty.${difficulty}`) });

/**
 * The codes whose text depends on their parameters.
 * @type {Record<string, (it: Problem) => string>}
 */
const WORDINGS = {
  take_back_not_allowed: ({ card }) => t("problem.staysHome", { card: cardSign(card) }),
  run_too_long: ({ length, limit, formula }) =>
    formula === "1" ? t("problem.oneAtATime") : t("problem.runTooLong", { length, count: limit }),
  invalid_rules: (problem) =>
    t(problem.field === "rules.cells" ? "problem.cellRange" : "problem.unknownRule", problem),
  unknown_card: ({ field, text, detail = "" }) =>
    field ? t(text ? "problem.notACard" : "problem.notABoard", { text }) : detail,
  wrong_column_count: (problem) =>
    t("problem.columnCount", { count: problem.found, expected: problem.expected }),
  impossible_difficulty: ({ difficulty, choices }) =>
    t("problem.impossibleDifficulty", {
      difficulty: quoted(difficulty),
      choices: new Intl.ListFormat(language, { type: "disjunction" }).format(choices.map(quoted)),
    }),
};

/**
 * Returns a sentence that a player can understand.
 * @param {Problem} problem An error, a warning, or `verify`'s answer to an illegal move.
 */
export function explainProblem(problem) {
  const { code, status = 422, detail } = problem;
  if (Object.hasOwn(WORDINGS, code)) return WORDINGS[code](problem);
  if (hasText(`problem.${code}`)) return t(`problem.${code}`, problem);
  if (FIELD_ERRORS.includes(code)) {
    if (problem.field === "date") return t("problem.daily_not_found");
    if (problem.field === "track") return t("problem.track_not_found");
    if (problem.field?.startsWith("rules")) return t("problem.unknownRule");
    if (problem.field?.startsWith("position")) return t("problem.notABoard");
  }
  // The remaining 422 and 429 errors are about cards, board text or how long to wait, so their
  // `detail` suits a player.
  if (detail && (status === 422 || status === 429)) return detail;
  return t(status === 503 ? "problem.busy" : "problem.other");
}
