// The ways to get a game from the service. Each resolves to a new game.

import { newGame } from "./game.js";
import { api } from "./session.js";
import { load } from "./storage.js";

export const preferredAutoplay = () => (load("autoplay", true) ? "safe" : "off");

const withPreference = (rules) => ({ autoplay: preferredAutoplay(), ...rules });

export async function numberedDeal(number, rules, signal) {
  const path = `deals/${/^\d+$/.test(number) ? number : 0}`; // For 0, the service names the range.
  return newGame(await api.get(path, withPreference(rules), signal));
}

/** `wishes` are the rules, with `solvable` and `difficulty` if wanted. */
export async function randomDeal(wishes, signal) {
  return newGame(await api.get("deals/random", withPreference(wishes), signal));
}

export async function pastedBoard({ text, layout = null }, rules, signal) {
  const body = { position: text, layout, rules: withPreference(rules) };
  return newGame(await api.post("inspect", body, signal));
}

export async function dailyDeal(signal) {
  const daily = await api.get("daily", {}, signal);
  return newGame({ ...daily, rules: { ...daily.rules, autoplay: preferredAutoplay() } });
}
