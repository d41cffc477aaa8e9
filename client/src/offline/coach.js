// The coach that needs no server: the service's own kernel, referee and weights, as WebAssembly.

import { KERNEL, REFEREE } from "../../generated/programs.js";
import { LIMITS } from "../../generated/tables.js";
import { hint, rescue, solve } from "./advice.js";
import { readChoice, readWhole } from "./fields.js";
import { Lines } from "./lines.js";
import { readDealNumber, readRules } from "./parts.js";
import { Planner } from "./planner.js";
import { deal, seatReferee } from "./referee.js";
import { Refusal } from "./refusals.js";
import { readFields, readGame } from "./requests.js";
import { positionOf } from "./table.js";
import { Searcher } from "./thread/searcher.js";
import { verify } from "./verify.js";
import { LANGUAGES } from "./words.js";

export { ApiError } from "../../../service/static/js/api.js";

/**
 * @import { CallOptions } from "../../types/index.js"
 * @import { Order } from "./types.js"
 */

/** @type {Promise<WebAssembly.Module> | undefined} */
let loading;

/** @type {typeof import("../../types/offline.js").offline} */
export async function offline({ lang = "en", memoryMb = LIMITS.usualMemoryMb } = {}) {
  await inWords("en", () => {
    readChoice(lang, "lang", LANGUAGES);
    readWhole(memoryMb, "memoryMb", 8, 2048);
  });
  loading ??= compile(REFEREE)
    .then(seatReferee)
    .then(() => compile(KERNEL));
  const searcher = new Searcher(await loading, memoryMb);
  await searcher.start();
  const lines = new Lines();

  /**
   * @param {string} route @param {(question: import("./advice.js").Question) => unknown} answer
   * @returns {(body: any, options?: CallOptions) => Promise<any>}
   */
  function method(route, answer) {
    return (body, { signal } = {}) => {
      const spoken = LANGUAGES.includes(body?.lang) ? body.lang : lang;
      return inWords(spoken, () => {
        signal?.throwIfAborted();
        const fields = readFields(route, body);
        /** @param {Order} order */
        const search = (order) => searcher.search(order, signal);
        const planner = new Planner(lines, search, fields.effort, fields.time_limit);
        return answer({ game: readGame(fields), planner, fields, lang: spoken });
      });
    };
  }

  return {
    deal: (number, options, { signal } = {}) =>
      inWords(lang, () => {
        signal?.throwIfAborted();
        const rules = readRules(options);
        const position = positionOf(deal(readDealNumber(number), rules));
        return { deal: number, numbering: /** @type {const} */ ("microsoft"), position, rules };
      }),
    solve: method("solve", solve),
    hint: method("hint", hint),
    rescue: method("rescue", rescue),
    verify: method("verify", verify),
    close: () => searcher.close(),
  };
}

/** @template T @param {string} lang @param {() => T} work */
async function inWords(lang, work) {
  try {
    return await work();
  } catch (error) {
    throw error instanceof Refusal ? error.inWords(lang) : error;
  }
}

/** @param {string} packed Gzipped, and in Base64. */
async function compile(packed) {
  const gzipped = new Blob([Uint8Array.from(atob(packed), (sign) => sign.charCodeAt(0))]);
  const bytes = gzipped.stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(bytes).arrayBuffer());
}
