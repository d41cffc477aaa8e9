// Brings what earlier releases saved in the browser to today's form. No other file knows the old
// forms, and each step deletes what it has converted, so it runs once.

import { ApiError } from "./api.js";
import { dayOf } from "./daily/record.js";
import { isValid, savedGames } from "./saved-games.js";
import { api } from "./service.js";
import { randomId, store, tabStore } from "./storage.js";

/** Throws if it needs the service and cannot reach it. It can then be called again. */
export async function migrateSavedData() {
  moveSharedGame();
  for (const entry of savedGames()) await addDealId(store, entry.name);
  await addDealId(tabStore, "game");
  await moveDailyRecord();
}

/** One game for all tabs was saved under "game". It gets an entry of its own. */
function moveSharedGame() {
  const id = randomId();
  const entry = { name: `game.${id}`, game: { ...store.load("game"), id }, savedAt: Date.now() };
  if (isValid(entry)) store.save(entry.name, entry);
  store.save("game", null);
}

/**
 * A daily game had no `dealId`, and its records were named after its first column. If the day has
 * another deal by now, that name stays as its id.
 * @param {import("./storage.js").Store} storage @param {string} name
 */
async function addDealId(storage, name) {
  const entry = storage.load(name);
  if (!isValid(entry) || !entry.game.date || entry.game.dealId) return;
  const old = { ...entry.game, dealId: entry.game.start.columns[0].join("") };
  const day = await fetchDay(old.date);
  const game = day && isSameDeal(old, day) ? { ...old, dealId: day.id } : old;
  for (const kind of ["clock", "assisted", "result"]) {
    const record = store.load(`day.${kind}.${dayOf(old)}`);
    store.save(`day.${kind}.${dayOf(old)}`, null);
    saveUnlessThere(`day.${kind}.${dayOf(game)}`, record);
  }
  storage.save(name, { ...entry, game });
}

/** Only the last day played had a record, under "daily". */
async function moveDailyRecord() {
  const record = store.load("daily");
  if (typeof record?.date === "string") {
    const played = savedGames().find(({ game }) => game.date === record.date && !game.track);
    const dealId = played?.game.dealId ?? (await fetchDay(record.date))?.id;
    const day = dayOf({ date: record.date, dealId });
    saveUnlessThere(`day.clock.${day}`, { elapsedMs: record.elapsedMs });
    saveUnlessThere(`day.assisted.${day}`, record.assisted || null);
  }
  store.save("daily", null);
}

/** @param {string} name @param {unknown} value */
const saveUnlessThere = (name, value) => store.save(name, store.load(name) ?? value);

/** @param {string} date @returns {Promise<Schemas["Daily"] | null>} Null if there is no such day. */
async function fetchDay(date) {
  try {
    return await api.get(`daily/${encodeURIComponent(date)}`);
  } catch (error) {
    if (error instanceof ApiError && ["daily_not_found", "invalid_field"].includes(error.code)) {
      return null;
    }
    throw error;
  }
}

/**
 * Autoplay is left out of the comparison, as a player may switch it.
 * @param {Game} game @param {Schemas["Daily"]} day
 */
function isSameDeal({ start, rules }, day) {
  const names = /** @type {(keyof Rules)[]} */ (Object.keys(rules));
  return (
    JSON.stringify(start.columns) === JSON.stringify(day.position.columns) &&
    names.every((name) => name === "autoplay" || rules[name] === day.rules[name])
  );
}
