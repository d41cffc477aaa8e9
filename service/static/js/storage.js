// What survives a reload. Where the browser refuses to store, it lasts until the page is closed.

const PREFIX = "freecell.v1.";
const known = new Map();

export function load(name, fallback = null) {
  try {
    return known.get(name) ?? JSON.parse(localStorage.getItem(PREFIX + name)) ?? fallback;
  } catch {
    return fallback;
  }
}

export function save(name, value) {
  known.set(name, value);
  try {
    localStorage.setItem(PREFIX + name, JSON.stringify(value));
  } catch {
    // Storage is full or switched off.
  }
}
