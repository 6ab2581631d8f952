// What the browser keeps. Each tab has its own game, and a new tab starts from the latest. Those are
// kept by the game's name, since programs with other games may take turns at one address.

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

/** @param {Sitting} sitting */
function nameOf(sitting) {
  return sitting.game.split(":")[0];
}

/**
 * @param {string[]} games those that the server has
 * @returns {Sitting | undefined}
 */
export function recall(games) {
  const read = (/** @type {() => string | null} */ text) =>
    attempt(() => {
      const kept = JSON.parse(text() ?? "");
      return kept.version === VERSION && games.includes(nameOf(kept.sitting)) ? kept : undefined;
    });
  const others = games.flatMap((game) => read(() => localStorage.getItem(`${KEY}: ${game}`)) ?? []);
  return (read(() => sessionStorage.getItem(KEY)) ?? others.sort((a, b) => b.at - a.at)[0])
    ?.sitting;
}

/** @param {Sitting} sitting */
export function keep(sitting) {
  const text = JSON.stringify({ version: VERSION, at: Date.now(), sitting });
  attempt(() => sessionStorage.setItem(KEY, text));
  attempt(() => localStorage.setItem(`${KEY}: ${nameOf(sitting)}`, text));
}

/** @param {string} [choice] */
export function theme(choice) {
  if (choice) attempt(() => localStorage.setItem("anyply theme", choice));
  return choice ?? attempt(() => localStorage.getItem("anyply theme"));
}
