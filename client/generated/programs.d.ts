// `make js` writes programs.js beside this.

/** WebAssembly, gzipped and in Base64. */
export const KERNEL: string;
export const REFEREE: string;
/** The script of the search's thread. */
export const THREAD: string;
