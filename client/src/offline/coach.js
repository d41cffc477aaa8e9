// The entry point `freecell-client/offline`: a coach that needs no server. It runs the service's
// own search kernel and referee, compiled to WebAssembly.

import { KERNEL, REFEREE } from "../../generated/programs.js";
import { LIMITS } from "../../generated/tables.js";
import { optionalObject, readCallOptions } from "../arguments.js";
import { hint, rescue, solve } from "./advice.js";
import { dealJson } from "./answers.js";
import { loadDecisions } from "./decisions.js";
import { InputError } from "./errors.js";
import { readChoice, readInteger } from "./fields.js";
import { readDealNumber } from "./game-input.js";
import { bestLanguage, ENGLISH, readLanguages } from "./languages.js";
import { LineCache } from "./line-cache.js";
import { Planner } from "./planner.js";
import { randomDeal } from "./random-deal.js";
import { deal, loadReferee } from "./referee.js";
import { readFields, readGame } from "./requests.js";
import { readRules } from "./rules.js";
import { Searcher } from "./thread/searcher.js";
import { verify } from "./verify.js";

export { ApiError } from "../../../service/static/js/api.js";

/**
 * @import { CallOptions } from "../../types/index.js"
 * @import { Language } from "./languages.js"
 * @import { Search } from "./types.js"
 */

/** The compiled kernel, which all coaches share. @type {Promise<WebAssembly.Module> | undefined} */
let kernel;

/** @type {typeof import("../../types/offline.js").offline} */
export async function offline(options) {
  const given = optionalObject(options, "options");
  const languages = readLanguages(optionalObject(given.translations, "translations"));
  const names = [...languages.keys()];
  /** @param {any} tag */
  const nameFor = (tag) => (typeof tag === "string" && bestLanguage(tag, names)) || tag;
  /** @param {any} tag */
  const languageNamed = (tag) =>
    /** @type {Language} */ (languages.get(readChoice(nameFor(tag), "lang", names)));
  const lang = await withApiErrors(ENGLISH, () => languageNamed(given.lang ?? "en"));
  const memoryMb = given.memoryMb ?? LIMITS.usualMemoryMb;
  await withApiErrors(ENGLISH, () => readInteger(memoryMb, "memoryMb", 8, 2048));
  kernel ??= compile(REFEREE)
    .then(loadReferee)
    .then(() => compile(KERNEL))
    .then(loadDecisions);
  const searcher = new Searcher(await kernel, memoryMb);
  await searcher.start();
  const lines = new LineCache();

  /**
   * Makes a method of the coach from `work`, which may search and may throw an `InputError`.
   * @param {(body: any, search: Search, language: Language) => unknown} work
   * @returns {(body: any, options?: CallOptions) => Promise<any>}
   */
  function method(work) {
    return (body, callOptions) => {
      const language = languages.get(nameFor(body?.lang)) ?? lang;
      return withApiErrors(language, () => {
        const { signal } = readCallOptions(callOptions);
        signal?.throwIfAborted();
        languageNamed(body?.lang ?? "en");
        return work(body, (request) => searcher.search(request, signal), language);
      });
    };
  }

  /**
   * Makes the method for a route about a game: it validates the body, replays the game and calls
   * `answer`.
   * @param {string} route @param {(question: import("./advice.js").Question) => unknown} answer
   */
  const gameMethod = (route, answer) =>
    method((body, search, language) => {
      const fields = readFields(route, body);
      const planner = new Planner(lines, search, fields.effort, fields.time_limit);
      return answer({ game: readGame(fields), planner, fields, lang: language });
    });

  return {
    deal: (number, givenRules, callOptions) =>
      withApiErrors(lang, () => {
        readCallOptions(callOptions).signal?.throwIfAborted();
        const rules = readRules(givenRules);
        return dealJson(number, deal(readDealNumber(number), rules));
      }),
    randomDeal: method(randomDeal),
    solve: gameMethod("solve", solve),
    hint: gameMethod("hint", hint),
    rescue: gameMethod("rescue", rescue),
    verify: gameMethod("verify", verify),
    close: () => searcher.close(),
  };
}

/**
 * Runs `work`, and turns any `InputError` into an `ApiError` with a message in `lang`.
 * @template T @param {Language} lang @param {() => T} work
 */
async function withApiErrors(lang, work) {
  try {
    return await work();
  } catch (error) {
    throw error instanceof InputError ? error.toApiError(lang) : error;
  }
}

/** @param {string} packed WebAssembly, gzipped and then Base64-encoded. */
async function compile(packed) {
  const gzipped = new Blob([Uint8Array.from(atob(packed), (char) => char.charCodeAt(0))]);
  const bytes = gzipped.stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(bytes).arrayBuffer());
}
