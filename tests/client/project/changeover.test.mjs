// Following advice wins, however the server and the offline coach alternate.

import assert from "node:assert/strict";
import { test } from "node:test";
import { connect } from "freecell-client";
import { offline } from "freecell-client/offline";

const SERVICE = process.env.SERVICE;
const server = connect(SERVICE);

// In this game each side, left to its own line, undoes the other's move: b4 4b b4 4b.
const CIRCLING = { deal: 17452, rules: { cells: 3, runs: "single" }, effort: "fast" };

/**
 * A client with a new offline coach. While `network.isDown`, its requests fail as they would with
 * no connection; while `network.status` is set, they get that status.
 */
function unreliableClient(t) {
  const network = { isDown: false, status: null };
  const send = globalThis.fetch;
  t.mock.method(globalThis, "fetch", async (url, options) => {
    if (network.isDown) throw new TypeError("fetch failed");
    if (network.status) return Response.json({ code: "refused" }, { status: network.status });
    return send(url, options);
  });
  return { network, coach: connect(SERVICE, { fallback: offline(), fallbackAfterMs: 60_000 }) };
}

/** Plays to the end, and asserts that `moves_left` falls from the first offline answer on. */
async function follow(t, game, isDown, ask) {
  const { coach, network } = unreliableClient(t);
  const history = [];
  let [left, hasFailed] = [Infinity, false];
  for (let call = 0; left > 0; call++) {
    network.isDown = isDown(call);
    const { moves, moves_left } = await ask(coach, { ...game, history }, call);
    assert.ok(moves_left < left || (network.isDown && !hasFailed), `It rose at call ${call}`);
    hasFailed ||= network.isDown;
    left = moves_left;
    history.push(...moves);
  }
  network.isDown = false;
  assert.ok((await server.inspect({ deal: game.deal, rules: game.rules, history })).won);
}

async function hint(coach, game) {
  const { move, moves_left } = await coach.hint(game);
  return { moves: [move], moves_left };
}

for (const parity of [0, 1]) {
  test(`hints win with the server down on every second call, from call ${parity}`, (t) =>
    follow(t, CIRCLING, (call) => call % 2 === parity, hint));
}

test("hints, rescues that are played in part, and solutions continue one line", (t) =>
  follow(
    t,
    CIRCLING,
    (call) => call % 3 === 1,
    async (coach, game, call) => {
      const { length } = await coach.solve(game);
      const rescue = call % 2 ? await coach.rescue({ ...game, count: 3 }) : { moves: [] };
      const moves = rescue.moves.slice(0, 2);
      const advice = moves.length
        ? { moves, moves_left: rescue.moves_left + rescue.moves.length - moves.length }
        : await hint(coach, game);
      assert.equal(advice.moves.length + advice.moves_left, length);
      return advice;
    },
  ));

/** Leaves the server with a shorter line than the offline coach's `fast` one after `history`. */
const shortenOnServer = (deal, history) => server.solve({ deal, history, effort: "normal" });

test("the server's shorter line is ignored while the player follows the offline one", async (t) => {
  const { coach, network } = unreliableClient(t);
  const game = { deal: 24, effort: "fast" };
  network.isDown = true;
  const first = await coach.hint(game);
  network.isDown = false;
  assert.ok((await shortenOnServer(24, [first.move])).length < first.moves_left);

  for (const history of [[first.move], first.move.notation]) {
    const { answered_by, moves_left } = await coach.hint({ ...game, history });
    assert.deepEqual([answered_by, moves_left], ["offline", first.moves_left - 1]);
  }
  const { legal_moves } = await server.inspect({ deal: 24 });
  const ownMove = legal_moves.find(({ cards }) => cards[0] !== first.move.cards[0]);
  assert.equal((await coach.hint({ ...game, history: [ownMove] })).answered_by, "server");
});

test("the server's answer, with its reasons, is given when it is the same advice", async (t) => {
  const { coach, network } = unreliableClient(t);
  await server.hint({ deal: 617 });
  network.isDown = true;
  const first = await coach.hint({ deal: 617 });
  network.isDown = false;
  const second = await coach.hint({ deal: 617, history: [first.move] });
  assert.deepEqual([first.answered_by, second.answered_by], ["offline", "server"]);
  assert.ok(second.move.reason_text);
});

test("a rescue that the server refuses is not given on the offline line either", async (t) => {
  const { coach, network } = unreliableClient(t);
  network.isDown = true;
  const { move } = await coach.hint({ deal: 1 });
  Object.assign(network, { isDown: false, status: 403 });
  await assert.rejects(coach.rescue({ deal: 1, history: [move] }), { code: "refused" });
});

test("the offline coach's way out of a lost game is continued", async (t) => {
  const { coach, network } = unreliableClient(t);
  const game = { deal: 24, effort: "fast", history: [] };
  while ((await server.hint(game)).verdict === "solvable") {
    const { legal_moves } = await server.inspect({ deal: 24, history: game.history });
    game.history.push(legal_moves.find(({ to }) => to.type === "cell") ?? legal_moves[0]);
  }
  network.isDown = true;
  const { undo } = await coach.rescue(game);
  network.isDown = false;

  const kept = game.history.slice(0, -undo.count);
  for (const played of [0, 1, 3]) {
    const history = [...kept, ...undo.rescue.moves.slice(0, played)];
    assert.ok((await shortenOnServer(24, history)).length <= undo.moves_left - played);
    assert.equal((await coach.hint({ ...game, history })).moves_left, undo.moves_left - played);
  }
});
