// `files.js` is written when a site is built.

export const MODULE: URL;
/** Weights and fonts, by the names that the module wants them by. */
export const HOSTED: Map<string, URL>;
/** The size of the largest saved game that the module loads. */
export const MAX_FILE_BYTES: number;
