// A program that names every type that the package exports. A change to it is a break for users.

import type * as types from "freecell-client";
import { ApiError, connect } from "freecell-client";
import type { OfflineCoach, OfflineOptions } from "freecell-client/offline";
import { ApiError as OfflineError, offline } from "freecell-client/offline";

const lang: types.Language = "ru-informal";
const rules: types.Rules = { game: "freecell", cells: 3, take_back: true, autoplay: "off" };
const call: types.CallOptions = { signal: AbortSignal.timeout(1) };
const options: types.ConnectOptions = { key: "k", lang };
const local: OfflineCoach = await offline({ lang, memoryMb: 64 } satisfies OfflineOptions);
const withFallback: types.FallbackOptions = { ...options, fallback: local, fallbackAfterMs: 1 };
const server: types.Client = connect(new URL("http://127.0.0.1"), options);
const both: types.ClientWithFallback = connect("/", withFallback);

const position: types.Position = (await local.deal(617, rules, call)).position;
const history: types.MoveToPlay[] = [];
const game = { position, rules, history };
const hint: types.Method<types.Body<"/v1/hint">, types.Answer<"/v1/hint">> = server.hint;
const move: types.Move | null = (await hint(game, call)).move;
move?.to satisfies types.Place | undefined;
(await local.hint(game, call)) satisfies types.Offline<types.Schemas["Hint"]>;
(await both.rescue(game, call)).answered_by satisfies "server" | "offline";

for (const coach of [server, local satisfies types.OfflineCoach, both]) {
  await coach.verify({ ...game, moves: (await coach.solve(game, call)).moves }, call);
}
await Promise.all([server.analyze(game), server.review(game), server.inspect(game, call)]);
await Promise.all([server.rate({ deal: 1 }), server.rules(), server.deal(1, rules, call)]);
await server.randomDeal({ difficulty: "hard" } satisfies types.Query<"/v1/deals/random">, call);

const { date } = await server.daily(undefined, call);
await server.results(date, { player: "a", moves: history, elapsed_ms: 9000 }, call);
await Promise.all([server.stats(date, call), server.calendar({ days: 1 }, call)]);
await Promise.all([server.setDaily(date, { deal: 5 }, call), server.dropDaily(date, call)]);
await Promise.all([server.job("id", { wait: 1 }, call), server.cancelJob("id", call)]);
await Promise.all([server.healthz(call), server.readyz(call)]);
local.close();

await server.metrics(call).catch((error) => {
  if (!(error instanceof ApiError || error instanceof OfflineError)) throw error;
  [error.code, error.problem, error.retryAfterMs] satisfies [string, types.Problem, number];
});
