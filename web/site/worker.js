// Answers the page's calls. Its first message is the compiled module.

import { instantiate } from "./engine/module.js";

/** @type {ReturnType<typeof instantiate> | undefined} */
let started;

addEventListener("message", async ({ data: message }) => {
  // Each call reports a failure to start.
  if (!started) return void (started = instantiate(message)).catch(() => {});
  const { id, route, request, data } = message;
  try {
    const call = await started;
    postMessage({ id, ...call(route, request, data, (report) => postMessage({ id, report })) });
  } catch (error) {
    postMessage({ id, panic: error instanceof Error ? error.message : String(error) });
  }
});
