import { gameFields } from "./answers.js";
import { isWon, positionOf } from "./board.js";
import { IllegalMove } from "./errors.js";
import { required } from "./fields.js";
import { readMoves } from "./game-input.js";
import { replay } from "./history.js";
import { formatMessage } from "./messages.js";

/**
 * Replays a list of moves. An illegal move gives `valid: false`; a malformed one is an error.
 * @param {import("./advice.js").Question} question
 */
export function verify({ game, fields, lang }) {
  const moves = readMoves(required(fields.moves, "moves"), "moves");
  const { dialect = "standard", auto_moves = "omitted" } = fields;
  const about = { read_as: { dialect, auto_moves }, ...gameFields(game.board) };
  try {
    const { entries, board } = replay(game.board, moves, auto_moves === "listed");
    const played = { won: isWon(board), length: entries.length, position_after: positionOf(board) };
    return { valid: true, ...about, ...played };
  } catch (error) {
    if (!(error instanceof IllegalMove)) throw error;
    const { code, template, params } = error;
    return {
      ...params,
      valid: false,
      ...about,
      code,
      detail: formatMessage(lang, template, params),
    };
  }
}
