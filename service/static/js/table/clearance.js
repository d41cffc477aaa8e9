// Keeps the cards clear of the coach panel. On a portrait screen, a long message or a notice makes
// that panel grow upwards over the table.

import { all } from "../dom.js";
import { table } from "./table.js";

const parts = all(".coach > *");

export function installClearance() {
  const observer = new ResizeObserver(makeRoom);
  for (const element of [...parts, table.element]) observer.observe(element);
}

function makeRoom() {
  const { right, bottom } = table.element.getBoundingClientRect();
  const overlaps = parts
    .map((part) => part.getBoundingClientRect())
    .filter((box) => box.height > 0 && box.left < right)
    .map((box) => Math.ceil(bottom - box.top));
  const covered = Math.max(0, ...overlaps);
  if (covered === table.coveredHeight) return;
  table.coveredHeight = covered;
  table.redrawUnlessFanned();
}
