// What survives a reload. Where the browser refuses to store, it lasts until the page is closed.

const PREFIX = "freecell.v1.";

class Store {
  /** @type {Map<string, unknown>} */
  #unsaved = new Map();
  #area;

  /** @param {() => Storage} area Even naming it throws where storage is switched off. */
  constructor(area) {
    this.#area = area;
  }

  /**
   * It is read afresh each time, as another tab may have written.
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

  /** @param {string} start What the names begin with. */
  names(start) {
    const names = new Set(this.#unsaved.keys());
    try {
      for (const key of Object.keys(this.#area())) {
        if (key.startsWith(PREFIX)) names.add(key.slice(PREFIX.length));
      }
    } catch {
      // Then all are unsaved.
    }
    return [...names].filter((name) => name.startsWith(start));
  }
}

/** All tabs share it. */
export const store = new Store(() => localStorage);
export const tabStore = new Store(() => sessionStorage);

export const randomId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
