// Saves games in local storage. Each game in progress has its own entry, so starting a new game
// never overwrites an old one.
//
// Each tab remembers which entry it is playing, and what it last saved there. If another tab has
// changed that entry since, this tab saves its game in a new entry.

import { isWon, movesMade, positionOf } from "./game.js";
import { pilesOf } from "./position.js";
import { randomId, store, tabStore } from "./storage.js";

const ENTRY_PREFIX = "game.";
const MAX_GAMES = 30;
const MAX_DAILY_GAMES = 10;

/** This tab's entry, as this tab last saved it. @type {SavedGame | null} */
let current = null;

/** @param {Game} one @param {Game} other */
const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** Returns the game that this tab had before a reload, or else the last one played in any tab. */
export function lastGame() {
  current ??= [tabStore.load("game"), ...savedGames()].find(isValid) ?? null;
  return current?.game ?? null;
}

/** Returns all valid entries, newest first. @returns {SavedGame[]} */
export function savedGames() {
  const entries = store.names(ENTRY_PREFIX).map((name) => store.load(name));
  return entries.filter(isValid).sort((one, other) => other.savedAt - one.savedAt);
}

/** Returns the entries to list under "Your games". */
export function otherGames() {
  return savedGames().filter(({ name, game }) => name !== current?.name && isWorthKeeping(game));
}

/**
 * Saves `game` as this tab's game. If it replaces a different game, returns that game's entry.
 * @param {Game} game
 */
export function saveGame(game) {
  const previous = current?.game.id === game.id ? null : current;
  const name = entryFor(game) ?? ENTRY_PREFIX + randomId();
  // The 0.01 keeps two saves in the same millisecond in order.
  current = { name, game, savedAt: Math.max(Date.now(), (current?.savedAt ?? 0) + 0.01) };
  store.save(name, current);
  tabStore.save("game", current);
  if (previous) dropOldGames();
  return previous;
}

/**
 * Returns the name of an existing entry that the game can safely be saved in, if there is one.
 * @param {Game} game
 */
function entryFor(game) {
  if (current?.game.id === game.id) {
    const stored = store.load(current.name);
    if (!isValid(stored) || same(stored.game, current.game)) return current.name;
  }
  return savedGames().find((entry) => same(entry.game, game))?.name;
}

/**
 * Daily games are always kept. Others are kept unless they are won, or are numbered deals with no
 * moves, which can simply be dealt again.
 * @param {Game} game
 */
function isWorthKeeping(game) {
  return Boolean(game.date) || (!isWon(game) && (movesMade(game) > 0 || !game.deal));
}

/** Games that are untouched or won are dropped before those in progress. */
function dropOldGames() {
  /** @param {SavedGame} entry */
  const inProgress = ({ game }) => Number(movesMade(game) > 0 && !isWon(game));
  const others = otherGames().sort((one, other) => inProgress(other) - inProgress(one));
  const kept = [
    current,
    ...others.filter(({ game }) => game.date).slice(0, MAX_DAILY_GAMES),
    ...others.filter(({ game }) => !game.date).slice(0, MAX_GAMES),
  ].map((entry) => entry?.name);
  for (const name of store.names(ENTRY_PREFIX)) if (!kept.includes(name)) store.save(name, null);
}

/**
 * Whether the entry holds a game that can be replayed. Storage may be damaged.
 * @param {any} entry
 */
export function isValid(entry) {
  try {
    pilesOf(positionOf(entry.game));
    return Boolean(entry.name && entry.game.rules);
  } catch {
    return false;
  }
}
