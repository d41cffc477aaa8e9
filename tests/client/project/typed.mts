import {
  ApiError,
  type Client,
  connect,
  type MoveToPlay,
  type OfflineCoach,
} from "freecell-client";
import { offline } from "freecell-client/offline";

const server = connect("http://127.0.0.1:8000", { key: "k", lang: "ru-informal" });
const local = await offline();
const history: MoveToPlay[] = [];

for (const coach of [server, local] satisfies (Client | OfflineCoach)[]) {
  const { position, rules } = await coach.deal(617, { autoplay: "off" });
  const { move, undo } = await coach.hint({ position, rules, history });
  if (move) history.push(move);
  if (move?.to.type === "foundation") move.to.suit satisfies "C" | "D" | "H" | "S";
  undo?.rescue?.moves[0]?.text satisfies string | undefined;
}

(await server.rescue({ deal: 1, history: "4a", count: 3 })).summary satisfies string | null;
(await server.results("2027-03-01", { player: "a", moves: history, elapsed_ms: 9000 })).stats
  .players;
(await server.randomDeal({ difficulty: "hard" })).par satisfies number | undefined;

const both = connect("/", { fallback: offline() });
const answer = await both.hint({ deal: 1 }, { signal: AbortSignal.timeout(1) });
if (answer.answered_by === "server") answer.move?.goal_text satisfies string | null | undefined;

try {
  // @ts-expect-error: misspelt
  await server.hint({ dael: 1 });
  // @ts-expect-error: no such policy
  await local.hint({ deal: 1, rules: { autoplay: "sometimes" } });
  // @ts-expect-error: only the server reads text
  await local.hint({ deal: 1, history: "4a" });
  // @ts-expect-error: only the server gives reasons
  (await local.rescue({ deal: 1 })).undo?.better_move?.reason_text;
  // @ts-expect-error: either may have answered
  answer.move?.reason_text;
  answer.move?.goal_text satisfies string | null | undefined;
  // @ts-expect-error: only the server reviews
  await local.review({ deal: 1 });
} catch (error) {
  if (error instanceof ApiError) error.code satisfies string;
}

new ApiError({ code: "no_answer" }, 1000).retryAfterMs satisfies number;
(await server.daily(undefined, { track: "hard", timezone: "Asia/Tokyo" })).id satisfies string;
