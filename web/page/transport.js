// Carries requests to the server. A static site has `site/transport.js` in place of this file.

import { ApiError, listeners } from "./errors.js";

const BUSY = 503;
const RETRY_MILLISECONDS = 1000;

/** @type {Transport} */
export async function call(route, request, { data, signal, onReport } = {}) {
  const json = { headers: { "content-type": "application/json" }, body: JSON.stringify(request) };
  const response = await (!request
    ? send(route, { signal })
    : data
      ? send(`${route}?game=${encodeURIComponent(request.game)}`, { method: "POST", body: data })
      : send(route, { method: "POST", signal, ...json }));
  if (!onReport) return response.json();
  const [reader, decoder] = [response.body?.getReader(), new TextDecoder()];
  let unread = "";
  for (let part; (part = await reader?.read())?.value;) {
    signal?.throwIfAborted();
    const lines = (unread + decoder.decode(part?.value, { stream: true })).split("\n");
    unread = lines.pop() ?? "";
    for (const report of lines.map((line) => JSON.parse(line))) {
      if (report.error) throw new ApiError(report.error);
      if (report.done) return report;
      onReport(report);
    }
  }
  throw new Error("the server closed the connection");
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
    await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
  }
}
