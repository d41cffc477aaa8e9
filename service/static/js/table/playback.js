// Animates the table towards the game's current position, one move at a time.

import { announce, prefersReducedMotion } from "../dom.js";
import { cardName, placeName, t } from "../language.js";
import { afterMoves } from "../position.js";
import { session } from "../session.js";
import { dealOut } from "./effects.js";
import { table } from "./table.js";

const PAUSE_MS = {
  afterDeal: 600,
  beforePlayersMove: 520,
  beforeAutoplay: 200,
  betweenFoundationMoves: 80,
};

/**
 * What the table shows now. During playback it is behind the game.
 * @type {{start: Position | null, moves: PlayedMove[]}}
 */
let shown = { start: null, moves: [] };
let timer = 0;
/** @type {(() => unknown)[]} */
let whenDone = [];

export function installPlayback() {
  session.on("moves", catchUp);
}

/**
 * Calls `callback` once the cards have stopped moving, unless the game changes first.
 * @param {() => unknown} callback
 */
export function afterPlayback(callback) {
  if (timer) whenDone.push(callback);
  else callback();
}

/** Ends the playback, and shows the current position at once. */
export function skipPlayback() {
  if (timer) showUpTo(session.game.moves.length);
}

/** Starts playing back the difference between what is shown and the game. */
function catchUp() {
  const { start, moves } = session.game;
  whenDone = [];
  if (start !== shown.start) {
    shown = { start, moves };
    table.redrawAtOnce(afterMoves(start, moves));
    dealOut();
    return continueIn(PAUSE_MS.afterDeal);
  }
  const firstDifference = shown.moves.findIndex((move, index) => move !== moves[index]);
  const common = firstDifference < 0 ? shown.moves.length : firstDifference;
  const onlyAutoplayFollows = firstDifference < 0 && moves[common]?.automatic;
  if (timer && onlyAutoplayFollows && !prefersReducedMotion()) return;

  announceMoves(moves.slice(common));
  // A rescue of a lost game first shows the position that it went back to.
  const backFirst = firstDifference >= 0 && moves.slice(common).some((move) => move.joined);
  const next = Math.min(backFirst ? common : common + 1, moves.length);
  showUpTo(prefersReducedMotion() ? moves.length : next);
}

/** @param {number} count */
function showUpTo(count) {
  const { start, moves } = session.game;
  shown = { start, moves: moves.slice(0, count) };
  table.draw(afterMoves(start, shown.moves));
  continueIn(count < moves.length ? pauseBetween(moves[count - 1], moves[count]) : 0);
}

/** @param {PlayedMove | undefined} last @param {PlayedMove} next */
function pauseBetween(last, next) {
  const bothGoHome = last?.to.type === "foundation" && next.to.type === "foundation";
  if (bothGoHome) return PAUSE_MS.betweenFoundationMoves;
  return next.automatic ? PAUSE_MS.beforeAutoplay : PAUSE_MS.beforePlayersMove;
}

/**
 * Shows the next move after `pause` milliseconds. A pause of 0 ends the playback.
 * @param {number} pause
 */
function continueIn(pause) {
  clearTimeout(timer);
  timer = pause > 0 && !prefersReducedMotion() ? setTimeout(showNext, pause) : 0;
  table.element.setAttribute("aria-busy", String(timer !== 0));
  if (!timer) for (const callback of whenDone.splice(0)) callback();
}

function showNext() {
  showUpTo(Math.min(shown.moves.length + 1, session.game.moves.length));
}

/** @param {BareMove[]} moves */
function announceMoves(moves) {
  const sentences = moves.map(({ cards, to }) =>
    t("table.moved", { card: cardName(cards[0]), place: placeName(to) }),
  );
  announce(sentences.join(". "));
}
