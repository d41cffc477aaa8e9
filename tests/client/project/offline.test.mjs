import assert from "node:assert/strict";
import { test } from "node:test";
import threads from "node:worker_threads";
import { ApiError, offline } from "freecell-client/offline";
import { HOPELESS } from "./hopeless.js";

const coach = await offline();

test("a search ends at its time limit with unknown", async () => {
  const { verdict, move, search } = await coach.hint({ ...HOPELESS, time_limit: 0.2 });
  assert.deepEqual([verdict, move], ["unknown", null]);
  assert.ok(search.milliseconds >= 200);
});

test("a search ends at its memory limit with unknown, and the next one works", async () => {
  const small = await offline({ memoryMb: 8 });
  const { verdict, search } = await small.hint({ ...HOPELESS, time_limit: 120 });
  assert.equal(verdict, "unknown");
  assert.ok(search.positions < 3_000_000);
  assert.equal((await small.hint({ deal: 1 })).verdict, "solvable");
});

test("an abort ends a search that is running or waiting, and no other", async () => {
  const [running, waiting] = [new AbortController(), new AbortController()];
  const ask = ({ signal }) => coach.hint({ ...HOPELESS, time_limit: 120 }, { signal });
  const [first, second, third] = [ask(running), ask(waiting), coach.hint({ deal: 2 })];

  waiting.abort();
  await assert.rejects(second, { name: "AbortError" });
  assert.ok((await coach.verify({ deal: 1, moves: [] })).valid);
  setTimeout(() => running.abort(), 100);
  await assert.rejects(first, { name: "AbortError" });

  assert.equal((await third).verdict, "solvable");
});

test("closing ends its searches, and leaves it usable", async () => {
  const asking = coach.hint({ ...HOPELESS, time_limit: 120 });
  setTimeout(() => coach.close(), 50);
  await assert.rejects(asking, { name: "AbortError" });
  assert.equal((await coach.hint({ deal: 3 })).verdict, "solvable");
});

test("more effort searches again, and less does not", async () => {
  const lengths = [];
  for (const effort of ["fast", "normal", "best", "fast"]) {
    const { length, search } = await coach.solve({ deal: 24, effort, time_limit: 0.5 });
    assert.equal(search.cached, lengths.length === 3);
    lengths.push(length);
  }
  assert.ok(lengths[0] > lengths[1] && lengths[1] >= lengths[2] && lengths[2] === lengths[3]);
});

// The first win that the search finds for this game has over 300 moves.
const LONG_WIN = { deal: 255107, rules: { cells: 0, runs: "single", autoplay: "off" } };

test("hints continue a very long win with no new search", async () => {
  const game = { ...LONG_WIN, effort: "fast", time_limit: 120 };
  const first = await coach.hint(game);
  const second = await coach.hint({ ...game, history: [first.move] });
  assert.ok(first.moves_left > 300);
  assert.deepEqual([second.search.cached, second.moves_left], [true, first.moves_left - 1]);
});

/** A coach whose search thread has a fake clock, which advances by 1 ms each time it is read. */
function coachWithFakeClock(t) {
  const { Worker } = threads;
  const clock = "{ let now = 0; performance.now = () => ++now; }";
  t.mock.method(threads, "Worker", function withFakeClock(script, options) {
    return new Worker(clock + script, options);
  });
  return offline();
}

test("a shortening that ran out of time is repeated only with more time", async (t) => {
  const hurried = await coachWithFakeClock(t);
  const first = await hurried.hint({ deal: 1, time_limit: 0.008 });
  const next = { deal: 1, history: [first.move] };
  const second = await hurried.hint({ ...next, time_limit: 0.008 });
  const longer = await hurried.hint({ ...next, time_limit: 60 });

  assert.deepEqual([second.search.cached, second.moves_left], [true, first.moves_left - 1]);
  assert.ok(!longer.search.cached && longer.moves_left < second.moves_left);
});

test("a search that ran out of time before any win is not repeated if one is cached", async (t) => {
  const hurried = await coachWithFakeClock(t);
  const { moves_left } = await hurried.hint({ deal: 1, effort: "fast" });
  for (const cached of [false, true]) {
    const hint = await hurried.hint({ deal: 1, time_limit: 0.0001 });
    assert.deepEqual([hint.search.cached, hint.moves_left], [cached, moves_left]);
  }
});

test("changing an answer does not affect later answers", async () => {
  const first = await coach.rescue({ deal: 5 });
  const { search, ...expected } = structuredClone(first);
  for (const { cards } of first.moves) cards.length = 0;
  for (const column of first.position_after.columns) column.reverse();
  first.rules.cells = 0;

  assert.deepEqual({ ...(await coach.rescue({ deal: 5 })), search }, { ...expected, search });
});

test("values that JSON cannot hold are rejected too", async () => {
  const cycle = { deal: 1 };
  cycle.history = [cycle];
  const holes = { position: { columns: Array(8) } };
  const values = [
    undefined,
    Number.NaN,
    1n,
    Symbol("s"),
    () => {},
    new Date(),
    Object.create(null),
  ];
  const fields = ["deal", "position", "rules", "history", "effort", "time_limit", "count", "lang"];
  const bodies = values.flatMap((value) => [value, ...fields.map((name) => ({ [name]: value }))]);

  for (const body of [cycle, holes, ...bodies]) await assert.rejects(coach.rescue(body), ApiError);
  assert.ok((await coach.rescue({ deal: 1 })).available);
});
