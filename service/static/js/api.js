// An HTTP client for the service. It retries failed requests and waits for queued jobs. It imports
// nothing, so it can be copied into another project as it is. The package in client/ also uses it.

const RETRY_PAUSES_MS = [400, 1200];
const MAX_PAUSE_MS = 5000;
const RETRIED_STATUSES = [0, 429, 502, 503, 504];

/**
 * @typedef {{code: string, status?: number, detail?: string, [parameter: string]: any}} Problem
 * @typedef {{method: string, url: URL, headers?: Record<string, string>, body?: object}} Sent
 * @typedef {Sent & {asText?: boolean, onReply?: (reply: Reply) => void}} Call
 *
 * @typedef {object} Reply
 * @property {boolean} ok
 * @property {number} status 0 if there was no response.
 * @property {any} answer
 * @property {number} retryAfterMs
 * @property {number} milliseconds
 */

/** A failed request. `problem` is the error's body, with a stable `code` and a `detail` to show. */
export class ApiError extends Error {
  name = "ApiError";

  /** @param {Problem} problem */
  constructor(problem, retryAfterMs = 0) {
    super(problem.detail ?? problem.code);
    this.problem = problem;
    this.code = problem.code;
    this.retryAfterMs = retryAfterMs;
  }
}

/**
 * The error for an argument that is wrong before any request is sent. It has the same form as the
 * service's errors for bad input.
 * @param {string} field @param {string} expected
 */
export function invalidArgument(field, expected, code = "invalid_field") {
  const detail = `${field} must be ${expected}`;
  return new ApiError({ status: 422, title: "Invalid request", code, detail, field });
}

/** Throws unless `signal` is an `AbortSignal` or is left out. @param {any} signal */
export function checkSignal(signal) {
  if ((signal ?? null) !== null && typeof signal.aborted !== "boolean") {
    throw invalidArgument("signal", "an AbortSignal");
  }
}

/**
 * Aborts `controller` when `signal` is aborted, and returns the function that undoes this link.
 * `AbortSignal.any` would do the same, but iOS before 17.4 and React Native lack it.
 * @param {AbortController} controller @param {AbortSignal} [signal]
 */
export function linkAbort(controller, signal) {
  const abort = () => controller.abort(signal?.reason);
  if (signal?.aborted) abort();
  signal?.addEventListener("abort", abort);
  return () => signal?.removeEventListener("abort", abort);
}

export class Api {
  language = "en";
  /** @type {string | null} */
  key = null;

  /** The timeout for one HTTP request. The service holds a request for at most 25 seconds. */
  timeoutMs = 35_000;
  /** How long the service may hold each poll of an unfinished job. */
  jobWaitSeconds = 20;
  /** A failure that took longer than this is not retried. */
  retryWithinMs = Infinity;

  /**
   * Called on a 401. Resolves to a key to try, or to null to give up.
   * @type {(last: {refused: boolean}) => Promise<string | null>}
   */
  askForKey = async () => null;

  /**
   * Called with each request and its answer.
   * @type {(request: Sent, reply: Reply) => void}
   */
  onExchange = () => {};

  #root;

  /** @param {string | URL} root */
  constructor(root) {
    this.#root = root;
  }

  /** @param {string} path @param {object} [query] @param {AbortSignal} [signal] */
  async get(path, query, signal) {
    return this.call({ method: "GET", url: this.address(`v1/${path}`, query) }, signal);
  }

  /** @param {string} path @param {object} body @param {AbortSignal} [signal] */
  async post(path, body, signal) {
    return this.call({ method: "POST", url: this.address(`v1/${path}`), body }, signal);
  }

