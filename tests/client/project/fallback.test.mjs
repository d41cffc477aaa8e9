import assert from "node:assert/strict";
import { once } from "node:events";
import { test } from "node:test";
import { ApiError, connect } from "freecell-client";
import { ApiError as OfflineError, offline } from "freecell-client/offline";
import { fakeServer, problem } from "./fake-server.mjs";

const fallback = offline();
const LONG_WAIT = { fallback, fallbackAfterMs: 60_000 };
const QUEUED = { id: "j", state: "queued" };

test("the server answers while it can", async () => {
  const answer = await connect(process.env.SERVICE, LONG_WAIT).hint({ deal: 617 });
  assert.equal(answer.answered_by, "server");
  assert.ok(answer.move.reason_text);
});

const failures = {
  "no connection": ["hang up"],
  "a proxy's error": [[502, "<h1>Bad Gateway</h1>"]],
  "a hotel's login page": [[200, "<h1>Welcome</h1>"]],
  "an overload": [problem(503, "queue_full", { "Retry-After": 2 })],
  "a lost worker": [
    [202, QUEUED],
    [200, { state: "failed", error: { status: 503, code: "x" } }],
  ],
};
for (const [name, replies] of Object.entries(failures)) {
  test(`the offline coach answers at once after ${name}`, async (t) => {
    const { url, requests } = await fakeServer(t, ...replies);
    const answer = await connect(url, { ...LONG_WAIT, lang: "ru" }).rescue({ deal: 617 });
    assert.deepEqual([answer.answered_by, answer.moves.length], ["offline", 5]);
    assert.match(answer.moves[0].text, /[а-я]/);
    assert.equal(requests.filter(({ line }) => line.startsWith("POST")).length, 1);
  });
}

test("a slow server's job is cancelled, and the offline coach answers", async (t) => {
  const { url, server } = await fakeServer(t, [202, QUEUED], "never answer", [200, QUEUED]);
  const cancelled = once(server, "DELETE");
  const dealt = await connect(url, { fallback, fallbackAfterMs: 1500 }).deal(617, { cells: 3 });
  assert.deepEqual([dealt.answered_by, dealt.rules.cells], ["offline", 3]);
  await cancelled;
});

const refusals = {
  "a 403": [problem(403, "not_for_this_key")],
  "a 401": [problem(401, "key_required")],
  "a proxy's 403": [[403, "<h1>Forbidden</h1>"]],
  "a 429 whose retries outlast fallbackAfterMs": [
    problem(429, "rate_limited", { "Retry-After": 1 }),
  ],
  "a 429 and then silence": [problem(429, "rate_limited"), "hang up"],
};
for (const [name, replies] of Object.entries(refusals)) {
  test(`${name} is never answered offline`, async (t) => {
    const { url } = await fakeServer(t, ...replies);
    await assert.rejects(
      connect(url, { fallback, fallbackAfterMs: 1500 }).rescue({ deal: 1 }),
      ApiError,
    );
  });
}

test("an abort is not a failure of the server", async (t) => {
  const { url } = await fakeServer(t, "never answer");
  const asking = connect(url, LONG_WAIT).hint({ deal: 1 }, { signal: AbortSignal.timeout(50) });
  await assert.rejects(asking, { name: "TimeoutError" });
});

test("a request that needs the server fails when the server is down", async (t) => {
  const client = connect((await fakeServer(t, "hang up")).url, LONG_WAIT);
  await assert.rejects(client.review({ deal: 1 }), { code: "no_answer" });
  await assert.rejects(client.hint({ deal: 1, history: "4a" }), { code: "needs_server" });
  assert.equal(OfflineError, ApiError);
});
