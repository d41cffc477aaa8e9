// Every game under way has an entry of its own, so that a new one never takes an old one's place.
//
// A tab remembers which entry it plays, and as what it last saw it. If another tab has played on in
// that entry meanwhile, this tab's game goes into a new one.

import { isWon, movesMade, positionOf } from "./game.js";
import { pilesOf } from "./position.js";
import { randomId, store, tabStore } from "./storage.js";

const ENTRY = "game.";
const MOST_GAMES = 30;
const MOST_DAILY_GAMES = 10;

/** @type {SavedGame | null} */
let held = null;

/** @param {Game} one @param {Game} other */
const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** The game that this tab had before a reload, or else the last one played. */
export function lastGame() {
  adoptGameOfFirstRelease();
  held ??= [tabStore.load("game"), ...savedGames()].find(isWhole) ?? null;
  return held?.game ?? null;
}

/** The latest first. @returns {SavedGame[]} */
export function savedGames() {
  const entries = store.names(ENTRY).map((name) => store.load(name));
  return entries.filter(isWhole).sort((one, other) => other.savedAt - one.savedAt);
}

export function otherGames() {
  return savedGames().filter(({ name, game }) => name !== held?.name && isWorthKeeping(game));
}

/**
 * Gives the entry of the game that `game` has replaced in this tab, if it is another game.
 * @param {Game} game
 */
export function keep(game) {
  const left = held?.game.id === game.id ? null : held;
  const name = entryFor(game) ?? ENTRY + randomId();
  // With a fraction, as two saves may share a millisecond.
  held = { name, game, savedAt: Math.max(Date.now(), (held?.savedAt ?? 0) + 0.01) };
  store.save(name, held);
  tabStore.save("game", held);
  if (left) dropOldGames();
  return left;
}

/** @param {Game} game */
function entryFor(game) {
  if (held?.game.id === game.id) {
    const stored = store.load(held.name);
    if (!isWhole(stored) || same(stored.game, held.game)) return held.name;
  }
  return savedGames().find((entry) => same(entry.game, game))?.name;
}

/** A numbered deal that nobody has touched can be dealt again. @param {Game} game */
function isWorthKeeping(game) {
  return Boolean(game.date) || (!isWon(game) && (movesMade(game) > 0 || !game.deal));
}

function dropOldGames() {
  const others = otherGames();
  const kept = [
    held,
    ...others.filter(({ game }) => game.date).slice(0, MOST_DAILY_GAMES),
    ...others.filter(({ game }) => !game.date).slice(0, MOST_GAMES),
  ].map((entry) => entry?.name);
  for (const name of store.names(ENTRY)) if (!kept.includes(name)) store.save(name, null);
}

/** That release kept one game for all tabs. */
function adoptGameOfFirstRelease() {
  const id = randomId();
  const entry = { name: ENTRY + id, game: { ...store.load("game"), id }, savedAt: Date.now() };
  if (!isWhole(entry)) return;
  store.save(entry.name, entry);
  store.save("game", null);
}

/** @param {any} entry */
function isWhole(entry) {
  try {
    pilesOf(positionOf(entry.game));
    return Boolean(entry.name && entry.game.rules);
  } catch {
    return false;
  }
}
