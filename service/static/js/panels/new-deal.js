// The dialog for a new game. The service checks every field, and its refusal is shown in place.

import { ApiError } from "../api.js";
import { fetchGames, readRules } from "../choices.js";
import { numberedDeal, pastedBoard, preferredRules, randomDeal } from "../deals.js";
import { all, byId } from "../dom.js";
import { restarted } from "../game.js";
import { linkedGame, namesGame } from "../links.js";
import { inPlayersWords } from "../problems.js";
import { session } from "../session.js";
import { drawRuleFields } from "./rule-fields.js";

const dialog = byId("new-dialog");
const form = byId("new-form");
/** @type {AbortController | null} */
let dealing = null;

/** @param {string} name */
const typed = (name) => String(new FormData(form).get(name));

/** @type {Record<string, (rules: object, signal: AbortSignal) => Promise<Game>>} */
const SOURCES = {
  solvable: (rules, signal) => randomDeal({ ...rules, difficulty: typed("difficulty") }, signal),
  any: (rules, signal) => randomDeal({ ...rules, solvable: false }, signal),
  number: (rules, signal) => numberedDeal(typed("number").replace(/[\s,#№]/g, ""), rules, signal),
  board(rules, signal) {
    const position = typed("board");
    if (namesGame(position)) return linkedGame(position, signal);
    return pastedBoard({ position, layout: typed("layout") || undefined }, rules, signal);
  },
};

export function installNewDeal() {
  form.addEventListener("submit", submit);
  form.addEventListener("input", () => {
    stopDealing();
    showChosenFields();
  });
  dialog.addEventListener("close", stopDealing);
  byId("restart").addEventListener("click", () => start(restarted(session.game)));
}

/** It offers the rules of the game on screen, unless those are the daily deal's. */
export async function openNewDeal() {
  const { game } = session;
  byId("restart").hidden = !game;
  showChosenFields();
  dialog.showModal();
  try {
    drawRuleFields(await fetchGames(), game && !game.date ? game.rules : preferredRules());
  } catch (error) {
    showRefusal(error);
  }
}

function showChosenFields() {
  byId("new-error").textContent = "";
  for (const part of all("[data-source]", form)) {
    part.hidden = part.dataset.source !== typed("source");
  }
  const isLink = typed("source") === "board" && namesGame(typed("board"));
  byId("rule-fields").hidden = isLink; // It brings its own.
  byId("layout-field").hidden ||= isLink;
}

/** @param {SubmitEvent} event */
async function submit(event) {
  event.preventDefault();
  if (dealing) return;
  dealing = new AbortController();
  const { signal } = dealing;
  form.setAttribute("aria-busy", "true");
  try {
    const rules = readRules(await fetchGames(), new FormData(form));
    start(await SOURCES[typed("source")](rules, signal));
  } catch (error) {
    if (!signal.aborted) showRefusal(error);
  } finally {
    if (!signal.aborted) stopDealing();
  }
}

function stopDealing() {
  dealing?.abort();
  dealing = null;
  form.removeAttribute("aria-busy");
}

/** @param {unknown} error */
function showRefusal(error) {
  if (!(error instanceof ApiError)) throw error;
  byId("new-error").textContent = inPlayersWords(error.problem);
}

/** @param {Game} game */
function start(game) {
  dialog.close();
  session.show(game);
}
