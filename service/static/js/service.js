// The page's API client, and whether the service is currently reachable.

import { Api, ApiError } from "./api.js";

/**
 * How long the service may hold a request before it answers 202 with a job. It is well below the
 * timeout, so a timeout means that the server is down, and never that a search is hard.
 */
export const WAIT_SECONDS = 2;
const TIMEOUT_MS = 6000;
/** How often to check whether a service that is down has come back. */
const PROBE_MS = 2000;

export const api = new Api(document.baseURI);
api.jobWaitSeconds = WAIT_SECONDS;
api.timeoutMs = TIMEOUT_MS;
api.retryWithinMs = 1000;

export const service = {
  isDown: false,
  /** Called with every request and its reply. @type {Api["onExchange"][]} */
  onExchange: [],
  /**
   * Called when the service answers again after being down, or accepts a key after refusing one.
   * @type {(() => unknown)[]}
   */
  onRecovery: [],
};

let probeTimer = 0;
let lacksKey = false;

/** @type {Api["onExchange"]} */
api.onExchange = (request, reply) => {
  const wasDown = service.isDown;
  service.isDown = !reply.ok && (reply.answer?.code ?? "api_unavailable") === "api_unavailable";
  clearTimeout(probeTimer);
  if (service.isDown) probeTimer = setTimeout(() => api.get("rules").catch(() => {}), PROBE_MS);
  for (const listener of service.onExchange) listener(request, reply);

  const keyArrived = lacksKey && reply.ok;
  lacksKey = reply.status === 401 || (lacksKey && !reply.ok);
  if (keyArrived || (wasDown && !service.isDown)) {
    for (const listener of service.onRecovery) listener();
  }
};

/**
 * Whether the error is temporary, so that the same request may succeed later.
 * @param {unknown} error
 */
export function isTemporary(error) {
  if (!(error instanceof ApiError)) return false;
  const { status = 0 } = error.problem;
  return error.code === "no_answer" || status === 429 || status >= 500;
}

/** How long to wait before a request is sent again after this error. @param {unknown} error */
export const retryPause = (error) =>
  Math.max(PROBE_MS, error instanceof ApiError ? error.retryAfterMs : 0);
