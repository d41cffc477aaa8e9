// A double click acts once. Its second half would hit whatever the first has uncovered: the next
// card, the hint that has just come, or the table behind a dialog.

const SAME_SPOT_PX = 10;
const DOUBLE_CLICK_MS = 500; // What most systems allow.

/** @type {MouseEvent | null} */
let first = null;

export function installDoubleClicks() {
  addEventListener("click", swallowSecondHalf, { capture: true });
}

/** @param {MouseEvent} one @param {MouseEvent} other */
export const distance = (one, other) =>
  Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);

/** @param {MouseEvent} event */
function swallowSecondHalf(event) {
  if (event.detail === 0) return; // A key, or a screen reader.
  const target = /** @type {Element} */ (event.target).closest(".card, button");
  if (target && !target.matches("[data-repeats]") && isSecondHalf(event, target)) {
    event.stopPropagation();
    event.preventDefault();
  } else {
    first = event;
  }
}

/** @param {MouseEvent} event @param {Element} target */
function isSecondHalf(event, target) {
  if (!first || distance(event, first) > SAME_SPOT_PX) return false;
  // Not every touch screen counts taps, so where a second one would make a move, the time decides.
  const soon = event.timeStamp - first.timeStamp < DOUBLE_CLICK_MS;
  return event.detail % 2 === 0 || (soon && target.matches(".card, #hint"));
}
