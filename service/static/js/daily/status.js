// Asks the service about a daily deal whenever the player opens it or comes back to it, because the
// saved copy may be out of date. Tells the player at once if a win would no longer count.

import { ApiError } from "../api.js";
import { dayName, t } from "../language.js";
import { dismiss, notify } from "../panels/notices.js";
import { api } from "../service.js";
import { session } from "../session.js";
import { openDaily, renewReceipt } from "./daily.js";
import { dayOf, dayStatus, hasWon, isReplaced, whyUncounted } from "./record.js";

const CHECK_MS = 1000;

/** The id of the game that was last asked about. */
let asked = "";
/** The day and the cause that were last announced, so that a dismissed notice stays away. */
let announced = "";

export function installDayStatus() {
  session.on("inspected", () => asked === session.game.id || ask());
  session.on("change", announce);
  document.addEventListener("visibilitychange", () => !document.hidden && session.game && ask());
  setInterval(announce, CHECK_MS); // The day may close while it is on screen.
}

async function ask() {
  const { game } = session;
  asked = game.id;
  if (!game.date) return;
  try {
    /** @type {Schemas["Daily"]} */
    const { id, closes_at } = await api.get(`daily/${game.date}`, { track: game.track });
    dayStatus.set(dayOf(game), { closesAt: Date.parse(closes_at), isReplaced: id !== game.dealId });
    announce();
    if (!isReplaced(game)) await renewReceipt(dayOf(game));
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    if (["daily_not_found", "track_not_found"].includes(error.code))
      dayStatus.set(dayOf(game), { closesAt: 0, isReplaced: false });
    else asked = ""; // Ask again after the next move.
  }
}

function announce() {
  const { game } = session;
  const cause = game?.date && !hasWon(dayOf(game)) && whyUncounted(game);
  const news = cause ? `${dayOf(game)} ${cause}` : "";
  if (news === announced) return;
  announced = news;
  if (!cause) return dismiss("day");
  const text = () => t(`notice.${cause}`, { day: dayName(`${game.date}`) });
  notify("day", text, { label: "notice.today", run: openDaily });
}
