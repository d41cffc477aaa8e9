// Puts the page together.

import { installLight } from "./coach/light.js";
import { installOutcome } from "./coach/outcome.js";
import { installSolution } from "./coach/solution.js";
import { installVoice, sayNothing } from "./coach/voice.js";
import { installControls } from "./controls.js";
import { installClock } from "./daily/clock.js";
import { installDaily } from "./daily/daily.js";
import { byId } from "./dom.js";
import { installDoubleClicks } from "./double-clicks.js";
import { language, switchLanguage, translatePage } from "./language.js";
import { openGame } from "./opening.js";
import { installDialogs } from "./panels/dialogs.js";
import { installExchanges } from "./panels/exchanges.js";
import { installGames } from "./panels/games.js";
import { installKey } from "./panels/key.js";
import { installNewDeal } from "./panels/new-deal.js";
import { drawNotices } from "./panels/notices.js";
import { installStatus } from "./panels/status.js";
import { api } from "./service.js";
import { session } from "./session.js";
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
  // Showing the game again redraws all that was worded.
  if (session.game) session.show(session.game);
  else sayNothing();
});

applyLanguage();
installKey();
installDoubleClicks();
installPlayback();
installPointer();
installKeyboard();
installVoice();
installOutcome();
installSolution();
installLight();
installControls();
installStatus();
installDialogs();
installNewDeal();
installGames();
installClock();
installDaily();
installExchanges();
openGame();
