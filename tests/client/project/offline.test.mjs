import assert from "node:assert/strict";
import { test } from "node:test";
import { ApiError, offline } from "freecell-client/offline";

// Proving it lost takes gigabytes.
const HOPELESS = { deal: 982, rules: { cells: 2 } };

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

test("a caller may change what it was given", async () => {
  const first = await coach.rescue({ deal: 5 });
  const { search, ...expected } = structuredClone(first);
  for (const { cards } of first.moves) cards.length = 0;
  for (const column of first.position_after.columns) column.reverse();
  first.rules.cells = 0;

  assert.deepEqual({ ...(await coach.rescue({ deal: 5 })), search }, { ...expected, search });
});

test("values that JSON lacks are refused too", async () => {
  const circle = { deal: 1 };
  circle.history = [circle];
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

  for (const body of [circle, holes, ...bodies]) await assert.rejects(coach.rescue(body), ApiError);
  await assert.rejects(offline({ lang: "de" }), { code: "invalid_field" });
  await assert.rejects(offline({ memoryMb: 0 }), { code: "invalid_field" });
  assert.ok((await coach.rescue({ deal: 1 })).available);
});
