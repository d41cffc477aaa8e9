// The page's one client, and whether the service is answering.

import { Api, ApiError } from "./api.js";

/** A search becomes a job after this long, so a longer silence is trouble and not hard thinking. */
export const WAIT_SECONDS = 2;
const SILENCE_MS = 6000;
const PROBE_MS = 2000;

export const api = new Api(document.baseURI);
api.jobWaitSeconds = WAIT_SECONDS;
api.timeoutMs = SILENCE_MS;
api.retryWithinMs = 1000;

export const service = {
  isDown: false,
  /** @type {Api["onExchange"][]} */
  onExchange: [],
  /** @type {(() => unknown)[]} */
  whenBack: [],
};

let timer = 0;

/** @type {Api["onExchange"]} */
api.onExchange = (request, reply) => {
  const wasDown = service.isDown;
  service.isDown = !reply.ok && (reply.answer?.code ?? "api_unavailable") === "api_unavailable";
  clearTimeout(timer);
  if (service.isDown) timer = setTimeout(() => api.get("rules").catch(() => {}), PROBE_MS);
  for (const listener of service.onExchange) listener(request, reply);
  if (wasDown && !service.isDown) for (const listener of service.whenBack) listener();
};

/** Whether the same request may succeed later. @param {unknown} error */
export function willPass(error) {
  if (!(error instanceof ApiError)) return false;
  const { status = 0 } = error.problem;
  return error.code === "no_answer" || status === 429 || status >= 500;
}
