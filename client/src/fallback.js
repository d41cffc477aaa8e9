// Asks the server, and the offline coach only if the server fails or is too slow.

/**
 * @import { Client, Language, OfflineCoach } from "../types/index.js"
 * @import { Reply } from "../../service/static/js/api.js"
 */

const PATIENCE_MS = 2000;

/** How many arguments come before the options. */
const SHARED = { deal: 2, solve: 1, hint: 1, rescue: 1, verify: 1 };

/**
 * @param {Client} client @param {OfflineCoach | Promise<OfflineCoach>} fallback
 * @param {{lang?: Language, afterMs?: number}} options
 */
export function withFallback(client, fallback, { lang, afterMs = PATIENCE_MS }) {
  const loading = Promise.resolve(fallback);
  loading.catch(() => {}); // It matters only to a call that needs it.

  const methods = Object.entries(SHARED).map(([name, count]) => {
    /** @param {any[]} given */
    const method = async (...given) => {
      const fields = Array.from({ length: count }, (_, index) => given[index]);
      const signal = given[count]?.signal;
      const online = /** @type {any} */ (client)[name].bind(null, ...fields);
      const answer = await askInTime(online, afterMs, signal);
      if (answer) return { ...answer, answered_by: "server" };

      if (lang && count === 1) fields[0] = { ...fields[0], lang: fields[0]?.lang ?? lang };
      const coach = /** @type {any} */ (await loading);
      return { ...(await coach[name](...fields, { signal })), answered_by: "offline" };
    };
    return [name, method];
  });
  return { ...client, ...Object.fromEntries(methods) };
}

/**
 * Null if the server has failed. Once it has refused, with any 4xx, only its own word counts: a
 * rescue that it will not give must not come for free.
 * @param {(options: object) => Promise<object>} ask @param {number} afterMs
 * @param {AbortSignal} [signal]
 */
async function askInTime(ask, afterMs, signal) {
  const givingUp = new AbortController();
  const timer = setTimeout(() => givingUp.abort(), afterMs);
  let refused = false;

  /** @param {Reply} reply */
  function onReply({ ok, status, answer }) {
    const outcome = answer?.error?.status ?? status; // A job may have failed.
    refused ||= outcome >= 400 && outcome < 500;
    if (refused) clearTimeout(timer);
    else if (!ok || outcome >= 500) givingUp.abort(); // A player should not sit out the retries.
  }

  try {
    const either = AbortSignal.any(signal ? [signal, givingUp.signal] : [givingUp.signal]);
    return await ask({ signal: either, onReply });
  } catch (error) {
    if (signal?.aborted || refused || !givingUp.signal.aborted) throw error;
    return null;
  } finally {
    clearTimeout(timer);
  }
}
