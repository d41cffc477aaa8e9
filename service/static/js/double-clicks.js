// Makes a double click act only once. Otherwise the second click would hit whatever the first one
// revealed: the next card, the hint that has just arrived, or the table behind a dialog.

const SAME_SPOT_PX = 10;
const DOUBLE_CLICK_MS = 500; // The default on most systems.

/** @type {MouseEvent | null} */
let firstClick = null;

export function installDoubleClicks() {
  addEventListener("click", ignoreSecondClick, { capture: true });
}

/** @param {MouseEvent} one @param {MouseEvent} other */
export const distance = (one, other) =>
  Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);

/** @param {MouseEvent} event */
function ignoreSecondClick(event) {
  if (event.detail === 0) return; // The click came from a key or a screen reader.
  const target = /** @type {Element} */ (event.target).closest(".card, button");
  if (target && !target.matches("[data-repeats]") && isSecondClick(event, target)) {
    event.stopPropagation();
    event.preventDefault();
  } else {
    firstClick = event;
  }
}

/** @param {MouseEvent} event @param {Element} target */
function isSecondClick(event, target) {
  if (!firstClick || distance(event, firstClick) > SAME_SPOT_PX) return false;
  // Some touch screens report every tap as a first click. So where a second click would play a
  // move, also go by the time between the clicks.
  const soon = event.timeStamp - firstClick.timeStamp < DOUBLE_CLICK_MS;
  return event.detail % 2 === 0 || (soon && target.matches(".card, #hint"));
}
