// A game as plain data, and the request fields that describe it to the service. A game is never
// modified: each function returns a new one.

import { afterMoves } from "./position.js";
import { randomId } from "./storage.js";

const MAX_HISTORY = 1000; // The longest `history` that the service accepts.

/**
 * Creates a game from any API answer that has a starting position and rules.
 * @param {Partial<Game> & {position: Position, rules: Rules}} answer @returns {Game}
 */
export function newGame({ position, rules, deal, difficulty, warnings, date, label }) {
  const details = { deal, difficulty, warnings, date, label };
  return { id: randomId(), start: position, rules, ...details, moves: [], autoplaySwitched: false };
}

/** @param {Game} game */
export const restarted = (game) => ({
  ...game,
  id: randomId(),
  moves: [],
  autoplaySwitched: false,
});

/** @param {Game} game */
export const positionOf = (game) => afterMoves(game.start, game.moves);

/** A string that is equal for games with the same position and rules. @param {Game} game */
export const stateKey = (game) => JSON.stringify([positionOf(game), game.rules]);

/** The number of moves that the player has made, not counting autoplay's. @param {Game} game */
export const movesMade = (game) => game.moves.filter((move) => !move.automatic).length;

/** @param {Game} game */
export function isWon(game) {
  const { columns, cells } = positionOf(game);
  return ![...columns.flat(), ...cells].some(Boolean);
}

/** Keeps only the fields that define the move. @param {BareMove} move */
const bare = ({ cards, from, to }) => ({ cards, from, to });

/** @param {BareMove} move */
const automatic = (move) => ({ ...bare(move), automatic: true });

/**
 * Whether the move is the first of a group that Undo takes back together.
 * @param {PlayedMove} move
 */
const startsUndoGroup = (move) => !move.automatic && !move.joined;

/**
 * Plays moves from the API, each followed by its automatic moves (`auto`). One press of Undo takes
 * them all back.
 * @param {Game} game @param {...BareMove & Partial<Move>} moves @returns {Game}
 */
export function played(game, ...moves) {
  const added = moves.flatMap((move, index) => [
    { ...bare(move), notation: move.notation, joined: index > 0 },
    ...(move.auto ?? []).map(automatic),
  ]);
  return { ...game, moves: [...game.moves, ...added] };
}

/**
 * Adds moves that autoplay has made.
 * @param {Game} game @param {BareMove[]} moves @returns {Game}
 */
export function autoplayed(game, moves) {
  return { ...game, moves: [...game.moves, ...moves.map(automatic)] };
}

/**
 * Takes back the last move with its automatic moves, or the whole of a rescue.
 * @param {Game} game
 */
export function undone(game) {
  const start = game.moves.findLastIndex(startsUndoGroup);
  return start < 0 ? game : { ...game, moves: game.moves.slice(0, start) };
}

/**
 * Counts the presses of Undo that take back every move made since `earlier`.
 * @param {Game} game @param {Game} earlier
 */
export function undoPresses(game, earlier) {
  const [first, ...later] = game.moves.slice(earlier.moves.length);
  return first ? 1 + later.filter(startsUndoGroup).length : 0;
}

/**
 * Switches autoplay on or off. Before the player's first move, this restarts the game under the new
 * rule. After it, the game is marked `autoplaySwitched`.
 * @param {Game} game @param {boolean} on @returns {Game}
 */
export function withAutoplay(game, on) {
  const { autoplay } = game.rules;
  const lastAutoplay = autoplay === "off" ? (game.lastAutoplay ?? "safe") : autoplay;
  const autoplaySwitched = movesMade(game) > 0;
  return {
    ...game,
    rules: { ...game.rules, autoplay: on ? lastAutoplay : "off" },
    moves: autoplaySwitched ? game.moves : [],
    lastAutoplay,
    autoplaySwitched,
  };
}

/**
 * Returns the moves to send as `history`. The indices and counts in an answer refer to this list.
 * Automatic moves are left out, since the service replays them itself, unless autoplay was switched
 * during the game.
 * @param {Game} game
 */
export function historyOf(game) {
  return game.moves.filter((move) => game.autoplaySwitched || !move.automatic).slice(-MAX_HISTORY);
}

/**
 * Returns the game as it was just before `move`, which must be one of `game.moves`.
 * @param {Game} game @param {PlayedMove} move
 */
export function before(game, move) {
  return { ...game, moves: game.moves.slice(0, game.moves.indexOf(move)) };
}

/** Request fields that give the current position, without its history. @param {Game} game */
export function describePosition(game) {
  // The service takes any `position` for the start of a game, where autoplay may have to wait.
  const waitIsOver = game.rules.autoplay_at_start === false && movesMade(game) > 0;
  const rules = waitIsOver ? { ...game.rules, autoplay_at_start: true } : game.rules;
  return { position: positionOf(game), rules };
}

/**
 * Request fields that give the game with its history. The service needs that for a review, and to
 * find the moves to take back in a lost game.
 * @param {Game} game
 */
export function describeGame(game) {
  const history = historyOf(game);
  const shortened = history.length === MAX_HISTORY;
  const position = shortened ? positionOf(before(game, history[0])) : game.start;
  return {
    ...(game.deal && !shortened ? { deal: game.deal } : { position }),
    history: history.map((move) => move.notation ?? bare(move)),
    ...(game.autoplaySwitched && { auto_moves: "listed" }),
    rules: game.rules,
  };
}

/**
 * Request fields that list every move, including automatic ones, so that the game replays the same
 * under any autoplay rule.
 * @param {Game} game @returns {{moves: BareMove[], auto_moves: "listed"}}
 */
export const describeMoves = (game) => ({ moves: game.moves.map(bare), auto_moves: "listed" });
