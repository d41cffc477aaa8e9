import { t } from "../language.js";
import { session } from "../session.js";
import { suggest } from "./suggestion.js";

/**
 * Returns to an earlier position of the game, and suggests a better move there.
 * @param {Game} earlier @param {Move | null} betterMove
 */
export function goBack(earlier, betterMove) {
  session.show(earlier);
  return session.onceInspected(() => {
    if (betterMove) suggest(betterMove, { note: t("lost.instead") });
  });
}
