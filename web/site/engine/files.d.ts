// `files.js` is written when a site is built.

export const MODULE: URL;
/** In a site of several games: the file, beside the page, of a module with only the first. */
export const FIRST_MODULE: string | null;
/** Weights and fonts, by the names that the module wants them by. */
export const HOSTED: Map<string, URL>;
/** The size of the largest saved game that the module loads. */
export const MAX_FILE_BYTES: number;
