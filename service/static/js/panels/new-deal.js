// The "New deal" dialog. The service validates every field, and its error is shown in the form.

import { ApiError } from "../api.js";
import { numberedDeal, preferredRules, randomDeal } from "../deals.js";
import { all, button, byId } from "../dom.js";
import { restarted } from "../game.js";
import { t } from "../language.js";
import { hasOwnRules, pastedGame } from "../pasted-text.js";
import { explainProblem } from "../problems.js";
import { fetchGames, readRules } from "../rule-options.js";
import { service } from "../service.js";
import { session } from "../session.js";
import { drawRuleFields } from "./rule-fields.js";

const dialog = byId("new-dialog");
const form = byId("new-form");
/** Set while a deal is being fetched. @type {AbortController | null} */
let dealing = null;

/** @param {string} name */
const fieldValue = (name) => String(new FormData(form).get(name));

/** @type {Record<string, (rules: object, signal: AbortSignal, layout?: string) => Promise<Game>>} */
const SOURCES = {
  solvable: (rules, signal) =>
    randomDeal({ ...rules, difficulty: fieldValue("difficulty") }, signal),
  any: (rules, signal) => randomDeal({ ...rules, solvable: false }, signal),
  number: (rules, signal) =>
    numberedDeal(fieldValue("number").replace(/[\s,#№]/g, ""), rules, signal),
  board: (rules, signal, layout) =>
    pastedGame({ position: fieldValue("board"), layout }, rules, signal),
};

/** The values of `layout` that settle each kind of ambiguous board. @type {Record<string, string[]>} */
const LAYOUTS = { rows_or_columns: ["rows", "columns"], gaps_lost: ["rows"] };
let lacksRuleFields = false;

export function installNewDeal() {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    submit();
  });
  service.onRecovery.push(() => dialog.open && lacksRuleFields && openNewDeal());
  form.addEventListener("input", () => {
    stopDealing();
    showChosenFields();
  });
  dialog.addEventListener("close", stopDealing);
  byId("restart").addEventListener("click", () => start(restarted(session.game)));
}

/** Opens the dialog with the current game's rules selected, unless that game is the daily deal. */
export async function openNewDeal() {
  const { game } = session;
  byId("restart").hidden = !game;
  byId("more-rules").removeAttribute("open");
  showChosenFields();
  dialog.showModal();
  lacksRuleFields = false;
  try {
    drawRuleFields(await fetchGames(), game && !game.date ? game.rules : preferredRules());
  } catch (error) {
    lacksRuleFields = true;
    showFormError(error);
  }
}

function showChosenFields() {
  byId("new-error").textContent = "";
  byId("layouts").replaceChildren();
  for (const part of all("[data-source]", form)) {
    part.hidden = part.dataset.source !== fieldValue("source");
  }
  const rulesArePasted = fieldValue("source") === "board" && hasOwnRules(fieldValue("board"));
  // The game is only disabled, so that the fields below it do not move.
  byId("game-field").toggleAttribute("disabled", rulesArePasted);
  byId("more-rules").hidden = rulesArePasted;
}

/** @param {string} [layout] How the player has chosen to read a pasted board. */
async function submit(layout) {
  if (dealing) return;
  dealing = new AbortController();
  const { signal } = dealing;
  form.setAttribute("aria-busy", "true");
  try {
    const rules = readRules(await fetchGames(), new FormData(form));
    start(await SOURCES[fieldValue("source")](rules, signal, layout));
  } catch (error) {
    if (!signal.aborted) showFormError(error, layout);
  } finally {
    if (!signal.aborted) stopDealing();
  }
}

function stopDealing() {
  dealing?.abort();
  dealing = null;
  form.removeAttribute("aria-busy");
}

/** @param {unknown} error @param {string} [tried] The layout that was sent. */
function showFormError(error, tried) {
  if (!(error instanceof ApiError)) throw error;
  byId("new-error").textContent = explainProblem(error.problem);
  const layouts = (LAYOUTS[error.code] ?? []).filter((layout) => layout !== tried);
  byId("layouts").replaceChildren(
    ...layouts.map((layout) => button(t(`layout.${layout}`), () => submit(layout))),
  );
}

/** @param {Game} game */
function start(game) {
  dialog.close();
  session.show(game);
}
