// Stores JSON values in the browser. If storage is disabled or full, values are kept in memory
// until the page is closed.

const PREFIX = "freecell.v1.";

export class Store {
  /** @type {Map<string, unknown>} */
  #unsaved = new Map();
  #area;

  /** @param {() => Storage} area A function, as reading `localStorage` throws if it is disabled. */
  constructor(area) {
    this.#area = area;
  }

  /**
   * Returns the value, or null. Nothing is cached, because another tab may have changed it.
   * @param {string} name @returns {any}
   */
  load(name) {
    try {
      return this.#unsaved.get(name) ?? JSON.parse(this.#area().getItem(PREFIX + name) ?? "null");
    } catch {
      return null;
    }
  }

  /** @param {string} name @param {unknown} value Null removes it. */
  save(name, value) {
    this.#unsaved.delete(name);
    try {
      if (value === null) this.#area().removeItem(PREFIX + name);
      else this.#area().setItem(PREFIX + name, JSON.stringify(value));
    } catch {
      if (value !== null) this.#unsaved.set(name, value);
    }
  }

  /**
   * Lists the stored names that begin with `start`.
   * @param {string} start
   */
  names(start) {
    const names = new Set(this.#unsaved.keys());
    try {
      for (const key of Object.keys(this.#area())) {
        if (key.startsWith(PREFIX)) names.add(key.slice(PREFIX.length));
      }
    } catch {
      // Storage is disabled, so every name is in `#unsaved`.
    }
    return [...names].filter((name) => name.startsWith(start));
  }
}

/** Shared by all tabs. */
export const store = new Store(() => localStorage);
/** Private to this tab. */
export const tabStore = new Store(() => sessionStorage);

export const randomId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
