// A game as plain data, and how to describe it to the service. Every change makes a new object.
//
// `moves` holds all that moved, in order. `automatic` marks autoplay's moves, and `joined` those
// that are undone together with the move before.

import { afterMoves } from "./position.js";

const MAX_HISTORY = 1000; // The most entries that the service takes.

/** From any answer with a starting position. Only the daily deal has a `date`. */
export function newGame({ position, rules, deal, difficulty, date }) {
  return { start: position, rules, deal, difficulty, date, moves: [], autoplaySwitched: false };
}

export const restarted = (game) => ({ ...game, moves: [], autoplaySwitched: false });
export const positionOf = (game) => afterMoves(game.start, game.moves);
export const movesMade = (game) => game.moves.filter((move) => !move.automatic).length;

const bare = ({ cards, from, to }) => ({ cards, from, to });
const automatic = (move) => ({ ...bare(move), automatic: true });

/** Plays the service's moves, each followed by its `auto`, as one step for undo. */
export function played(game, ...moves) {
  const added = moves.flatMap((move, index) => [
    { ...bare(move), notation: move.notation, joined: index > 0 },
    ...(move.auto ?? []).map(automatic),
  ]);
  return { ...game, moves: [...game.moves, ...added] };
}

export function autoplayed(game, moves) {
  return { ...game, moves: [...game.moves, ...moves.map(automatic)] };
}

export function undone(game) {
  const step = game.moves.findLastIndex((move) => !move.automatic && !move.joined);
  return step < 0 ? game : { ...game, moves: game.moves.slice(0, step) };
}

export function withAutoplay(game, autoplay) {
  const switched = { ...game, rules: { ...game.rules, autoplay }, autoplaySwitched: true };
  return movesMade(game) > 0 ? switched : restarted(switched);
}

/**
 * The moves that go into `history`, in the order that an answer's indices and counts refer to.
 * The service repeats autoplay's moves by itself, unless autoplay was switched along the way.
 */
export function historyOf(game) {
  return game.moves.filter((move) => game.autoplaySwitched || !move.automatic).slice(-MAX_HISTORY);
}

/** The game just before one of its moves. */
export function before(game, move) {
  return { ...game, moves: game.moves.slice(0, game.moves.indexOf(move)) };
}

/** Request fields for a question about the position alone. */
export const describePosition = (game) => ({ position: positionOf(game), rules: game.rules });

/** Request fields for a question that may look back: a way out of a lost game, or a review. */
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

/** Request fields with every move spelled out, which replay the same under any autoplay. */
export const describeMoves = (game) => ({ moves: game.moves.map(bare), auto_moves: "listed" });
