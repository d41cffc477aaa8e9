// What a tap or a drop does. Both choose among the moves that the service has listed.

import { suggestedMove } from "./coach/suggestion.js";
import { attempt, refuse } from "./coach/voice.js";
import { played, positionOf } from "./game.js";
import { cardSign, t } from "./language.js";
import { cardsAt, lift, pilesOf, samePlace } from "./position.js";
import { inPlayersWords } from "./problems.js";
import { session } from "./session.js";
import { shake } from "./table/effects.js";
import { inTurn } from "./taps.js";

/** @type {{card: string, moves: Move[], before: Game, after: Game} | null} */
let lastTap = null;

/** @param {Place} place */
const isEmpty = (place) => cardsAt(positionOf(session.game), place).length === 0;

/**
 * The service lists the first empty cell or column, which stands for the others.
 * @param {Move} move @param {Place} place
 */
function leadsTo({ to }, place) {
  const alike = to.type === place.type && to.type !== "foundation";
  return samePlace(to, place) || (alike && isEmpty(to) && isEmpty(place));
}

/** From one empty place to its twin. Legal, but never what a tap means. @param {Move} move */
function changesNothing({ cards, from, to }) {
  return (
    from.type === to.type && isEmpty(to) && cardsAt(positionOf(session.game), from)[0] === cards[0]
  );
}

/** A take-back that autoplay undoes. @param {Move} move */
function bouncesHome({ cards, from, auto }) {
  return from.type === "foundation" && auto.some((move) => move.cards[0] === cards[0]);
}

/**
 * Sends the card to its best place or, if a tap has just moved it, to the next best instead.
 * @param {string} card
 */
export function tap(card) {
  return inTurn(card, (moves) => {
    const again = lastTap?.card === card && lastTap.after === session.game ? lastTap : null;
    if (again && again.moves.length > 1 && suggestedMove()?.cards[0] !== card) {
      const [tried, ...others] = again.moves;
      playFirst([...others, tried], again.before);
    } else {
      tapAfresh(card, moves);
    }
  });
}

/** @param {string} card @param {Move[]} legalMoves */
function tapAfresh(card, legalMoves) {
  const moves = legalMoves.filter((move) => !changesNothing(move) && !bouncesHome(move));
  const hinted = suggestedMove();
  if (hinted?.cards[0] === card) {
    playFirst([hinted, ...moves.filter((move) => !samePlace(move.to, hinted.to))], session.game);
  } else if (moves.length > 0) {
    playFirst(moves, session.game);
  } else if (legalMoves.some(bouncesHome)) {
    refuseTakeBack(card);
  } else {
    refuseTap(card);
  }
}

/** @param {Move[]} moves @param {Game} before */
function playFirst(moves, before) {
  session.show(played(before, moves[0]));
  lastTap = { card: moves[0].cards[0], moves, before, after: session.game };
}

/** @param {string} card */
function refuseTap(card) {
  const { cards, from } = lift(positionOf(session.game), card);
  if (from.type === "foundation") return;
  shake(cards);
  refuse(t("tap.refused"), t("tap.nowhere", { card: cardSign(card) }));
}

/** @param {string} card */
function refuseTakeBack(card) {
  shake([card]);
  refuse(t("bounce.title"), t("bounce.text", { card: cardSign(card) }));
}

/** The places where the card may be dropped. @param {string} card */
export function targetsOf(card) {
  return session.onceInspected(({ legal_moves }) => {
    const moves = legal_moves.filter((move) => move.cards[0] === card && !bouncesHome(move));
    return pilesOf(positionOf(session.game))
      .map((pile) => pile.place)
      .filter((place) => moves.some((move) => leadsTo(move, place)));
  });
}

/**
 * Plays the card, and all that lies on it, to `place`; or has the service say why not.
 * @param {string} card @param {Place} place
 */
export function drop(card, place) {
  // Any foundation means the card's own.
  const to = place.type === "foundation" ? { ...place, suit: card[1] } : place;
  return inTurn(card, (moves) => dropAmong(moves, card, /** @type {Place} */ (to)));
}

/** @param {Move[]} legalMoves @param {string} card @param {Place} to */
function dropAmong(legalMoves, card, to) {
  const move = { ...lift(positionOf(session.game), card), to };
  if (samePlace(move.from, to)) return;

  const listed = legalMoves.find((legal) => leadsTo(legal, to));
  if (!listed)
    attempt(() => explain(move)); // Not awaited: the cards go back at once.
  else if (bouncesHome(listed)) refuseTakeBack(card);
  else session.play(samePlace(listed.to, to) ? listed : move);
}

/** @param {BareMove} move */
async function explain(move) {
  const answer = await session.ask("verify", { moves: [move] });
  if (answer.valid) session.play(move);
  else refuse(t("drop.refused"), inPlayersWords(answer));
}
