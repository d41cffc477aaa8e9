import assert from "node:assert/strict";
import { once } from "node:events";
import { test } from "node:test";
import { ApiError, connect } from "freecell-client";
import { fakeServer, problem } from "./fake-server.mjs";

const SERVICE = process.env.SERVICE;
const service = connect(SERVICE, { key: "boss" });
const ANSWER = [200, { verdict: "solvable" }];

test("every route of the OpenAPI document is a method", async (t) => {
  const { paths } = await (await fetch(`${SERVICE}/openapi.json`)).json();
  const spy = t.mock.method(globalThis, "fetch");
  const game = { deal: 1, history: ["4a"] };

  for (const name of ["solve", "hint", "rescue", "analyze", "review", "rate"]) {
    assert.equal((await service[name](game)).verdict, "solvable");
  }
  const { legal_moves } = await service.inspect(game);
  assert.ok((await service.verify({ ...game, moves: [legal_moves[0]] })).valid);
  assert.equal((await service.rules()).games[0].game, "freecell");
  assert.equal((await service.deal(617, { cells: 2 })).position.cells.length, 2);
  assert.equal((await service.randomDeal({ difficulty: "easy" })).difficulty, "easy");

  const { date, deal } = await service.daily();
  const { moves } = await service.solve({ deal });
  assert.equal((await service.daily(date)).deal, deal);
  assert.ok((await service.results(date, { player: "a", moves, elapsed_ms: 9000 })).accepted);
  assert.equal((await service.stats(date)).players, 1);
  assert.deepEqual((await service.tracks()).tracks, ["main", "extra"]);
  assert.equal((await service.calendar({ days: 1 })).days.length, 1);
  const coming = new Date(Date.parse(date) + 9 * 86_400_000).toISOString().slice(0, 10);
  assert.equal((await service.setDaily(coming, { deal: 5 })).deal, 5);
  assert.ok((await service.dropDaily(coming)).dropped);

  await assert.rejects(service.job("none", { wait: 0 }), { code: "job_not_found" });
  await assert.rejects(service.cancelJob("none"), { code: "job_not_found" });
  assert.ok((await service.healthz()).status && (await service.readyz()).status);
  assert.match(await service.metrics(), /^# HELP/);

  const sent = spy.mock.calls.map(
    ({ arguments: [url, { method }] }) => `${method} ${url.pathname}`,
  );
  for (const [path, verbs] of Object.entries(paths)) {
    for (const verb of Object.keys(verbs).filter((name) => name !== "parameters")) {
      const route = new RegExp(`^${verb} ${path.replace(/\{\w+\}/, "(\\d[\\d-]*|none)")}$`, "i");
      assert.ok(
        sent.some((line) => route.test(line)),
        `no method calls ${verb} ${path}`,
      );
    }
  }
});

test("every daily method takes a track", async (t) => {
  const spy = t.mock.method(globalThis, "fetch");
  const options = { track: "extra" };
  const { date, deal, rules, id } = await service.daily("", { ...options, timezone: "Asia/Tokyo" });
  assert.equal(spy.mock.calls[0].arguments[0].searchParams.get("timezone"), "Asia/Tokyo");
  assert.ok(rules.take_back);

  const { moves } = await service.solve({ deal, rules });
  const receipt = await service.results(date, { player: "b", moves, elapsed_ms: 9e3, id }, options);
  assert.deepEqual([receipt.rank, receipt.streak], [1, 1]);
  assert.equal((await service.stats(date, options)).players, 1);

  const coming = new Date(Date.parse(date) + 9 * 86_400_000).toISOString().slice(0, 10);
  assert.ok((await service.setDaily(coming, { deal: 5 }, options)).rules.take_back);
  assert.ok((await service.dropDaily(coming, options)).dropped);
  await assert.rejects(service.daily(date, { track: "none" }), { code: "track_not_found" });
});

test("the client waits for the job after a 202", async () => {
  const answer = await service.solve({ deal: 3, effort: "best", time_limit: 0.3, wait: 0 });
  assert.equal(answer.verdict, "solvable");
});

test("an abort cancels the job", async (t) => {
  const stop = new AbortController();
  const send = globalThis.fetch;
  let cancelled;
  t.mock.method(globalThis, "fetch", (url, options) => {
    const response = send(url, options);
    if (options.method === "GET") stop.abort();
    if (options.method === "DELETE")
      cancelled = response.then(() => url.pathname.split("/").at(-1));
    return response;
  });
  const long = { deal: 4, effort: "best", time_limit: 120, wait: 0 };

  await assert.rejects(service.solve(long, { signal: stop.signal }), { name: "AbortError" });

  assert.equal((await service.job(await cancelled)).state, "cancelled");
});

test("an error carries the problem, in the language asked for", async () => {
  const error = await connect(SERVICE, { lang: "ru" })
    .hint({ deal: 0 })
    .catch((error) => error);
  assert.ok(error instanceof ApiError);
  assert.deepEqual([error.code, error.problem.status], ["invalid_deal", 422]);
  assert.match(error.message, /Номер/);
});

test("a date or a deal number cannot select another route", async () => {
  await assert.rejects(service.deal("random"), { code: "invalid_deal" });
  for (const date of ["..", "../deals/1", "x?days=1", "calendar", "tracks"]) {
    await assert.rejects(service.daily(date), ApiError);
  }
});

test("a retry obeys Retry-After, and keeps the service's path", async (t) => {
  const { url, requests } = await fakeServer(
    t,
    problem(503, "queue_full", { "Retry-After": 1 }),
    ANSWER,
  );
  await connect(`${url}/solver`).hint({ deal: 1 });
  assert.deepEqual(
    requests.map((request) => request.line),
    Array(2).fill("POST /solver/v1/hint"),
  );
  assert.ok(requests[1].at - requests[0].at >= 990);
});

test("a long Retry-After is passed to the caller", async (t) => {
  const { url, requests } = await fakeServer(
    t,
    problem(429, "rate_limited", { "Retry-After": 40 }),
  );
  await assert.rejects(connect(url).hint({ deal: 1 }), {
    code: "rate_limited",
    retryAfterMs: 40_000,
  });
  assert.equal(requests.length, 1);
});

test("a retry of a long search asks for the same job, and a new call for a new one", async (t) => {
  const { url, requests } = await fakeServer(t, "hang up", ANSWER);
  await connect(url).review({ deal: 1 });
  await connect(url).review({ deal: 1 });
  const [first, retry, next] = requests.map((request) => request["idempotency-key"]);
  assert.ok(first && first === retry && first !== next);
});

test("the client gives up on a dead server, and does not retry a 401", async (t) => {
  const [dead, strict] = [
    await fakeServer(t, "hang up"),
    await fakeServer(t, problem(401, "key_required")),
  ];
  await assert.rejects(connect(dead.url).hint({ deal: 1 }), { code: "no_answer" });
  const client = connect(strict.url, { key: "k" });
  for (const _ of [1, 2]) await assert.rejects(client.hint({ deal: 1 }), { code: "key_required" });
  assert.equal(dead.requests.length, 3);
  assert.deepEqual(
    strict.requests.map((request) => request.authorization),
    ["Bearer k", "Bearer k"],
  );
});

test("an abort ends the pause before a retry", async (t) => {
  const { url, requests, server } = await fakeServer(
    t,
    problem(503, "queue_full", { "Retry-After": 5 }),
  );
  const stop = new AbortController();
  const asking = connect(url).hint({ deal: 1 }, { signal: stop.signal });
  await once(server, "POST");
  setTimeout(() => stop.abort(new Error("Moved on")), 50);
  await assert.rejects(asking, /Moved on/);
  assert.equal(requests.length, 1);
});
