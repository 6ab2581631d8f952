/** What `site` writes at the top of `offline.js`. The names are of the site's own files. */
declare const BUILD: { version: string; needed: string[]; onDemand: string[] };
