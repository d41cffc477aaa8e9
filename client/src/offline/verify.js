import { aboutGame } from "./answers.js";
import { required } from "./fields.js";
import { playThrough } from "./history.js";
import { readMoves } from "./parts.js";
import { IllegalMove } from "./refusals.js";
import { isWon, positionOf } from "./table.js";
import { say } from "./words.js";

/**
 * An illegal move is an answer, but an unreadable one is refused.
 * @param {import("./advice.js").Question} question
 */
export function verify({ game, fields, lang }) {
  const moves = readMoves(required(fields.moves, "moves"), "moves");
  const { dialect = "standard", auto_moves = "omitted" } = fields;
  const about = { read_as: { dialect, auto_moves }, ...aboutGame(game.table) };
  try {
    const { entries, table } = playThrough(game.table, moves, auto_moves === "listed");
    const played = { won: isWon(table), length: entries.length, position_after: positionOf(table) };
    return { valid: true, ...about, ...played };
  } catch (error) {
    if (!(error instanceof IllegalMove)) throw error;
    const { code, template, params } = error;
    return { ...params, valid: false, ...about, code, detail: say(lang, template, params) };
  }
}
