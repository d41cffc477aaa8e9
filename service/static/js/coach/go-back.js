import { t } from "../language.js";
import { session } from "../session.js";
import { suggest } from "./suggestion.js";

/**
 * Returns to an earlier position of the game, and points out what to play there instead.
 * @param {Game} earlier @param {Move | null} betterMove
 */
export function goBack(earlier, betterMove) {
  session.show(earlier);
  return session.onceInspected(() => {
    if (betterMove) suggest(betterMove, { note: t("lost.instead") });
  });
}
