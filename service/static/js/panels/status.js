// The line above the table: which game this is, and how far it has gone.

import { byId } from "../dom.js";
import { movesMade } from "../game.js";
import { language, t } from "../language.js";
import { session } from "../session.js";

export function installStatus() {
  session.on("change", () => {
    const { game } = session;
    byId("game-name").textContent = nameOf(game);
    byId("game-details").textContent = detailsOf(game).filter(Boolean).join(" · ");
    byId("move-count").textContent = t("status.moves", { count: movesMade(game) });
  });
}

function nameOf({ date, deal }) {
  if (!date) return deal ? t("status.deal", { deal }) : t("status.board");
  const day = new Date(date).toLocaleDateString(language, {
    day: "numeric",
    month: "long",
    timeZone: "UTC",
  });
  return t("status.daily", { day });
}

function detailsOf({ difficulty, rules }) {
  const classic = rules.game === "freecell";
  return [
    difficulty && t(`difficulty.${difficulty}`),
    !classic && t(`game.${rules.game}`),
    rules.take_back && t("status.takeBack"),
  ];
}
