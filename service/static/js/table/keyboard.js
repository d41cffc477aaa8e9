// The table is one stop for Tab. Arrows walk over it, Enter taps, and Space picks up and puts down.

import { announce } from "../dom.js";
import { cardName, t } from "../language.js";
import { drop, tap } from "../player.js";
import { session } from "../session.js";
import { skipPlayback } from "./playback.js";
import { table } from "./table.js";
import { hideTargets, showTargets } from "./targets.js";

const KEYS = {
  ArrowLeft: () => stepAcross(-1),
  ArrowRight: () => stepAcross(1),
  ArrowUp: () => stepAlong(-1),
  ArrowDown: () => stepAlong(1),
  Enter: () => (picked ? putDown() : cursor.dataset.card && tap(cursor.dataset.card)),
  " ": () => (picked ? putDown() : pickUp()),
  Escape: putBack,
};

let cursor = null;
let picked = null;

export function installKeyboard() {
  table.element.addEventListener("keydown", (event) => {
    if (!(event.key in KEYS) || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    skipPlayback();
    KEYS[event.key]();
  });
  table.element.addEventListener("focusin", ({ target }) => setCursor(target));
  table.element.addEventListener("pointerdown", putBack);
  table.afterDraw.push(keepCursorInSight);
  session.on("change", putBack);
}

const isColumn = (pile) => pile.place.type === "column";
const rowOf = (columns) => table.piles.filter((pile) => isColumn(pile) === columns);

function setCursor(element) {
  if (cursor) cursor.tabIndex = -1;
  cursor = element;
  cursor.tabIndex = 0;
}

/** A card may get buried on its foundation, and a slot covered. */
function keepCursorInSight() {
  const pile = cursor && table.pileOf(cursor);
  if (pile && cursor.getAttribute("aria-hidden") === "false") return;
  const focused = document.activeElement === cursor;
  setCursor(table.topOf(pile ?? rowOf(true)[0]));
  if (focused) cursor.focus({ preventScroll: true });
}

function stepAcross(direction) {
  const pile = table.pileOf(cursor);
  const row = rowOf(isColumn(pile));
  table.topOf(row.at((row.indexOf(pile) + direction) % row.length)).focus();
}

/** Along a column, and past its end to the nearest pile of the other row. */
function stepAlong(direction) {
  const pile = table.pileOf(cursor);
  const neighbour = pile.cards[pile.cards.indexOf(cursor.dataset.card) + direction];
  if (isColumn(pile) && neighbour && !picked) return table.card(neighbour).focus();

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
  drop(card, table.pileOf(cursor).place);
}

function putBack() {
  picked = null;
  table.mark("picked", []);
  hideTargets();
}
