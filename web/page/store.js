// The browser's storage. Each tab has its own game, and a new tab starts from the latest. The
// latest is stored under each game's name, since programs with different games may use the same
// address in turn. In the stored format, the state's key is `sitting`.

const KEY = "anyply game";
const VERSION = 1;

/**
 * Storage may be switched off or full; the page then works without it.
 * @template T
 * @param {() => T} use
 */
function ignoringErrors(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/** @param {GameState} state */
function nameOf(state) {
  return state.game.split(":")[0];
}

/**
 * @param {string[]} games the games that the server has
 * @returns {GameState | undefined}
 */
export function load(games) {
  const read = (/** @type {() => string | null} */ text) =>
    ignoringErrors(() => {
      const stored = JSON.parse(text() ?? "");
      return stored.version === VERSION && games.includes(nameOf(stored.sitting))
        ? stored
        : undefined;
    });
  const others = games.flatMap((game) => read(() => localStorage.getItem(`${KEY}: ${game}`)) ?? []);
  return (read(() => sessionStorage.getItem(KEY)) ?? others.sort((a, b) => b.at - a.at)[0])
    ?.sitting;
}

/** @param {GameState} state */
export function save(state) {
  const text = JSON.stringify({ version: VERSION, at: Date.now(), sitting: state });
  ignoringErrors(() => sessionStorage.setItem(KEY, text));
  ignoringErrors(() => localStorage.setItem(`${KEY}: ${nameOf(state)}`, text));
}

/** @param {string} [choice] */
export function theme(choice) {
  if (choice) ignoringErrors(() => localStorage.setItem("anyply theme", choice));
  return choice ?? ignoringErrors(() => localStorage.getItem("anyply theme"));
}
