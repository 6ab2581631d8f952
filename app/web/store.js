// What the browser keeps. Each tab has its own game, and a new tab starts from the latest.

const KEY = "anyply game";
const VERSION = 1;

/**
 * Storage may be switched off or full; the page then only forgets.
 * @template T
 * @param {() => T} use
 */
function attempt(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

function stored() {
  return attempt(() => sessionStorage.getItem(KEY) ?? localStorage.getItem(KEY));
}

/** @returns {Sitting | undefined} */
export function recall() {
  const kept = attempt(() => JSON.parse(stored() ?? ""));
  if (kept?.version === VERSION) return kept.sitting;
  setAside();
  return undefined;
}

/** @param {Sitting} sitting */
export function keep(sitting) {
  const text = JSON.stringify({ version: VERSION, sitting });
  attempt(() => sessionStorage.setItem(KEY, text));
  attempt(() => localStorage.setItem(KEY, text));
}

/** Keeps a game that cannot be opened here, such as another program's, from being written over. */
export function setAside() {
  const text = stored();
  if (text) attempt(() => localStorage.setItem(`${KEY}, unopened`, text));
}

/** @param {string} [choice] */
export function theme(choice) {
  if (choice) attempt(() => localStorage.setItem("anyply theme", choice));
  return choice ?? attempt(() => localStorage.getItem("anyply theme"));
}
