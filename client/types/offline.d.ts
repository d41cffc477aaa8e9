import type { Language, OfflineCoach } from "./index.js";

export { ApiError, type OfflineCoach } from "./index.js";

export interface OfflineOptions {
  lang?: Language;
  /** The most that its searches may hold, from 8 to 2,048. 512 by default, as on the server. */
  memoryMb?: number;
}

/** Once it resolves, the coach needs no network. */
export function offline(options?: OfflineOptions): Promise<OfflineCoach>;
