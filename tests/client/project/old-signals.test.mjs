// Runtimes whose signals lack the newer parts: iOS before 17.4, and React Native.

import assert from "node:assert/strict";
import { getEventListeners } from "node:events";
import { test } from "node:test";
import { connect } from "freecell-client";
import { offline } from "freecell-client/offline";
import { fakeServer, problem } from "./fake-server.mjs";

delete AbortSignal.any;
const ANSWER = [200, { verdict: "solvable" }];

/** A controller whose signal has only `aborted` and events, as in React Native. */
function bareController() {
  const signal = Object.assign(new EventTarget(), { aborted: false });
  function abort() {
    signal.aborted = true;
    signal.dispatchEvent(new Event("abort"));
  }
  return { signal, abort };
}

for (const [kind, make] of [
  ["standard", () => new AbortController()],
  ["bare", bareController],
]) {
  test(`a call with a ${kind} signal is answered, and leaves no listener`, async (t) => {
    const { url } = await fakeServer(t, problem(503, "queue_full"), ANSWER);
    const { signal } = make();
    assert.equal((await connect(url).hint({ deal: 1 }, { signal })).verdict, "solvable");
    assert.deepEqual(getEventListeners(signal, "abort"), []);
  });

  test(`a ${kind} signal aborts a call`, async (t) => {
    const { url } = await fakeServer(t, ANSWER);
    const controller = make();
    const call = connect(url).hint({ deal: 1 }, { signal: controller.signal });
    controller.abort();
    await assert.rejects(call, { name: "AbortError" });
  });
}

test("the fallback answers from the server, and then offline", async (t) => {
  const { url } = await fakeServer(t, ANSWER, "hang up");
  const coach = connect(url, { fallback: offline() });
  const { signal } = new AbortController();
  assert.equal((await coach.hint({ deal: 1 }, { signal })).answered_by, "server");
  assert.equal((await coach.hint({ deal: 1 }, { signal })).answered_by, "offline");
  assert.deepEqual(getEventListeners(signal, "abort"), []);
});

test("an abort is not taken for a server that is down", async (t) => {
  const { url } = await fakeServer(t, ANSWER);
  const controller = new AbortController();
  const call = connect(url, { fallback: offline() }).hint({ deal: 1 }, controller);
  controller.abort(new Error("left"));
  await assert.rejects(call, { message: "left" });
});
