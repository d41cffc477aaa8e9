// Brings the table up to date with the game, one move after another.

import { announce, prefersStillness } from "../dom.js";
import { cardName, placeName, t } from "../language.js";
import { afterMoves } from "../position.js";
import { session } from "../session.js";
import { dealOut } from "./effects.js";
import { table } from "./table.js";

const PAUSE_MS = { afterDeal: 600, beforePlayersMove: 520, beforeAutoplay: 200, homeward: 80 };

/** @type {{start: Position | null, moves: PlayedMove[]}} */
let shown = { start: null, moves: [] };
let timer = 0;
/** @type {(() => unknown)[]} */
let whenDone = [];

export function installPlayback() {
  session.on("moves", catchUp);
}

/**
 * Runs `callback` once the cards have stopped, unless the game moves on first.
 * @param {() => unknown} callback
 */
export function afterPlayback(callback) {
  if (timer) whenDone.push(callback);
  else callback();
}

/** The player will not wait: show the present position now. */
export function skipPlayback() {
  if (timer) showUpTo(session.game.moves.length);
}

function catchUp() {
  const { start, moves } = session.game;
  whenDone = [];
  if (start !== shown.start) {
    shown = { start, moves };
    table.redrawAtOnce(afterMoves(start, moves));
    dealOut();
    return continueIn(PAUSE_MS.afterDeal);
  }
  const parting = shown.moves.findIndex((move, index) => move !== moves[index]);
  const common = parting < 0 ? shown.moves.length : parting;
  const onlyAutoplayFollows = parting < 0 && moves[common]?.automatic;
  if (timer && onlyAutoplayFollows && !prefersStillness()) return;

  announceMoves(moves.slice(common));
  // A rescue from a lost game first shows where it has gone back to.
  const backFirst = parting >= 0 && moves.slice(common).some((move) => move.joined);
  const next = Math.min(backFirst ? common : common + 1, moves.length);
  showUpTo(prefersStillness() ? moves.length : next);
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
  if (last?.to.type === "foundation" && next.to.type === "foundation") return PAUSE_MS.homeward;
  return next.automatic ? PAUSE_MS.beforeAutoplay : PAUSE_MS.beforePlayersMove;
}

/** @param {number} pause */
function continueIn(pause) {
  clearTimeout(timer);
  timer = pause > 0 && !prefersStillness() ? setTimeout(showNext, pause) : 0;
  table.element.setAttribute("aria-busy", String(timer !== 0));
  if (!timer) for (const callback of whenDone.splice(0)) callback();
}

function showNext() {
  showUpTo(Math.min(shown.moves.length + 1, session.game.moves.length));
}

/** @param {BareMove[]} moves */
function announceMoves(moves) {
  const told = moves.map(({ cards, to }) =>
    t("table.moved", { card: cardName(cards[0]), place: placeName(to) }),
  );
  announce(told.join(". "));
}
