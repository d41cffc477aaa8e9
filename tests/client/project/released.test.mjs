// What the manual says that the package and /static/js/api.js offer. A name that goes is a break,
// and needs its upgrade step in CHANGELOG.md. released.mts has the types.

import assert from "node:assert/strict";
import { test } from "node:test";
import * as main from "freecell-client";
import * as offlineEntry from "freecell-client/offline";

const SERVICE = process.env.SERVICE;
const script = await (await fetch(`${SERVICE}/static/js/api.js`)).text();
// A data: URL cannot import relative paths, so this also checks that the file works alone.
const { Api, ApiError } = await import(`data:text/javascript,${encodeURIComponent(script)}`);

const CLIENT_METHODS = `solve hint rescue analyze review rate inspect verify rules deal randomDeal
  daily results stats calendar setDaily dropDaily job cancelJob healthz readyz metrics`;

function assertHasFunctions(object, names) {
  for (const name of names.split(/\s+/)) assert.equal(typeof object[name], "function", name);
}

test("the package's exports", () => {
  assertHasFunctions(main, "connect ApiError");
  assertHasFunctions(offlineEntry, "offline ApiError");
});

test("the client's methods and options", async () => {
  const options = { key: "boss", lang: "ru", fallbackAfterMs: 60_000 };
  for (const fallback of [undefined, offlineEntry.offline(), await offlineEntry.offline()]) {
    const client = main.connect(new URL(SERVICE), { ...options, fallback });
    assertHasFunctions(client, CLIENT_METHODS);
    assert.ok((await client.calendar({ days: 1 })).days);
    const { move, answered_by } = await client.hint({ deal: 617 });
    assert.match(move.text, /[а-я]/);
    assert.equal(answered_by, fallback && "server");
  }
});

test("the offline coach's methods and options", async () => {
  const coach = await offlineEntry.offline({ lang: "ru", memoryMb: 8 });
  assertHasFunctions(coach, "deal solve hint rescue verify close");
  assert.match((await coach.hint({ deal: 617 })).move.text, /[а-я]/);
  await assert.rejects(coach.deal(1, {}, { signal: AbortSignal.abort() }), { name: "AbortError" });
});

test("the fields of an ApiError", () => {
  const problem = { code: "some_code", detail: "Some words" };
  for (const error of [new ApiError(problem, 5), new main.ApiError(problem, 5)]) {
    assert.ok(error instanceof Error);
    assert.equal(error.message, "Some words");
    assert.deepEqual(
      { ...error },
      { name: "ApiError", code: "some_code", problem, retryAfterMs: 5 },
    );
  }
});

test("the settings of api.js, and their defaults", async () => {
  const api = new Api(`${SERVICE}/`);
  const defaults = {
    language: "en",
    key: null,
    timeoutMs: 35_000,
    jobWaitSeconds: 20,
    retryWithinMs: Infinity,
  };
  for (const [name, value] of Object.entries(defaults)) assert.equal(api[name], value, name);
  assert.equal(await api.askForKey({ refused: false }), null);
});

test("the methods and callbacks of api.js", async () => {
  const api = new Api(`${SERVICE}/`);
  const seen = [];
  api.onExchange = (request, reply) => seen.push({ ...request, ...reply });

  assert.equal((await api.get("deals/1", { cells: 2, game: null })).rules.cells, 2);
  assert.ok((await api.post("hint", { deal: 617 })).move);
  const request = { method: "GET", url: api.address("metrics"), headers: { "X-Test": "1" } };
  const text = await api.call({ ...request, asText: true, onReply: (reply) => seen.push(reply) });

  assert.match(text, /^# HELP/);
  assert.equal(seen.at(-1).answer, text);
  assert.equal(seen.at(-2).headers["X-Test"], "1");
  const fields = "method url headers body ok status answer retryAfterMs milliseconds";
  for (const name of fields.split(" ")) assert.ok(name in seen[0], name);
  await assert.rejects(api.get("rules", {}, AbortSignal.abort()), { name: "AbortError" });
});
