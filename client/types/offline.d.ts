import type { Language, OfflineCoach } from "./index.js";

export { ApiError, type OfflineCoach } from "./index.js";

export interface OfflineOptions {
  /** A language's name, or a tag such as `zh-CN` that leads to one. */
  lang?: Language | (string & {});
  /** More languages: the text of a `.po` file for each, such as `{ tr: text }`. */
  translations?: Record<string, string>;
  /** The memory limit for a search, from 8 to 2,048. The default is 512, as on the server. */
  memoryMb?: number;
}

/** Starts the offline coach. Once the promise has resolved, the coach needs no network. */
export function offline(options?: OfflineOptions): Promise<OfflineCoach>;
