// The entry point: it installs each part of the page, then opens a game.

import { installGoal } from "./coach/goal.js";
import { installLiveVerdict } from "./coach/live-verdict.js";
import { installLostGame } from "./coach/lost-game.js";
import { installMessageBox, showIdleMessage } from "./coach/message.js";
import { installOutcome } from "./coach/outcome.js";
import { installSolution } from "./coach/solution.js";
import { installControls } from "./controls.js";
import { installClock } from "./daily/clock.js";
import { installDaily } from "./daily/daily.js";
import { installDayStatus } from "./daily/status.js";
import { byId } from "./dom.js";
import { installDoubleClicks } from "./double-clicks.js";
import { language, switchLanguage, translatePage } from "./language.js";
import { installApiPanel } from "./panels/api-panel.js";
import { installDialogs } from "./panels/dialogs.js";
import { installGames } from "./panels/games.js";
import { installKey } from "./panels/key.js";
import { installNewDeal } from "./panels/new-deal.js";
import { drawNotices } from "./panels/notices.js";
import { installStatus } from "./panels/status.js";
import { api } from "./service.js";
import { session } from "./session.js";
import { openGame } from "./startup.js";
import { installClearance } from "./table/clearance.js";
import { installKeyboard } from "./table/keyboard.js";
import { installPlayback } from "./table/playback.js";
import { installPointer } from "./table/pointer.js";
import { table } from "./table/table.js";

function applyLanguage() {
  api.language = language;
  translatePage();
  table.paintCards();
  drawNotices();
}

byId("language").addEventListener("click", () => {
  switchLanguage();
  applyLanguage();
  // Showing the game again redraws all of its text in the new language.
  if (session.game) session.show(session.game);
  else showIdleMessage();
});

applyLanguage();
installKey();
installDoubleClicks();
installPlayback();
installClearance();
installPointer();
installKeyboard();
installMessageBox();
installGoal();
installLostGame();
installOutcome();
installSolution();
installLiveVerdict();
installControls();
installStatus();
installDialogs();
installNewDeal();
installGames();
installClock();
installDayStatus();
installDaily();
installApiPanel();
openGame();
