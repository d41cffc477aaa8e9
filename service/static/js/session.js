// The game on screen, and the questions asked about it.
//
// Each position has its own abort signal. Whatever was asked about an earlier position is aborted
// by the next move, so a late answer can never act on the wrong one.

import { Api } from "./api.js";
import { autoplayed, describeGame, describePosition, played } from "./game.js";

export const api = new Api(document.baseURI);

/**
 * Events:
 *   change     another position is on screen, and what was said of the last one is void
 *   moves      the game's moves changed: after every `change`, and when autoplay adds its own
 *   inspected  the service has listed this position's moves; comes with the answer
 *   advised    the solver was consulted about this game
 */
class Session {
  game = null;

  #listeners = { change: [], moves: [], inspected: [], advised: [] };
  #questions = new AbortController();
  #inspection = null;

  /** Aborted as soon as the position changes. */
  get signal() {
    return this.#questions.signal;
  }

  on(event, listener) {
    this.#listeners[event].push(listener);
  }

  show(game) {
    this.#questions.abort();
    this.#questions = new AbortController();
    this.#inspection = null;
    this.game = game;
    this.#emit("change");
    this.#emit("moves");
  }

  play(...moves) {
    this.show(played(this.game, ...moves));
  }

  /** The answer of /v1/inspect. It is asked for once a position, or again if that failed. */
  inspect() {
    this.#inspection ??= this.#fetchInspection(this.signal);
    return this.#inspection;
  }

  /** Acts on the inspection, unless another move got in first while it was on its way. */
  async onceInspected(act) {
    const { signal } = this;
    const inspection = await this.inspect();
    signal.throwIfAborted();
    return act(inspection);
  }

  /** Asks about the position alone. */
  ask(route, fields = {}) {
    return this.#post(route, describePosition, fields);
  }

  /** Asks the solver about the whole game so far. */
  async consult(route) {
    const answer = await this.#post(route, describeGame);
    this.#emit("advised");
    return answer;
  }

  /** After the inspection, so that no automatic move is still due when the answer is played. */
  #post(route, describe, fields) {
    return this.onceInspected(() =>
      api.post(route, { ...describe(this.game), ...fields }, this.signal),
    );
  }

  async #fetchInspection(signal) {
    const answer = await api.post("inspect", describePosition(this.game), signal).catch((error) => {
      if (!signal.aborted) this.#inspection = null;
      throw error;
    });
    if (answer.auto_before.length > 0) {
      this.game = autoplayed(this.game, answer.auto_before);
      this.#emit("moves");
    }
    this.#emit("inspected", answer);
    return answer;
  }

  #emit(event, detail) {
    for (const listener of this.#listeners[event]) listener(detail);
  }
}

export const session = new Session();
