// The API panel: shows the last request as a curl command, and its answer. The last call of each
// recently used route has a tab.

import { all, button, byId } from "../dom.js";
import { t } from "../language.js";
import { service } from "../service.js";
import { colouredJson, curlCommand } from "./formatting.js";

const ROUTES_KEPT = 5;

/** @typedef {{request: import("../api.js").Sent, reply: import("../api.js").Reply}} Exchange */
/** @type {Map<string, Exchange & {at: number}>} */
const latest = new Map();
let shown = "";

export function installApiPanel() {
  service.onExchange.push((request, reply) => {
    const route = request.url.pathname.match(/\/v1\/([a-z]+)/)?.[1] ?? "";
    latest.set(route, { request, reply, at: performance.now() });
    if (latest.size > ROUTES_KEPT) {
      const [[oldest]] = [...latest].sort(([, one], [, other]) => one.at - other.at);
      latest.delete(oldest);
    }
    // /v1/rules is fetched in the background, so it must not hide the player's last action.
    show(route === "rules" && latest.has(shown) ? shown : route);
  });
}

/** @param {string} chosen */
function show(chosen) {
  const { request, reply } = /** @type {Exchange} */ (latest.get(chosen));
  shown = chosen;
  const tabs = byId("exchange-routes");
  const focused = tabs.contains(document.activeElement);
  tabs.replaceChildren(
    ...[...latest.keys()].map((route) =>
      button(route, () => show(route), { class: "chip", "aria-pressed": route === chosen }),
    ),
  );
  if (focused) all('[aria-pressed="true"]', tabs)[0].focus();

  const time = t("exchange.time", { milliseconds: Math.round(reply.milliseconds) });
  byId("exchange-route").textContent = `${request.method} ${request.url.pathname}`;
  byId("exchange-status").textContent = reply.status
    ? `${reply.status} · ${time}`
    : t("exchange.none");
  byId("exchange-status").dataset.ok = String(reply.ok);
  byId("exchange-key").hidden = !request.headers?.Authorization;
  byId("curl").textContent = curlCommand(request);
  byId("answer").replaceChildren(...colouredJson(reply.answer ?? null));
}
