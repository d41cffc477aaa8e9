// A game as plain data, and how to describe it to the service. Every change makes a new object.

import { afterMoves } from "./position.js";
import { randomId } from "./storage.js";

const MAX_HISTORY = 1000; // The most entries that the service takes.

/**
 * From any answer with a starting position.
 * @param {Partial<Game> & {position: Position, rules: Rules}} answer @returns {Game}
 */
export function newGame({ position, rules, deal, difficulty, score, warnings, date, label }) {
  const about = { deal, difficulty, score, warnings, date, label };
  return { id: randomId(), start: position, rules, ...about, moves: [], autoplaySwitched: false };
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

/** @param {Game} game */
export const movesMade = (game) => game.moves.filter((move) => !move.automatic).length;

/** @param {Game} game */
export function isWon(game) {
  const { columns, cells } = positionOf(game);
  return ![...columns.flat(), ...cells].some(Boolean);
}

/** @param {BareMove} move */
const bare = ({ cards, from, to }) => ({ cards, from, to });

/** @param {BareMove} move */
const automatic = (move) => ({ ...bare(move), automatic: true });

/** @param {PlayedMove} move */
const startsStep = (move) => !move.automatic && !move.joined;

/**
 * Plays the service's moves, each followed by its `auto`, as one step for undo.
 * @param {Game} game @param {...BareMove & Partial<Move>} moves @returns {Game}
 */
export function played(game, ...moves) {
  const added = moves.flatMap((move, index) => [
    { ...bare(move), notation: move.notation, joined: index > 0 },
    ...(move.auto ?? []).map(automatic),
  ]);
  return { ...game, moves: [...game.moves, ...added] };
}

/** @param {Game} game @param {BareMove[]} moves @returns {Game} */
export function autoplayed(game, moves) {
  return { ...game, moves: [...game.moves, ...moves.map(automatic)] };
}

/** @param {Game} game */
export function undone(game) {
  const step = game.moves.findLastIndex(startsStep);
  return step < 0 ? game : { ...game, moves: game.moves.slice(0, step) };
}

/**
 * How often Undo must be pressed until all that came after `earlier` is taken back.
 * @param {Game} game @param {Game} earlier
 */
export function undoPresses(game, earlier) {
  const [first, ...later] = game.moves.slice(earlier.moves.length);
  return first ? 1 + later.filter(startsStep).length : 0;
}

/** @param {Game} game @param {boolean} on @returns {Game} */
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
 * The moves that go into `history`, in the order that an answer's indices and counts refer to.
 * The service repeats autoplay's moves by itself, unless autoplay was switched along the way.
 * @param {Game} game
 */
export function historyOf(game) {
  return game.moves.filter((move) => game.autoplaySwitched || !move.automatic).slice(-MAX_HISTORY);
}

/** The game just before one of its moves. @param {Game} game @param {PlayedMove} move */
export function before(game, move) {
  return { ...game, moves: game.moves.slice(0, game.moves.indexOf(move)) };
}

/** Request fields for a question about the position alone. @param {Game} game */
export const describePosition = (game) => ({ position: positionOf(game), rules: game.rules });

/**
 * Request fields for a question that may look back: a way out of a lost game, or a review.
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
 * Request fields with every move spelled out, which replay the same under any autoplay.
 * @param {Game} game @returns {{moves: BareMove[], auto_moves: "listed"}}
 */
export const describeMoves = (game) => ({ moves: game.moves.map(bare), auto_moves: "listed" });
