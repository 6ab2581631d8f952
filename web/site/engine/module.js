// One instance of the WebAssembly module. `src/host.rs` in anyply-web is the other side. This file
// imports nothing, so that a worker can be started from a copy of it in memory.

/**
 * @typedef {{ answer?: any, error?: string, wants?: string, report?: any, panic?: string }} Message
 * @typedef {{ memory: WebAssembly.Memory, main: (count: number, words: number) => number,
 *   anyply_call: (callLength: number, dataLength: number) => void }} Exports
 */

/**
 * Runs the program's `main`, and returns a function that makes a call and returns its last message.
 * If the game's code panics, that call and every later one throw.
 * @param {WebAssembly.Module} module
 */
export async function instantiate(module) {
  /** @type {Uint8Array[]} */
  let parts = [];
  /** @type {Message} */
  let last = {};
  /** @type {(report: any) => void} */
  let report = () => {};
  /** @type {Error | undefined} */
  let failure;
  /** What `report` threw. It must not pass through the module, which cannot unwind. */
  let thrown = /** @type {{ error: unknown } | undefined} */ (undefined);
  let isCalling = false;
  /** @type {(address: number, length: number) => Uint8Array} */
  const view = (address, length) => new Uint8Array(exports.memory.buffer, address >>> 0, length);
  const anyply = {
    now: () => performance.now(),
    receive: (/** @type {number[]} */ ...addresses) =>
      parts.forEach((part, index) => view(addresses[index], part.length).set(part)),
    send: (/** @type {number} */ address, /** @type {number} */ length) => {
      last = JSON.parse(new TextDecoder().decode(view(address, length)));
      try {
        if (last.report && !thrown) report(last.report);
      } catch (error) {
        thrown = { error };
      }
      return !thrown;
    },
  };
  // A game's dependencies may import more, such as wasm-bindgen's glue, and never call it.
  /** @type {Record<string, Record<string, Function>>} */
  const imports = { anyply };
  for (const { module: from, name } of WebAssembly.Module.imports(module)) {
    (imports[from] ??= {})[name] ??= () => {
      throw new Error(`a site does not provide ${name}`);
    };
  }
  const instance = await WebAssembly.instantiate(module, imports);
  const exports = /** @type {Exports} */ (/** @type {unknown} */ (instance.exports));
  exports.main(0, 0);

  /**
   * @param {string} route
   * @param {object} request
   * @param {Uint8Array} data
   * @param {(report: any) => void} onReport
   * @returns {Message}
   */
  return (route, request = {}, data = new Uint8Array(), onReport = () => {}) => {
    if (failure) throw failure;
    if (isCalling) throw new Error("onReport must not use the engine");
    // The module has no source of chance but this.
    const seed = Math.floor(Math.random() * Number.MAX_SAFE_INTEGER);
    const call = JSON.stringify({
      route,
      request: { seed: route === "save" ? null : seed, ...request },
    });
    [parts, report] = [[new TextEncoder().encode(call), data], onReport];
    try {
      isCalling = true;
      exports.anyply_call(parts[0].length, parts[1].length);
    } catch (cause) {
      throw (failure = new Error(`the game's code failed: ${last.panic ?? cause}`, { cause }));
    }
    const ending = thrown;
    [isCalling, thrown] = [false, undefined];
    if (ending) throw ending.error;
    return last;
  };
}
