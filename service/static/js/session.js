// The game on screen, and the questions asked about it.
//
// Each position has its own abort signal. Whatever was asked about an earlier position is aborted
// by the next move, so a late answer can never act on the wrong one.

import { autoplayed, describeGame, describePosition, isWon, played } from "./game.js";
import { api, WAIT_SECONDS } from "./service.js";

/** A win must not wait for the service, which may be down. @type {Inspection} */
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
 * @property {void} change Another position is on screen, and what was said of the last one is void.
 * @property {void} moves After every `change`, and when autoplay adds moves of its own.
 * @property {void} shown Last after a `change`, once the table has caught up.
 * @property {Inspection} inspected This position's moves are known.
 * @property {void} advised The solver was consulted about this game.
 */

class Session {
  /** Null only until the first deal has come. */
  game = /** @type {Game} */ (/** @type {unknown} */ (null));
  isInspected = false;

  /** @type {{[Name in keyof Events]: ((detail: Events[Name]) => unknown)[]}} */
  #listeners = { change: [], moves: [], shown: [], inspected: [], advised: [] };
  #questions = new AbortController();
  /** @type {Promise<Inspection> | null} */
  #inspection = null;

  /** Aborted as soon as the position changes. */
  get signal() {
    return this.#questions.signal;
  }

  /**
   * @template {keyof Events} Name
   * @param {Name} event @param {(detail: Events[Name]) => unknown} listener
   */
  on(event, listener) {
    this.#listeners[event].push(listener);
  }

  /** @param {Game} game */
  show(game) {
    this.#questions.abort();
    this.#questions = new AbortController();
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

  /** The answer of /v1/inspect. It is asked for once a position, or again if that failed. */
  inspect() {
    this.#inspection ??= this.#fetchInspection(this.signal);
    return this.#inspection;
  }

  /**
   * Acts on the inspection, unless another move got in first while it was on its way.
   * @template T @param {(inspection: Inspection) => T} act
   */
  async onceInspected(act) {
    const { signal } = this;
    const inspection = await this.inspect();
    signal.throwIfAborted();
    return act(inspection);
  }

  /**
   * Asks about the position alone, once no automatic move is due in it.
   * @param {string} route @param {object} fields
   */
  ask(route, fields) {
    return this.onceInspected(() =>
      api.post(route, { ...describePosition(this.game), ...fields }, this.signal),
    );
  }

  /**
   * Asks the solver about the whole game so far, or about an `earlier` stage of it.
   * @param {string} route @param {Game} [earlier]
   */
  async consult(route, earlier) {
    const answer = await this.onceInspected(() =>
      api.post(route, { ...describeGame(earlier ?? this.game), wait: WAIT_SECONDS }, this.signal),
    );
    this.#emit("advised", undefined);
    return answer;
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
