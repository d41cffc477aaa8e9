// The Share dialog: links to the deal and to the current position.

import { dayOf, hasWon, isReplaced } from "../daily/record.js";
import { byId } from "../dom.js";
import { t } from "../language.js";
import { linkToPosition, linkToStart } from "../links.js";
import { session } from "../session.js";

export function openShare() {
  const { game } = session;
  // Help that is taken in a copy of the position would not mark the daily result as assisted.
  byId("position-field").hidden = Boolean(game.date) && !hasWon(dayOf(game));
  byId("start-label").textContent = t(
    game.date && !isReplaced(game) ? "share.daily" : "share.start",
  );
  byId("start-link").textContent = linkToStart(game);
  byId("position-link").textContent = linkToPosition(game);
  byId("share-dialog").showModal();
}
