// Keyboard play. The table is a single Tab stop. The arrows move the focus, Enter acts as a tap,
// and Space picks cards up and puts them down.

import { announce } from "../dom.js";
import { cardName, t } from "../language.js";
import { placeOf } from "../move-queue.js";
import { drop, tap } from "../player-moves.js";
import { samePlace } from "../position.js";
import { session } from "../session.js";
import { skipPlayback } from "./playback.js";
import { table } from "./table.js";
import { hideTargets, showTargets } from "./targets.js";

/** @type {Record<string, () => unknown>} */
const KEYS = {
  ArrowLeft: () => moveSideways(-1),
  ArrowRight: () => moveSideways(1),
  ArrowUp: () => moveVertically(-1),
  ArrowDown: () => moveVertically(1),
  Enter: () => (picked ? putDown() : cursor.dataset.card && tap(cursor.dataset.card)),
  " ": () => (picked ? putDown() : pickUp()),
  Escape: putBack,
};

/** The card or empty slot that has the focus, or will get it on Tab. */
let cursor = table.card("AS");
let hasCursor = false;
/** The card that has been picked up with Space. @type {string | undefined} */
let picked;
/** Where that card was when it was picked up. @type {{gameId: string, from: Place}} */
let origin;

export function installKeyboard() {
  table.element.addEventListener("keydown", (event) => {
    if (!(event.key in KEYS) || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    skipPlayback();
    KEYS[event.key]();
  });
  table.element.addEventListener("focusin", ({ target }) =>
    setCursor(/** @type {HTMLElement} */ (target)),
  );
  table.element.addEventListener("pointerdown", putBack);
  table.afterDraw.push(keepCursorVisible);
  session.on("moves", followGame);
}

/** @param {Pile} pile */
const isColumn = (pile) => pile.place.type === "column";
/**
 * Returns the columns if `columns` is true, or else the cells and foundations.
 * @param {boolean} columns
 */
const rowOf = (columns) => table.piles.filter((pile) => isColumn(pile) === columns);

/** @param {HTMLElement} element */
function setCursor(element) {
  cursor.tabIndex = -1;
  hasCursor = true;
  cursor = element;
  cursor.tabIndex = 0;
}

/** Moves the cursor to the top of its pile if its card or slot has been hidden by another card. */
function keepCursorVisible() {
  const pile = hasCursor ? table.pileOf(cursor) : null;
  if (pile && cursor.getAttribute("aria-hidden") === "false") return;
  const focused = document.activeElement === cursor;
  setCursor(table.topOf(pile ?? rowOf(true)[0]));
  if (focused) cursor.focus({ preventScroll: true });
}

/** @param {number} direction */
function moveSideways(direction) {
  const pile = table.pileOf(cursor);
  const row = rowOf(isColumn(pile));
  table.topOf(row[(row.indexOf(pile) + direction + row.length) % row.length]).focus();
}

/**
 * Moves the focus up or down a column or, past its end, to the nearest pile in the other row.
 * @param {number} direction
 */
function moveVertically(direction) {
  const pile = table.pileOf(cursor);
  const neighbour = pile.cards[pile.cards.indexOf(cursor.dataset.card ?? "") + direction];
  if (isColumn(pile) && neighbour && !picked) return table.card(neighbour).focus();

  /** @param {Pile} other */
  const distanceTo = ({ place }) => Math.abs(table.layout.spot(place).x - table.spotOf(cursor).x);
  const [nearest] = rowOf(!isColumn(pile)).sort(
    (one, other) => distanceTo(one) - distanceTo(other),
  );
  table.topOf(nearest).focus();
}

function pickUp() {
  picked = cursor.dataset.card;
  if (!picked) return;
  origin = { gameId: session.game.id, from: placeOf(picked) };
  const { cards } = table.pileOf(cursor);
  table.mark("picked", cards.slice(cards.indexOf(picked)).map(table.card));
  showTargets(picked);
  announce(t("table.picked", { card: cardName(picked) }));
}

/** The card stays picked up while earlier, queued moves are played, unless it leaves its place. */
function followGame() {
  if (!picked) return;
  if (origin.gameId !== session.game.id || !samePlace(origin.from, placeOf(picked))) putBack();
  else showTargets(picked);
}

function putDown() {
  const card = picked;
  putBack();
  if (card) drop(card, table.pileOf(cursor).place);
}

function putBack() {
  picked = undefined;
  table.mark("picked", []);
  hideTargets();
}
