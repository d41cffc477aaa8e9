// Null and wrongly typed arguments, for every public function.

import assert from "node:assert/strict";
import { test } from "node:test";
import { ApiError, connect } from "freecell-client";
import { offline } from "freecell-client/offline";

const SERVICE = process.env.SERVICE;
const local = await offline();
const server = connect(SERVICE, { key: "boss" });
const both = connect(SERVICE, { fallback: local, fallbackAfterMs: Infinity });

const cycle = {};
cycle.self = cycle;
const WRONG = [null, undefined, true, 2.5, 1n, "\ud800", Symbol("s"), [], () => {}, cycle];
WRONG.push({ signal: "soon" }, { days: Symbol("s") });

/** Asserts that `call` throws or rejects with an `ApiError` about `field`. */
function assertNames(field, call) {
  return assert.rejects(async () => call(), {
    name: "ApiError",
    code: "invalid_field",
    message: new RegExp(`^${field} must be `),
  });
}

test("null options mean the defaults", async () => {
  const nulls = { key: null, lang: null, memoryMb: null, fallback: null, fallbackAfterMs: null };
  const coaches = [await offline(null), await offline(nulls), connect(SERVICE, null)];
  coaches.push(connect(SERVICE, nulls), connect(SERVICE, { ...nulls, fallback: local }));
  for (const coach of coaches) {
    assert.match((await coach.hint({ deal: 617 }, null)).move.text, /^Move/);
    assert.equal((await coach.deal(617, null, { signal: null })).rules.cells, 4);
  }
});

test("connect names the argument that is wrong", async () => {
  for (const url of [null, undefined, 8000, {}, "", "localhost:8000", "127.0.0.1"]) {
    await assertNames("url", () => connect(url));
  }
  for (const options of ["my-key", 5, []]) {
    await assertNames("options", () => connect(SERVICE, options));
  }
  const wrong = {
    key: [5, {}, "ключ", "a\nb"],
    lang: [5, ["ru"]],
    fallback: [true, "yes", {}, offline],
    fallbackAfterMs: ["soon", -1, Number.NaN],
  };
  for (const [name, values] of Object.entries(wrong)) {
    for (const value of values) {
      await assertNames(name, () => connect(SERVICE, { fallback: local, [name]: value }));
    }
  }
});

test("offline names the argument that is wrong", async () => {
  for (const options of ["ru", 5, []]) await assertNames("options", () => offline(options));
  for (const lang of ["fr", 5, {}]) await assertNames("lang", () => offline({ lang }));
  for (const memoryMb of [0, 64.5, "64"])
    await assertNames("memoryMb", () => offline({ memoryMb }));
});

test("a method names the argument that is wrong", async () => {
  for (const coach of [server, local, both]) {
    await assertNames("options", () => coach.hint({ deal: 1 }, "fast"));
    await assertNames("signal", () => coach.hint({ deal: 1 }, { signal: new AbortController() }));
    await assertNames("rules", () => coach.deal(1, "bakers"));
    await assert.rejects(coach.deal("617"), { code: "invalid_deal", message: /and not a text$/ });
  }
  await assertNames("body", () => server.hint({ deal: 1n }));
  await assertNames("query", () => server.randomDeal("hard"));
  await assertNames("date", () => server.stats(new Date()));
  await assertNames("id", () => server.job(null));
});

test("no argument of any method causes a raw error", async () => {
  const usual = { deal: [1, {}], results: ["2020-01-01", {}], job: ["none", {}], daily: ["x"] };
  Object.assign(usual, {
    setDaily: ["x", {}],
    stats: ["x"],
    dropDaily: ["x"],
    cancelJob: ["none"],
  });
  Object.assign(usual, { healthz: [], readyz: [], metrics: [], randomDeal: [{ cells: 99 }] });
  for (const coach of [server, local, both]) {
    for (const name of Object.keys(coach === server ? server : local)) {
      if (name === "close") continue;
      const args = [...(usual[name] ?? [{}]), {}];
      for (const [index, value] of args.flatMap((_, at) => WRONG.map((wrong) => [at, wrong]))) {
        await coach[name](...args.with(index, value)).catch((error) => {
          assert.ok(error instanceof ApiError, `${name}, argument ${index}: ${error}`);
          assert.ok(error.problem.status >= 400 && error.problem.status < 500, error.message);
        });
      }
    }
  }
});

test("a method can be passed to Array.map", async () => {
  for (const coach of [server, local, both]) {
    const hints = await Promise.all([{ deal: 1 }, { deal: 2 }].map(coach.hint));
    assert.ok(hints.every(({ move }) => move));
  }
});

test("an infinite fallbackAfterMs waits for the server", async () => {
  const slow = { deal: 6, effort: "best", time_limit: 0.05 };
  assert.equal((await both.solve(slow)).answered_by, "server");
});

test("api.js names the argument that is wrong", async () => {
  const script = await (await fetch(`${SERVICE}/static/js/api.js`)).text();
  const { Api } = await import(`data:text/javascript,${encodeURIComponent(script)}`);
  const api = new Api(SERVICE);
  const mistakes = {
    root: () => new Api(null).get("rules"),
    query: () => api.get("rules", "ru"),
    body: () => api.post("hint", cycle),
    signal: () => api.post("hint", { deal: 1 }, {}),
  };
  for (const [field, call] of Object.entries(mistakes)) {
    await assertNames(field, call);
  }
});
