// A client for the service. It knows nothing of this page, so it can be copied as it is.

const TIMEOUT_MS = 35_000; // The service itself holds a request for at most 25 seconds.
const JOB_WAIT_SECONDS = 20;
const RETRY_PAUSES_MS = [400, 1200];
const LONGEST_PAUSE_MS = 5000;
const PASSING_STATUSES = [0, 429, 502, 503, 504];

/** `problem` is the service's own error body, with a stable `code` and a `detail` to show. */
export class ApiError extends Error {
  constructor(problem) {
    super(problem.detail ?? problem.code);
    this.problem = problem;
  }
}

export class Api {
  language = "en";
  key = null;

  /** Called on a 401. Resolves to a key to try, or to null to give up. */
  askForKey = async () => null;

  /** Called with each request and its answer. */
  onExchange = () => {};

  #root;

  constructor(root) {
    this.#root = root;
  }

  /** Null and empty values are left out of the query. */
  get(path, query = {}, signal = undefined) {
    const url = new URL(`v1/${path}`, this.#root);
    for (const [name, value] of Object.entries(query)) {
      if ((value ?? "") !== "") url.searchParams.set(name, value);
    }
    return this.#call({ method: "GET", url }, signal);
  }

  post(path, body, signal = undefined) {
    return this.#call({ method: "POST", url: new URL(`v1/${path}`, this.#root), body }, signal);
  }

  /** Resolves to the final answer. Once `signal` is aborted it never does, but rejects. */
  async #call(request, signal) {
    const reply = await this.#sendPatiently(request, signal);
    const answer = reply.status === 202 ? await this.#awaitJob(reply, signal) : reply.answer;
    signal?.throwIfAborted();
    return answer;
  }

  async #awaitJob({ answer: job }, signal) {
    const url = new URL(`v1/jobs/${job.id}`, this.#root);
    const poll = { method: "GET", url: new URL(`?wait=${JOB_WAIT_SECONDS}`, url) };
    try {
      do {
        job = (await this.#sendPatiently(poll, signal)).answer;
      } while (job.state === "queued" || job.state === "running");
    } catch (error) {
      this.#send({ method: "DELETE", url }); // Nobody waits for it now: free the worker.
      throw error;
    }
    if (job.state !== "done") throw new ApiError(job.error);
    return job.result;
  }

  /** Every request of the API is safe to repeat. */
  async #sendPatiently(request, signal) {
    const pauses = [...RETRY_PAUSES_MS];
    for (;;) {
      const keySent = this.key;
      const reply = await this.#send(request, signal);
      if (reply.ok) return reply;

      if (reply.status === 401) {
        if (this.key === keySent) this.key = await this.askForKey({ refused: keySent !== null });
        if (this.key) continue;
      } else if (PASSING_STATUSES.includes(reply.status) && pauses.length > 0) {
        const pause = Math.max(pauses.shift(), reply.retryAfterMs);
        if (pause <= LONGEST_PAUSE_MS) {
          await new Promise((resolve) => setTimeout(resolve, pause));
          continue;
        }
      }
      throw new ApiError(reply.answer?.code ? reply.answer : { code: "no_answer" });
    }
  }

  /** One exchange. Status 0 means that nothing came back. */
  async #send({ method, url, body }, signal) {
    const headers = { "Accept-Language": this.language };
    if (body) headers["Content-Type"] = "application/json";
    if (this.key) headers.Authorization = `Bearer ${this.key}`;

    const started = performance.now();
    const response = await fetch(url, {
      method,
      headers,
      body: JSON.stringify(body),
      signal: AbortSignal.any([signal, AbortSignal.timeout(TIMEOUT_MS)].filter(Boolean)),
    }).catch(() => null);
    const answer = await response?.json().catch(() => null); // A proxy may answer in HTML.
    signal?.throwIfAborted();

    const reply = {
      ok: Boolean(response?.ok && answer),
      status: response?.status ?? 0,
      answer,
      retryAfterMs: Number(response?.headers.get("Retry-After")) * 1000 || 0,
      milliseconds: performance.now() - started,
    };
    this.onExchange({ method, url, headers, body }, reply);
    return reply;
  }
}
