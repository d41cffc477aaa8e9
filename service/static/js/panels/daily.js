// The daily deal: its clock, and sending in a win.

import { attempt } from "../coach/voice.js";
import { dailyDeal } from "../deals.js";
import { byId } from "../dom.js";
import { describeMoves } from "../game.js";
import { clockTime } from "../language.js";
import { api, session } from "../session.js";
import { load, save } from "../storage.js";
import { afterPlayback } from "../table/playback.js";
import { drawResults } from "./results.js";

const TICK_MS = 250;
const LONGEST_TICK_MS = 2000; // Any longer, and the device was asleep.
const SHORTEST_GAME_MS = 5000; // The service takes no less,
const LONGEST_GAME_MS = 86_400_000; // and no more.

let lastTick = performance.now();

export function installDaily() {
  setInterval(tick, TICK_MS);
  session.on("change", tick);
  session.on("advised", () => isRunning() && update({ assisted: true }));
  session.on("inspected", ({ won }) => {
    if (!won || !isRunning()) return;
    tick();
    update({ won: true });
    attempt(showResults);
  });
}

export async function openDaily() {
  const game = await dailyDeal(session.signal);
  if (game.date !== session.game?.date) session.show(game);
  else if (record().won && (await session.inspect()).won) await showResults();
}

/** A player's first win is the one that counts, so sending it again just fetches the figures. */
export async function showResults() {
  const { game, signal } = session;
  const { elapsedMs, assisted } = record();
  const elapsed_ms = Math.min(Math.max(Math.round(elapsedMs), SHORTEST_GAME_MS), LONGEST_GAME_MS);
  const result = { player: playerId(), elapsed_ms, assisted, ...describeMoves(game) };

  const receipt = await api.post(`daily/${game.date}/results`, result).catch(async (error) => {
    if (error.problem?.code !== "day_closed") throw error;
    const stats = await api.get(`daily/${game.date}/stats`);
    return { elapsed_ms, assisted, stats, refusal: error.problem.detail };
  });
  signal.throwIfAborted(); // Only now: a win is sent in even if the player moves on.
  afterPlayback(() => drawResults(receipt));
}

/** Kept apart from the game, so that neither undo nor a restart turns the clock back. */
function record() {
  const { date } = session.game;
  const saved = load("daily");
  return saved?.date === date ? saved : { date, elapsedMs: 0, assisted: false, won: false };
}

const update = (changes) => save("daily", { ...record(), ...changes });
const isRunning = () => Boolean(session.game?.date) && !record().won;

/** The clock runs while the daily deal is in sight. */
function tick() {
  const passed = Math.min(performance.now() - lastTick, LONGEST_TICK_MS);
  lastTick = performance.now();
  if (isRunning() && !document.hidden) update({ elapsedMs: record().elapsedMs + passed });

  const clock = byId("clock");
  clock.hidden = !session.game?.date;
  if (!clock.hidden) clock.textContent = clockTime(record().elapsedMs);
}

function playerId() {
  const id = load("player") ?? crypto.getRandomValues(new Uint32Array(4)).join("-");
  save("player", id);
  return id;
}
