// The panel with the last request and its answer. The last call of each route stays at hand.

import { button, byId } from "../dom.js";
import { t } from "../language.js";
import { api } from "../session.js";
import { colouredJson, curlCommand } from "./printing.js";

const ROUTES_KEPT = 5;

const latest = new Map();

export function installExchanges() {
  api.onExchange = (request, reply) => {
    const route = request.url.pathname.match(/\/v1\/([a-z]+)/)[1];
    latest.set(route, { request, reply, at: performance.now() });
    if (latest.size > ROUTES_KEPT) {
      const [[oldest]] = [...latest].sort(([, one], [, other]) => one.at - other.at);
      latest.delete(oldest);
    }
    show(route);
  };
}

function show(chosen) {
  const { request, reply } = latest.get(chosen);
  const tabs = byId("exchange-routes");
  const focused = tabs.contains(document.activeElement);
  tabs.replaceChildren(
    ...[...latest.keys()].map((route) =>
      button(route, () => show(route), { class: "chip", "aria-pressed": route === chosen }),
    ),
  );
  if (focused) tabs.querySelector('[aria-pressed="true"]').focus();

  const time = t("exchange.time", { milliseconds: Math.round(reply.milliseconds) });
  byId("exchange-route").textContent = `${request.method} ${request.url.pathname}`;
  byId("exchange-status").textContent = reply.status
    ? `${reply.status} · ${time}`
    : t("exchange.none");
  byId("exchange-status").dataset.ok = reply.ok;
  byId("curl").textContent = curlCommand(request);
  byId("answer").replaceChildren(...colouredJson(reply.answer ?? null));
}
