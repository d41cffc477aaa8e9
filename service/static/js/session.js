// Holds the game on screen, and sends the requests about it.
//
// Each position has its own abort signal. A move aborts every request about the previous position,
// so a late answer can never be applied to the wrong one.

import { autoplayed, describeGame, describePosition, isWon, played } from "./game.js";
import { api, WAIT_SECONDS } from "./service.js";

/**
 * Used in place of /v1/inspect for a won game, so that a win shows even if the service is down.
 * @type {Inspection}
 */
const WON = {
  won: true,
  no_moves: false,
  can_finish: false,
  finish: [],
  legal_moves: [],
  auto_before: [],
};

/**
 * @typedef {object} Events
 * @property {void} change The position has changed, so messages about the last one are stale.
 * @property {void} moves Follows every `change`. Also sent when autoplay adds moves.
 * @property {void} shown Follows `change` and `moves`, once their listeners have all run.
 * @property {Inspection} inspected The position's legal moves have arrived.
 * @property {Schemas["Hint"]["verdict"]} judged A search has given its verdict on the position.
 * @property {void} solverUsed The player has had the solver's help in this game.
 */

class Session {
  /** Null until the first deal has arrived. */
  game = /** @type {Game} */ (/** @type {unknown} */ (null));
  isInspected = false;

  /** @type {{[Name in keyof Events]: ((detail: Events[Name]) => unknown)[]}} */
  #listeners = { change: [], moves: [], shown: [], inspected: [], judged: [], solverUsed: [] };
  #requests = new AbortController();
  /** @type {Promise<Inspection> | null} */
  #inspection = null;

  /** Aborted as soon as the position changes. */
  get signal() {
    return this.#requests.signal;
  }

  /**
   * @template {keyof Events} Name
   * @param {Name} event @param {(detail: Events[Name]) => unknown} listener
   */
  on(event, listener) {
    this.#listeners[event].push(listener);
  }

  /**
   * Makes `game` the current game, and aborts all requests about the previous position.
   * @param {Game} game
   */
  show(game) {
    this.#requests.abort();
    this.#requests = new AbortController();
    this.#inspection = null;
    this.isInspected = false;
    this.game = game;
    this.#emit("change", undefined);
    this.#emit("moves", undefined);
    this.#emit("shown", undefined);
  }

  /** @param {...BareMove} moves */
  play(...moves) {
    this.show(played(this.game, ...moves));
  }

  /** Resolves to the answer of /v1/inspect for this position. Only a failed request is repeated. */
  inspect() {
    this.#inspection ??= this.#fetchInspection(this.signal);
    return this.#inspection;
  }

  /**
   * Calls `act` with the position's inspection. Rejects with an AbortError if the position changes
   * before the inspection arrives.
   * @template T @param {(inspection: Inspection) => T} act
   */
  async onceInspected(act) {
    const { signal } = this;
    const inspection = await this.inspect();
    signal.throwIfAborted();
    return act(inspection);
  }

  /**
   * Posts the current position, without its history, after any pending autoplay has been applied.
   * @param {string} route @param {object} fields
   */
  askAboutPosition(route, fields) {
    return this.onceInspected(() =>
      api.post(route, { ...describePosition(this.game), ...fields }, this.signal),
    );
  }

  /**
   * Posts the game with its history, or an `other` state of it. This counts as help in a daily deal.
   * @param {string} route @param {Game} [other]
   */
  async askSolver(route, other) {
    const answer = await this.onceInspected(() =>
      api.post(route, { ...describeGame(other ?? this.game), wait: WAIT_SECONDS }, this.signal),
    );
    this.#emit("solverUsed", undefined);
    if (!other) this.#emit("judged", answer.verdict);
    return answer;
  }

  /** Asks only whether the position can be won. The verdict is also sent as `judged`. */
  async askVerdict() {
    const answer = await this.askAboutPosition("hint", { effort: "fast", wait: WAIT_SECONDS });
    this.#emit("judged", answer.verdict);
    return answer.verdict;
  }

  /** @param {AbortSignal} signal */
  async #fetchInspection(signal) {
    const { game } = this;
    /** @type {Inspection} */
    let answer;
    try {
      answer = await (isWon(game) ? WON : api.post("inspect", describePosition(game), signal));
    } catch (error) {
      if (!signal.aborted) this.#inspection = null;
      throw error;
    }
    signal.throwIfAborted();
    if (answer.auto_before.length > 0) {
      this.game = autoplayed(game, answer.auto_before);
      this.#emit("moves", undefined);
    }
    this.isInspected = true;
    this.#emit("inspected", answer);
    return answer;
  }

  /** @template {keyof Events} Name @param {Name} event @param {Events[Name]} detail */
  #emit(event, detail) {
    for (const listener of this.#listeners[event]) listener(detail);
  }
}

export const session = new Session();