  /**
   * Builds the URL for `path`. Null and empty values are left out of the query.
   * @param {string} path @param {object} [query]
   */
  address(path, query) {
    const url = checked(() => new URL(path, this.#root), "root", "an absolute URL");
    if (typeof (query ?? {}) !== "object") throw invalidArgument("query", "an object");
    for (const [name, value] of Object.entries(query ?? {})) {
      if ((value ?? "") !== "")
        checked(() => url.searchParams.set(name, value), name, "a plain value");
    }
    return url;
  }

  /**
   * Sends a request and resolves to its final answer, waiting for any job that it starts.
   * After `signal` is aborted it always rejects, even if the answer has already arrived.
   * @param {Call} request @param {AbortSignal} [signal] @returns {Promise<any>}
   */
  async call(request, signal) {
    checkSignal(signal);
    const { status, answer } = await this.#sendWithRetries(request, signal);
    const result = status === 202 ? await this.#awaitJob(answer, request, signal) : answer;
    throwIfAborted(signal);
    return result;
  }

  /**
   * Polls a job until it ends, and returns its result.
   * @param {any} job @param {Call} request @param {AbortSignal} [signal]
   */
  async #awaitJob(job, { onReply }, signal) {
    const url = this.address(`v1/jobs/${job.id}`);
    const poll = { method: "GET", url: new URL(`?wait=${this.jobWaitSeconds}`, url), onReply };
    try {
      for (;;) {
        const reply = await this.#sendWithRetries(poll, signal);
        job = reply.answer;
        if (job.state !== "queued" && job.state !== "running") break;
        // An overloaded service answers a poll at once, so pause to avoid a tight loop.
        await sleep(RETRY_PAUSES_MS[0] - reply.milliseconds, signal);
      }
    } catch (error) {
      this.#send({ method: "DELETE", url }); // Cancel the job, since nobody waits for it now.
      throw error;
    }
    if (job.state !== "done") throw new ApiError(job.error);
    return job.result;
  }

  /**
   * Retries after a temporary failure, which is safe for every route, and asks for a key on a 401.
   * @param {Call} request @param {AbortSignal} [signal]
   */
  async #sendWithRetries(request, signal) {
    const pauses = [...RETRY_PAUSES_MS];
    for (;;) {
      const keySent = this.key;
      const reply = await this.#send(request, signal);
      request.onReply?.(reply);
      if (reply.ok) return reply;

      const { status, answer, retryAfterMs } = reply;
      if (status === 401) {
        if (this.key === keySent) this.key = await this.askForKey({ refused: keySent !== null });
        if (this.key) continue;
      } else if (RETRIED_STATUSES.includes(status) && reply.milliseconds < this.retryWithinMs) {
        const pause = Math.max(pauses.shift() ?? Infinity, retryAfterMs);
        if (pause <= MAX_PAUSE_MS) {
          await sleep(pause, signal);
          continue;
        }
      }
      throw new ApiError(answer?.code ? answer : { code: "no_answer", status }, retryAfterMs);
    }
  }

  /** @param {Call} request @param {AbortSignal} [signal] @returns {Promise<Reply>} */
  async #send({ method, url, body, headers: extraHeaders, asText }, signal) {
    /** @type {Record<string, string>} */
    const headers = { "Accept-Language": this.language, ...extraHeaders };
    if (body) headers["Content-Type"] = "application/json";
    if (this.key) headers.Authorization = `Bearer ${this.key}`;
    const json = checked(() => JSON.stringify(body), "body", "JSON, with no BigInt or cycle");
    // The browser's cache may hold a daily deal that has since been replaced.
    const options = { method, headers, body: json, cache: /** @type {const} */ ("no-cache") };

    const started = performance.now();
    const stop = new AbortController();
    const timer = setTimeout(() => stop.abort(), this.timeoutMs);
    const unlink = linkAbort(stop, signal);
    const response = await fetch(url, { ...options, signal: stop.signal }).catch(() => null);
    const reading = asText && response?.ok ? response.text() : response?.json();
    const answer = await reading?.catch(() => null); // A proxy may answer in HTML.
    clearTimeout(timer);
    unlink();
    throwIfAborted(signal);

    const reply = {
      ok: Boolean(response?.ok && answer),
      status: response?.status ?? 0,
      answer,
      retryAfterMs: millisecondsUntil(response?.headers.get("Retry-After") ?? ""),
      milliseconds: performance.now() - started,
    };
    this.onExchange({ method, url, headers, body }, reply);
    return reply;
  }
}

/**
 * Returns the result of `use`, which reads the argument `field`, or throws `invalidArgument`.
 * @template T @param {() => T} use @param {string} field @param {string} expected
 */
function checked(use, field, expected) {
  try {
    return use();
  } catch {
    throw invalidArgument(field, expected);
  }
}

/** @param {string} retryAfter A `Retry-After` header: seconds, or a date. */
function millisecondsUntil(retryAfter) {
  const seconds = Number(retryAfter);
  const wait = Number.isNaN(seconds) ? Date.parse(retryAfter) - Date.now() : seconds * 1000;
  return Math.max(wait || 0, 0);
}

/** React Native's signals have no `throwIfAborted` and no `reason`. @param {AbortSignal} [signal] */
function throwIfAborted(signal) {
  if (signal?.aborted) throw signal.reason ?? Object.assign(new Error(), { name: "AbortError" });
}

/** @param {number} milliseconds @param {AbortSignal} [signal] */
async function sleep(milliseconds, signal) {
  throwIfAborted(signal);
  await new Promise((resolve) => {
    const timer = setTimeout(wake, Math.max(milliseconds, 0));
    signal?.addEventListener("abort", wake);

    function wake() {
      clearTimeout(timer);
      signal?.removeEventListener("abort", wake);
      resolve(undefined);
    }
  });
  throwIfAborted(signal);
}
