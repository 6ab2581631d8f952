// Carries requests to the module, in workers. A running search takes no messages, and shared
// memory would need special headers, so a search is stopped by ending its worker.

import { download, hostedFile } from "./downloads.js";
import { FIRST_MODULE, MAX_FILE_BYTES, MODULE } from "./engine/files.js";
import { ApiError } from "./errors.js";

/** @typedef {import("./engine/module.js").Message} Message */

const SEARCHES = ["think", "explore"];
/** Enough of a file for the module to see that it is too large. */
const MOST_BYTES_READ = MAX_FILE_BYTES + 1;

/** The worker's script is kept in memory, so that starting one needs no network. */
async function workerScript() {
  const inMemory = (/** @type {string} */ text) =>
    URL.createObjectURL(new Blob([text], { type: "text/javascript" }));
  const [worker, module] = await Promise.all(
    ["./worker.js", "./engine/module.js"].map(async (name) => (await download(name)).text()),
  );
  return inMemory(worker.replace("./engine/module.js", inMemory(module)));
}

/** @param {string | URL} url */
async function compile(url) {
  return WebAssembly.compile(await (await download(url)).arrayBuffer());
}

const script = workerScript();
/** The module with every game, once it has been asked for. */
let whole = /** @type {Promise<WebAssembly.Module> | undefined} */ (undefined);
/** A first visit starts on the small module, which has only the game that the page opens with. */
const first = FIRST_MODULE && !navigator.serviceWorker?.controller && compile(FIRST_MODULE);
/** The module that new engines take. */
let current = first || fetchWhole();

function fetchWhole() {
  if (whole) return whole;
  const module = (whole = compile(MODULE));
  module.then(
    () => {
      current = module;
      // Browsers allow this only on HTTPS and localhost. Elsewhere the page needs the network to load.
      navigator.serviceWorker?.register("offline.js").catch(() => {});
    },
    () => (whole = undefined),
  );
  return module;
}

class Engine {
  /** Whether it may take further calls. */
  isSound = true;
  isWhole = current !== first;
  #calls = /** @type {Map<number, (message: Message) => void>} */ (new Map());
  #count = 0;
  #worker = Promise.all([script, current]).then(([script, module]) => {
    const worker = new Worker(script, { type: "module" });
    worker.addEventListener("message", ({ data }) => this.#calls.get(data.id)?.(data));
    worker.addEventListener("error", () => this.end("the engine could not start"));
    worker.postMessage(module);
    return worker;
  });

  /**
   * @param {{ route: string, request?: object, data?: Uint8Array }} call
   * @param {(report: any) => void} [onReport]
   * @returns {Promise<Message>}
   */
  async ask(call, onReport) {
    const [worker, id] = [await this.#worker, this.#count++];
    if (!this.isSound) return { panic: "the engine has stopped" };
    worker.postMessage({ id, ...call });
    return new Promise((resolve) =>
      this.#calls.set(id, (message) => {
        if (message.report) return onReport?.(message.report);
        this.#calls.delete(id);
        resolve(message);
      }),
    );
  }

  /** @param {string} panic what any unanswered call gets */
  end(panic = "the engine has stopped") {
    this.isSound = false;
    for (const answer of this.#calls.values()) answer({ panic });
    this.#worker.then((worker) => worker.terminate());
  }
}

/** For everything but searches. */
let quick = new Engine();
/** Started ahead of time, to take the place of one that is stopped. */
let spare = new Engine();
/** The engine of the last search, if that ran to its end. */
let idle = /** @type {Engine | undefined} */ (undefined);

let hasAskedForRest = false;

function takeEngine() {
  const ready = idle ?? spare;
  if (ready === spare) spare = new Engine();
  idle = undefined;
  // A worker that failed while it waited has not yet cost a search.
  return ready.isSound ? ready : new Engine();
}

/** @type {Transport} */
export async function call(route, request, more = {}) {
  const { data, signal, onReport } = more;
  const bytes = data && new Uint8Array(await data.slice(0, MOST_BYTES_READ).arrayBuffer());
  signal?.throwIfAborted();
  if (!quick.isSound) quick = new Engine();
  const isSearch = SEARCHES.includes(route);
  const engine = isSearch ? takeEngine() : quick;
  const stop = () => engine.end();
  if (isSearch) signal?.addEventListener("abort", stop);

  let [message, lacksFile] = [await engine.ask({ route, request, data: bytes }, onReport), false];
  while (message.wants) {
    const file = await hostedFile(message.wants);
    lacksFile ||= !file;
    await engine.ask({ route: "supply", request: { name: message.wants }, data: file });
    message = await engine.ask({ route, request, data: bytes }, onReport);
  }

  signal?.removeEventListener("abort", stop);
  // An engine that went without a file is not kept, so that the next search tries for it again.
  if (message.panic || (isSearch && (lacksFile || idle))) engine.end();
  else if (isSearch && engine.isSound) idle = engine;
  signal?.throwIfAborted();
  if (message.panic && !engine.isWhole) {
    await fetchWhole();
    return call(route, request, more);
  }
  // The first board is drawn, so the other games can come now, for play with no network.
  if (route === "position" && !hasAskedForRest) fetchWhole();
  hasAskedForRest ||= route === "position";
  if (message.panic) throw new Error(message.panic);
  if (message.error) throw new ApiError(message.error);
  return message.answer;
}
