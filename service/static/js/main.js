// Puts the page together.

import { installLight } from "./coach/light.js";
import { installOutcome } from "./coach/outcome.js";
import { installVoice, sayNothing } from "./coach/voice.js";
import { installControls } from "./controls.js";
import { byId } from "./dom.js";
import { language, switchLanguage, translatePage } from "./language.js";
import { openGame } from "./opening.js";
import { installDaily } from "./panels/daily.js";
import { installDialogs } from "./panels/dialogs.js";
import { installExchanges } from "./panels/exchanges.js";
import { installKey } from "./panels/key.js";
import { installNewDeal } from "./panels/new-deal.js";
import { installStatus } from "./panels/status.js";
import { api, session } from "./session.js";
import { installKeyboard } from "./table/keyboard.js";
import { installPlayback } from "./table/playback.js";
import { installPointer } from "./table/pointer.js";
import { table } from "./table/table.js";

function applyLanguage() {
  api.language = language;
  translatePage();
  table.paintCards();
}

byId("language").addEventListener("click", () => {
  switchLanguage();
  applyLanguage();
  if (session.game)
    session.show(session.game); // Redraws all that was worded.
  else sayNothing();
});

applyLanguage();
installPlayback();
installPointer();
installKeyboard();
installVoice();
installOutcome();
installLight();
installControls();
installStatus();
installDialogs();
installNewDeal();
installDaily();
installExchanges();
installKey();
openGame();
