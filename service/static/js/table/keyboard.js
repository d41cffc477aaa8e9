// The table is one stop for Tab. Arrows walk over it, Enter taps, and Space picks up and puts down.

import { announce } from "../dom.js";
import { cardName, t } from "../language.js";
import { drop, tap } from "../player.js";
import { session } from "../session.js";
import { skipPlayback } from "./playback.js";
import { table } from "./table.js";
import { hideTargets, showTargets } from "./targets.js";

/** @type {Record<string, () => unknown>} */
const KEYS = {
  ArrowLeft: () => stepAcross(-1),
  ArrowRight: () => stepAcross(1),
  ArrowUp: () => stepAlong(-1),
  ArrowDown: () => stepAlong(1),
  Enter: () => (picked ? putDown() : cursor.dataset.card && tap(cursor.dataset.card)),
  " ": () => (picked ? putDown() : pickUp()),
  Escape: putBack,
};

let cursor = table.card("AS");
let isPlaced = false;
/** @type {string | undefined} */
let picked;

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
  table.afterDraw.push(keepCursorInSight);
  session.on("change", putBack);
}

/** @param {Pile} pile */
const isColumn = (pile) => pile.place.type === "column";
/** @param {boolean} columns */
const rowOf = (columns) => table.piles.filter((pile) => isColumn(pile) === columns);

/** @param {HTMLElement} element */
function setCursor(element) {
  cursor.tabIndex = -1;
  isPlaced = true;
  cursor = element;
  cursor.tabIndex = 0;
}

/** A card may get buried on its foundation, and a slot covered. */
function keepCursorInSight() {
  const pile = isPlaced ? table.pileOf(cursor) : null;
  if (pile && cursor.getAttribute("aria-hidden") === "false") return;
  const focused = document.activeElement === cursor;
  setCursor(table.topOf(pile ?? rowOf(true)[0]));
  if (focused) cursor.focus({ preventScroll: true });
}

/** @param {number} direction */
function stepAcross(direction) {
  const pile = table.pileOf(cursor);
  const row = rowOf(isColumn(pile));
  table.topOf(row[(row.indexOf(pile) + direction + row.length) % row.length]).focus();
}

/** Along a column, and past its end to the nearest pile of the other row. @param {number} direction */
function stepAlong(direction) {
  const pile = table.pileOf(cursor);
  const neighbour = pile.cards[pile.cards.indexOf(cursor.dataset.card ?? "") + direction];
  if (isColumn(pile) && neighbour && !picked) return table.card(neighbour).focus();

  /** @param {Pile} other */
  const away = ({ place }) => Math.abs(table.layout.spot(place).x - table.spotOf(cursor).x);
  const [nearest] = rowOf(!isColumn(pile)).sort((one, other) => away(one) - away(other));
  table.topOf(nearest).focus();
}

function pickUp() {
  picked = cursor.dataset.card;
  if (!picked) return;
  const { cards } = table.pileOf(cursor);
  table.mark("picked", cards.slice(cards.indexOf(picked)).map(table.card));
  showTargets(picked);
  announce(t("table.picked", { card: cardName(picked) }));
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
