// The tracks of the daily deal: the series of deals that the service runs side by side.

import { t } from "../language.js";
import { api } from "../service.js";

const MAIN_TRACK = "main";

/**
 * Resolves to the tracks' names, with the main one first.
 * @param {AbortSignal} signal @returns {Promise<string[]>}
 */
export const fetchTracks = async (signal) => (await api.get("daily/tracks", {}, signal)).tracks;

/**
 * Returns the name, or undefined for the main track, which the page stores and sends unnamed.
 * @param {string | null} [track]
 */
export const unlessMain = (track) => (track && track !== MAIN_TRACK ? track : undefined);

/**
 * Turns a name such as `two_cells` into "Series “Two cells”". By itself, a name such as `hard`
 * could be taken for a difficulty.
 * @param {string} [track]
 */
export function trackTitle(track) {
  const words = unlessMain(track)?.replace(/[_-]+/g, " ");
  if (!words) return t("tracks.main");
  return t("tracks.named", { name: words[0].toUpperCase() + words.slice(1) });
}

/**
 * Returns the path of a route under the result's day and track.
 * @param {DailyResult} result @param {string} route
 */
export const dayPath = ({ date, track }, route) =>
  `daily/${date}/${route}${track ? `?${new URLSearchParams({ track })}` : ""}`;
