// Asks the server first, and the offline coach if the server fails or is too slow.

import { invalidArgument, linkAbort } from "../../service/static/js/api.js";
import { readCallOptions } from "./arguments.js";
import { isSameAdvice, OfflineLines } from "./offline-lines.js";

/**
 * @import { Client, Language } from "../types/index.js"
 * @import { Reply } from "../../service/static/js/api.js"
 */

const DEFAULT_AFTER_MS = 2000;
/** `setTimeout` fires at once for any longer delay. */
const MAX_TIMER_MS = 2 ** 31 - 1;

/** The methods that the offline coach has too, and how many arguments precede their options. */
const OFFLINE_METHODS = { deal: 2, randomDeal: 1, solve: 1, hint: 1, rescue: 1, verify: 1 };
/** The methods whose answer is the start of a winning line. */
const ADVICE_METHODS = ["solve", "hint", "rescue"];

/** Clients that share a fallback share its lines. @type {WeakMap<object, OfflineLines>} */
const linesByFallback = new WeakMap();

/**
 * @param {Client} client @param {any} fallback The offline coach, or a promise of it.
 * @param {{lang?: Language, afterMs?: number}} options
 */
export function withFallback(client, fallback, { lang, afterMs }) {
  if (!fallback.then) checkCoach(fallback);
  const waitMs = readWait(afterMs ?? DEFAULT_AFTER_MS);
  const loading = Promise.resolve(fallback).then(checkCoach);
  loading.catch(() => {}); // A failure to load is reported by the first call that needs the coach.
  const lines = linesByFallback.get(fallback) ?? new OfflineLines();
  linesByFallback.set(fallback, lines);

  /** @param {string} name @param {any[]} args @param {AbortSignal} [signal] */
  async function askOffline(name, [first, ...rest], signal) {
    const isBody = name !== "deal" && typeof first === "object" && first && !Array.isArray(first);
    const translated = isBody && lang ? { ...first, lang: first.lang ?? lang } : first;
    const answer = await (await loading)[name](translated, ...rest, { signal });
    if (ADVICE_METHODS.includes(name)) lines.record(answer);
    return { ...answer, answered_by: "offline" };
  }

  /**
   * For a position on the offline coach's line, returns that coach's answer if it differs from the
   * server's. Even a shorter line from the server is ignored: the offline coach could not continue
   * it after the next failure, and might lead back here.
   * @param {string} name @param {any} body @param {any} served @param {AbortSignal} [signal]
   */
  async function continueOfflineLine(name, body, served, signal) {
    // If the body has the game as text, use the server's reading of it.
    const { position, rules, foundations_inferred, warnings } = served;
    const game = { ...body, deal: null, history: null, earlier: undefined, position, rules };
    const answer = await askOffline(name, [body], signal)
      .catch(() => askOffline(name, [game], signal))
      .catch(() => signal?.throwIfAborted());
    if (answer?.verdict !== "solvable" || isSameAdvice(answer, served)) return null;
    return { ...answer, foundations_inferred, warnings };
  }

  const methods = Object.entries(OFFLINE_METHODS).map(([name, count]) => {
    /** @param {any[]} given */
    const method = async (...given) => {
      const args = Array.from({ length: count }, (_, index) => given[index]);
      const { signal } = readCallOptions(given[count]);
      const online = /** @type {any} */ (client)[name].bind(null, ...args);
      const served = await askServer(online, waitMs, signal);
      if (!served) return askOffline(name, args, signal);

      const isOnOfflineLine = ADVICE_METHODS.includes(name) && lines.includes(served);
      const continued =
        isOnOfflineLine && (await continueOfflineLine(name, args[0], served, signal));
      return continued || { ...served, answered_by: "server" };
    };
    return [name, method];
  });
  return { ...client, ...Object.fromEntries(methods) };
}

/** @param {any} coach */
function checkCoach(coach) {
  if (coach?.hint) return coach;
  throw invalidArgument("fallback", "the result of offline()");
}

/** @param {unknown} afterMs */
function readWait(afterMs) {
  if (typeof afterMs === "number" && afterMs >= 0) return Math.min(afterMs, MAX_TIMER_MS);
  throw invalidArgument("fallbackAfterMs", "a number, 0 or more");
}

/**
 * Resolves to the server's answer, or to null if the server fails or takes longer than `waitMs`.
 * After any 4xx it never resolves to null, so that a rescue that the server has refused is not
 * given for free offline.
 * @param {(options: object) => Promise<object>} ask @param {number} waitMs
 * @param {AbortSignal} [signal] @returns {Promise<any>}
 */
async function askServer(ask, waitMs, signal) {
  const givingUp = new AbortController();
  const timer = setTimeout(() => givingUp.abort(), waitMs);
  const unlink = linkAbort(givingUp, signal);
  let refused = false;

  /** @param {Reply} reply */
  function onReply({ ok, status, answer }) {
    const outcome = answer?.error?.status ?? status; // A failed job has its status in the body.
    refused ||= outcome >= 400 && outcome < 500;
    if (refused) clearTimeout(timer);
    else if (!ok || outcome >= 500) givingUp.abort(); // Do not make the player wait for retries.
  }

  try {
    return await ask({ signal: givingUp.signal, onReply });
  } catch (error) {
    if (signal?.aborted || refused || !givingUp.signal.aborted) throw error;
    return null;
  } finally {
    clearTimeout(timer);
    unlink();
  }
}
