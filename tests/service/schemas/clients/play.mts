// Plays a game through the types that openapi-typescript generates, with no cast.
import createClient from "openapi-fetch";
import type { components, paths } from "./api.js";

declare const process: { argv: string[] };

type Schemas = components["schemas"];

function name(place: Schemas["Place"]): string {
  return place.type === "foundation" ? place.suit : place.index.toFixed();
}

const api = createClient<paths>({ baseUrl: process.argv[2] });
const dealt = await api.GET("/v1/deals/{number}", {
  params: { path: { number: 617 }, query: { take_back: true } },
});
if (!dealt.data) throw new Error(dealt.error.detail);

const history: Schemas["Move"][] = [];
let rules = dealt.data.rules;
for (;;) {
  const { data, error } = await api.POST("/v1/hint", {
    body: { position: dealt.data.position, rules, history },
  });
  if (!data) throw new Error(error.code);
  if (!("move" in data)) throw new Error(data.state);
  if (!data.move) {
    console.log(data.position.foundations.D, history.map((move) => name(move.to)).length);
    break;
  }
  history.push(data.move);
  rules = data.rules;
}

export function mistakes(hint: Schemas["Hint"], place: Schemas["Place"]): unknown[] {
  const least: Schemas["RescueRequest"] = { deal: 1, rules: {} };
  // @ts-expect-error
  const field: Schemas["SearchRequest"] = { deal: 1, efort: "fast" };
  // @ts-expect-error
  const rule: Schemas["SearchRequest"] = { deal: 1, rules: { takeback: true } };
  // @ts-expect-error
  const choice: Schemas["SearchRequest"] = { deal: 1, rules: { game: "spider" } };
  // @ts-expect-error
  const inAnswer = hint.movesLeft;
  // @ts-expect-error
  const inMove = hint.move?.reasonText;
  // @ts-expect-error
  const suit = hint.position.foundations.X;
  // @ts-expect-error
  const notNarrowed = place.index;
  return [least, field, rule, choice, inAnswer, inMove, suit, notNarrowed];
}
