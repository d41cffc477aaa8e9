// The types of programs.js, which `make js` generates in this folder.

/** WebAssembly, gzipped and then Base64-encoded. */
export const KERNEL: string;
export const REFEREE: string;
/** The source of the script that runs in the search thread. */
export const THREAD: string;
