// What a tap or a drop does. Both choose among the moves that the service has listed.

import { suggestedMove } from "./coach/suggestion.js";
import { attempt, say } from "./coach/voice.js";
import { played, positionOf } from "./game.js";
import { cardSign, t } from "./language.js";
import { cardsAt, lift, pilesOf, samePlace } from "./position.js";
import { session } from "./session.js";
import { shake } from "./table/effects.js";

let lastTap = null;

const isEmpty = (place) => cardsAt(positionOf(session.game), place).length === 0;

/** Calls `act` with the card's legal moves, best first. */
function withMovesOf(card, act) {
  return session.onceInspected(({ legal_moves }) =>
    act(legal_moves.filter((move) => move.cards[0] === card)),
  );
}

/** The service lists the first empty cell or column, which stands for the others. */
function standsFor(listed, place) {
  return listed.type === place.type && !place.suit && isEmpty(listed) && isEmpty(place);
}

/** From one empty place to its twin. Legal, but never what a tap means. */
function changesNothing({ cards, from, to }) {
  return (
    from.type === to.type && isEmpty(to) && cardsAt(positionOf(session.game), from)[0] === cards[0]
  );
}

/** Sends the card to its best place or, if a tap has just moved it, to the next best instead. */
export function tap(card) {
  const again = lastTap?.card === card && lastTap.after === session.game;
  if (again && lastTap.moves.length > 1 && suggestedMove()?.cards[0] !== card) {
    const [tried, ...others] = lastTap.moves;
    return playFirst([...others, tried], lastTap.before);
  }
  return attempt(() => withMovesOf(card, (moves) => tapAfresh(card, moves)));
}

function tapAfresh(card, legalMoves) {
  const moves = legalMoves.filter((move) => !changesNothing(move));
  const hinted = suggestedMove();
  if (hinted?.cards[0] === card) {
    playFirst([hinted, ...moves.filter((move) => !samePlace(move.to, hinted.to))], session.game);
  } else if (moves.length > 0) {
    playFirst(moves, session.game);
  } else {
    refuseTap(card);
  }
}

function playFirst(moves, before) {
  session.show(played(before, moves[0]));
  lastTap = { card: moves[0].cards[0], moves, before, after: session.game };
}

function refuseTap(card) {
  const { cards, from } = lift(positionOf(session.game), card);
  if (from.type === "foundation") return;
  shake(cards);
  say({
    topic: "refusal",
    title: t("tap.refused"),
    text: t("tap.nowhere", { card: cardSign(card) }),
  });
}

/** The places where the card may be dropped. */
export function targetsOf(card) {
  return withMovesOf(card, (moves) =>
    pilesOf(positionOf(session.game))
      .map((pile) => pile.place)
      .filter((place) => moves.some(({ to }) => samePlace(to, place) || standsFor(to, place))),
  );
}

/** Plays the card, and all that lies on it, to `place`; or has the service say why not. */
export function drop(card, place) {
  const to = place.suit ? { ...place, suit: card[1] } : place; // Any foundation means its own.
  return attempt(() => withMovesOf(card, (moves) => dropAmong(moves, card, to)));
}

function dropAmong(legalMoves, card, to) {
  const move = { ...lift(positionOf(session.game), card), to };
  if (samePlace(move.from, to)) return;

  const listed = legalMoves.find((legal) => samePlace(legal.to, to));
  if (listed) session.play(listed);
  else if (legalMoves.some((legal) => standsFor(legal.to, to))) session.play(move);
  else attempt(() => explain(move)); // Not awaited: the cards go back at once.
}

async function explain(move) {
  const { valid, detail } = await session.ask("verify", { moves: [move] });
  if (valid) session.play(move);
  else say({ topic: "refusal", title: t("drop.refused"), text: detail });
}
