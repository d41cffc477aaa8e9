// The dialog for a new game. The service checks every field, and its refusal is shown in place.

import { ApiError } from "../api.js";
import { numberedDeal, pastedBoard, randomDeal } from "../deals.js";
import { byId } from "../dom.js";
import { restarted } from "../game.js";
import { errorText } from "../language.js";
import { session } from "../session.js";

const dialog = byId("new-dialog");
const form = byId("new-form");
const fields = form.elements;
let dealing = null;

const SOURCES = {
  solvable: (rules, signal) =>
    randomDeal({ ...rules, difficulty: fields.difficulty.value }, signal),
  any: (rules, signal) => randomDeal({ ...rules, solvable: false }, signal),
  number: (rules, signal) =>
    numberedDeal(fields.number.value.replace(/[\s,#№]/g, ""), rules, signal),
  board: (rules, signal) =>
    pastedBoard({ text: fields.board.value, layout: fields.layout.value || null }, rules, signal),
};

export function installNewDeal() {
  form.addEventListener("submit", submit);
  form.addEventListener("change", showChosenFields);
  fields.game.addEventListener("change", () => (fields.cells.value = ""));
  dialog.addEventListener("close", () => dealing?.abort());
  byId("restart").addEventListener("click", () => start(restarted(session.game)));
}

export function openNewDeal() {
  byId("restart").hidden = !session.game;
  showChosenFields();
  dialog.showModal();
}

function showChosenFields() {
  byId("new-error").textContent = "";
  for (const part of form.querySelectorAll("[data-source]")) {
    part.hidden = part.dataset.source !== fields.source.value;
  }
}

async function submit(event) {
  event.preventDefault();
  dealing?.abort();
  const { signal } = (dealing = new AbortController());
  const rules = {
    game: fields.game.value,
    cells: fields.cells.value ? Number(fields.cells.value) : null,
    take_back: fields.take_back.checked,
  };
  form.setAttribute("aria-busy", true);
  try {
    start(await SOURCES[fields.source.value](rules, signal));
  } catch (error) {
    if (error instanceof ApiError) byId("new-error").textContent = errorText(error);
    else if (!signal.aborted) throw error;
  } finally {
    if (dealing.signal === signal) form.removeAttribute("aria-busy");
  }
}

function start(game) {
  dialog.close();
  session.show(game);
}
