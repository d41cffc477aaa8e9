// Turns a tap or a drop into a move, chosen from the legal moves that the service has listed.

import { runTask, showRefusal } from "./coach/message.js";
import { suggestedMove } from "./coach/suggestion.js";
import { played, positionOf } from "./game.js";
import { cardSign, t } from "./language.js";
import { enqueueMove } from "./move-queue.js";
import { cardsAt, pilesOf, samePlace, stackFrom } from "./position.js";
import { explainProblem } from "./problems.js";
import { session } from "./session.js";
import { shake } from "./table/effects.js";

/**
 * The last tap that moved a card. `moves` has the one that was played, then its alternatives.
 * @type {{card: string, moves: Move[], before: Game, after: Game} | null}
 */
let lastTap = null;

/** @param {Place} place */
const isEmpty = (place) => cardsAt(positionOf(session.game), place).length === 0;

/**
 * Whether the move goes to `place`. The service lists a move only to the first empty cell or
 * column, so any other empty one matches too.
 * @param {Move} move @param {Place} place
 */
function leadsTo({ to }, place) {
  const sameKind = to.type === place.type && to.type !== "foundation";
  return samePlace(to, place) || (sameKind && isEmpty(to) && isEmpty(place));
}

/**
 * Whether the move goes from one cell to another, or takes a whole column to an empty one. That is
 * legal, but never what a tap means.
 * @param {Move} move
 */
function changesNothing({ cards, from, to }) {
  return (
    from.type === to.type && isEmpty(to) && cardsAt(positionOf(session.game), from)[0] === cards[0]
  );
}

/**
 * Whether the move takes a card off a foundation, and autoplay would put it straight back.
 * @param {Move} move
 */
function isUndoneByAutoplay({ cards, from, auto }) {
  return from.type === "foundation" && auto.some((move) => move.cards[0] === cards[0]);
}

/**
 * Moves the card to its best place. If the previous tap moved the same card, that move is replaced
 * by the next best.
 * @param {string} card
 */
export function tap(card) {
  return enqueueMove(card, (moves) => {
    const repeated = lastTap?.card === card && lastTap.after === session.game ? lastTap : null;
    if (repeated && repeated.moves.length > 1 && suggestedMove()?.cards[0] !== card) {
      const [tried, ...others] = repeated.moves;
      playFirst([...others, tried], repeated.before);
    } else {
      playBestMove(card, moves);
    }
  });
}

/**
 * Plays the hinted move if it is this card's, or else the card's best move.
 * @param {string} card @param {Move[]} legalMoves
 */
function playBestMove(card, legalMoves) {
  const moves = legalMoves.filter((move) => !changesNothing(move) && !isUndoneByAutoplay(move));
  const hinted = suggestedMove();
  if (hinted?.cards[0] === card) {
    playFirst([hinted, ...moves.filter((move) => !samePlace(move.to, hinted.to))], session.game);
  } else if (moves.length > 0) {
    playFirst(moves, session.game);
  } else if (legalMoves.some(isUndoneByAutoplay)) {
    refuseTakeBack(card);
  } else {
    refuseTap(card);
  }
}

/**
 * Plays the first move, and remembers the others for repeated taps.
 * @param {Move[]} moves @param {Game} before
 */
function playFirst(moves, before) {
  session.show(played(before, moves[0]));
  lastTap = { card: moves[0].cards[0], moves, before, after: session.game };
}

/** @param {string} card */
function refuseTap(card) {
  const { cards, from } = stackFrom(positionOf(session.game), card);
  if (from.type === "foundation") return;
  shake(cards);
  showRefusal(t("tap.refused"), t("tap.nowhere", { card: cardSign(card) }));
}

/** @param {string} card */
function refuseTakeBack(card) {
  shake([card]);
  showRefusal(t("takeBack.title"), t("takeBack.text", { card: cardSign(card) }));
}

/** Resolves to the places where the card may be dropped. @param {string} card */
export function targetsOf(card) {
  return session.onceInspected(({ legal_moves }) => {
    const moves = legal_moves.filter((move) => move.cards[0] === card && !isUndoneByAutoplay(move));
    return pilesOf(positionOf(session.game))
      .map((pile) => pile.place)
      .filter((place) => moves.some((move) => leadsTo(move, place)));
  });
}

/**
 * Moves the card and those on top of it to `place`. If that is illegal, shows the service's reason.
 * @param {string} card @param {Place} place
 */
export function drop(card, place) {
  // A drop on any foundation goes to the foundation of the card's suit.
  const to = place.type === "foundation" ? { ...place, suit: card[1] } : place;
  return enqueueMove(card, (moves) => playDrop(moves, card, /** @type {Place} */ (to)));
}

/** @param {Move[]} legalMoves @param {string} card @param {Place} to */
function playDrop(legalMoves, card, to) {
  const move = { ...stackFrom(positionOf(session.game), card), to };
  if (samePlace(move.from, to)) return;

  const listed = legalMoves.find((legal) => leadsTo(legal, to));
  // The check is not awaited, so that the dragged cards return at once.
  if (!listed) runTask(() => verifyUnlistedMove(move));
  else if (isUndoneByAutoplay(listed)) refuseTakeBack(card);
  else session.play(samePlace(listed.to, to) ? listed : move);
}

/**
 * Asks the service about a move that it did not list. Plays it if legal, or else shows why not.
 * @param {BareMove} move
 */
async function verifyUnlistedMove(move) {
  const answer = await session.askAboutPosition("verify", { moves: [move] });
  if (answer.valid) session.play(move);
  else showRefusal(t("drop.refused"), explainProblem(answer));
}
