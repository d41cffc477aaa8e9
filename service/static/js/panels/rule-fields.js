// The rule fields of the "New deal" form, built from the options that /v1/rules lists. The game is
// always shown. Its options are folded away, under a summary of those that were changed.

import { byId, html } from "../dom.js";
import { t } from "../language.js";
import { changedOptions } from "../rule-options.js";

const formValues = () => Object.fromEntries(new FormData(byId("new-form")));

/**
 * @param {Schemas["GameOptions"][]} games
 * @param {Record<string, unknown>} rules The values to select, where the game allows them.
 */
export function drawRuleFields(games, rules) {
  const chosen = games.find(({ game }) => game === rules.game) ?? games[0];
  const choices = games.map(({ game, title }) => ({ value: game, title }));
  const gameField = field({ name: "game", title: t("new.game"), usual: chosen.game, choices });
  byId("game-field").replaceChildren(gameField);
  byId("rule-fields").replaceChildren(
    ...chosen.options.map((option) => field(option, rules[option.name])),
  );

  const summarize = () => {
    byId("changed-rules").textContent = changedOptions(chosen, formValues()).join(" · ");
  };
  summarize();
  byId("rule-fields").onchange = summarize;

  gameField.addEventListener("change", () => {
    const values = formValues();
    // Keep only the options that the player changed. The others take the new game's defaults.
    const kept = chosen.options.filter(({ name, usual }) => values[name] !== String(usual));
    const names = ["game", ...kept.map(({ name }) => name)];
    drawRuleFields(games, Object.fromEntries(names.map((name) => [name, values[name]])));
    byId("game-field").querySelector("select")?.focus();
  });
}

/** @param {Schemas["Option"]} option @param {unknown} [wanted] */
function field({ name, title, usual, choices }, wanted) {
  const selected = choices.find(({ value }) => String(value) === String(wanted))?.value ?? usual;
  const items = choices.map(({ value, title: text }) =>
    html("option", { value, ...(value === selected && { selected: "" }) }, text),
  );
  return html(
    "label",
    { class: "field" },
    html("span", {}, title),
    html("select", { name }, ...items),
  );
}
