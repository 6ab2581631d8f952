// The server's routes. A request that is aborted stops its search.

const BUSY = 503;
const RETRY_MILLISECONDS = 1000;

/** The server has understood the request, and said no. */
export class Refusal extends Error {}

/** @type {{ onBusy: (isBusy: boolean) => void }} */
export const listeners = { onBusy() {} };

/**
 * @param {number} milliseconds
 * @param {AbortSignal} [signal]
 */
export async function sleep(milliseconds, signal) {
  await new Promise((resolve) => setTimeout(resolve, milliseconds));
  signal?.throwIfAborted();
}

/**
 * Asks again for as long as the server is busy.
 * @param {string} route
 * @param {RequestInit} request
 */
async function send(route, request) {
  for (;;) {
    const response = await fetch(`api/${route}`, request).catch((error) => {
      throw request.signal?.aborted ? error : new Error("the server does not answer");
    });
    listeners.onBusy(response.status === BUSY);
    if (response.ok) return response;
    if (response.status !== BUSY) throw new Refusal((await response.json()).error);
    await sleep(RETRY_MILLISECONDS, request.signal ?? undefined);
  }
}

/**
 * @param {string} route
 * @param {object} body
 * @param {AbortSignal} [signal]
 */
function post(route, body, signal) {
  const headers = { "content-type": "application/json" };
  return send(route, { method: "POST", headers, body: JSON.stringify(body), signal });
}

/** @returns {Promise<GameInfo[]>} */
export async function games() {
  return (await (await send("games", {})).json()).games;
}

/**
 * @param {Place & { flipped?: boolean, deal?: boolean }} question
 * @param {AbortSignal} [signal]
 * @returns {Promise<Position>}
 */
export async function position(question, signal) {
  return (await post("position", question, signal)).json();
}

/**
 * @param {string} game
 * @param {Blob | string} body
 * @returns {Promise<Loaded>}
 */
export async function load(game, body) {
  return (await send(`load?${new URLSearchParams({ game })}`, { method: "POST", body })).json();
}

/**
 * @param {Place & Pick<Sitting, "names" | "comments" | "result">} game
 * @returns {Promise<{ text: string, extension: string }>}
 */
export async function save(game) {
  return (await post("save", game)).json();
}

/**
 * @param {Place & { depth: number, method?: string }} question
 * @param {AbortSignal} signal
 * @returns {Promise<Exploration>}
 */
export async function explore(question, signal) {
  return (await post("explore", question, signal)).json();
}

/**
 * Passes on each report of a search, and returns the last.
 * @param {Place & { player: string, time: number, lines?: number, book?: boolean }} question
 * @param {AbortSignal} signal
 * @param {(thought: Thought) => void} onThought
 */
export async function think(question, signal, onThought) {
  const { body } = await post("think", question, signal);
  const [reader, decoder] = [body?.getReader(), new TextDecoder()];
  let unread = "";
  for (let part; (part = await reader?.read())?.value;) {
    signal.throwIfAborted();
    const lines = (unread + decoder.decode(part?.value, { stream: true })).split("\n");
    unread = lines.pop() ?? "";
    for (const line of lines) {
      /** @type {Thought} */
      const thought = JSON.parse(line);
      if (thought.error) throw new Refusal(thought.error);
      onThought(thought);
      if (thought.done) return thought;
    }
  }
  throw new Error("the server broke off");
}
