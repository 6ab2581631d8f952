// The entry for development servers. Vite 7 moves a package whose entry is a `.js` file to a folder
// of its own, away from the `.wasm` file. It leaves an entry with this ending where it is.

export * from "./index.js";
