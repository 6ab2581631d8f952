// The server's routes. A request that is aborted stops its search.

const BUSY = 503;
const RETRY_MILLISECONDS = 1000;

/** An error that the server reported, as opposed to a network failure. */
export class ApiError extends Error {}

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
 * Sends a request, and retries for as long as the server is busy.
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
    if (response.status !== BUSY) throw new ApiError((await response.json()).error);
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
 * @param {PositionRef & { flipped?: boolean, deal?: boolean }} request
 * @param {AbortSignal} [signal]
 * @returns {Promise<Position>}
 */
export async function position(request, signal) {
  return (await post("position", request, signal)).json();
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
 * @param {PositionRef & Pick<GameState, "names" | "comments" | "result">} game
 * @returns {Promise<{ text: string, extension: string }>}
 */
export async function save(game) {
  return (await post("save", game)).json();
}

/**
 * @param {PositionRef & { depth: number, method?: string }} request
 * @param {AbortSignal} signal
 * @returns {Promise<Exploration>}
 */
export async function explore(request, signal) {
  return (await post("explore", request, signal)).json();
}

/**
 * Calls `onReport` with each report of a search, and returns the last.
 * @param {PositionRef & { player: string, time: number, lines?: number, book?: boolean }} request
 * @param {AbortSignal} signal
 * @param {(report: SearchReport) => void} onReport
 */
export async function think(request, signal, onReport) {
  const { body } = await post("think", request, signal);
  const [reader, decoder] = [body?.getReader(), new TextDecoder()];
  let unread = "";
  for (let part; (part = await reader?.read())?.value;) {
    signal.throwIfAborted();
    const lines = (unread + decoder.decode(part?.value, { stream: true })).split("\n");
    unread = lines.pop() ?? "";
    for (const line of lines) {
      /** @type {SearchReport} */
      const report = JSON.parse(line);
      if (report.error) throw new ApiError(report.error);
      onReport(report);
      if (report.done) return report;
    }
  }
  throw new Error("the server closed the connection");
}
