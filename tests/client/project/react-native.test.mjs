// React Native's `fetch` is whatwg-fetch over XMLHttpRequest, and its engine has no `crypto`.

import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { test } from "node:test";
import { connect } from "freecell-client";

const require = createRequire(`${process.env.TOOLS}/`);
globalThis.XMLHttpRequest = require("xhr2");
globalThis.fetch = require("whatwg-fetch").fetch;
delete globalThis.crypto;

const coach = connect(process.env.SERVICE);

for (const method of ["hint", "analyze", "review", "rate"]) {
  test(`${method} is answered`, async () => {
    assert.equal((await coach[method]({ deal: 1, history: "4a" })).rules.cells, 4);
  });
}

test("a GET is answered, with a query or without", async () => {
  assert.equal((await coach.deal(617)).deal, 617);
  assert.equal((await coach.daily(null, { track: "example" })).deal, 1);
});

test("a job is polled", async () => {
  assert.equal((await coach.solve({ deal: 2, wait: 0 })).verdict, "solvable");
});

test("an error keeps its code", async () => {
  await assert.rejects(coach.deal(0), { code: "invalid_deal" });
});
