// The Share dialog: links to the deal and to the current position.

import { byId } from "../dom.js";
import { linkToPosition, linkToStart } from "../links.js";
import { session } from "../session.js";

export function openShare() {
  byId("start-link").textContent = linkToStart(session.game);
  byId("position-link").textContent = linkToPosition(session.game);
  byId("share-dialog").showModal();
}
