// A service worker that keeps a copy of the site. The network comes first, so a new build shows at
// once. Weights and the whole font are kept only once they have been fetched.

const scope = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const CACHE = `anyply ${scope.registration.scope}`;

async function keepEverything() {
  const names = await (await fetch("offline.json")).json();
  await (await caches.open(CACHE)).addAll(names);
  await scope.skipWaiting();
}

/** @param {FetchEvent} event */
async function answer(event) {
  const [url, cache] = [new URL(event.request.url), await caches.open(CACHE)];
  const name = url.pathname.replace(/\/$/, "/index.html");
  try {
    const response = await fetch(event.request);
    if (response.ok) event.waitUntil(cache.put(name, response.clone()));
    return response;
  } catch {
    // A copy that came by way of a redirect may not be given as it is to a navigation.
    const kept = await cache.match(name);
    return kept ? new Response(kept.body, { headers: kept.headers }) : Response.error();
  }
}

scope.addEventListener("install", (event) => event.waitUntil(keepEverything()));
scope.addEventListener("activate", (event) => event.waitUntil(scope.clients.claim()));
scope.addEventListener("fetch", (event) => {
  const { method, url } = event.request;
  if (method === "GET" && url.startsWith(scope.registration.scope))
    event.respondWith(answer(event));
});
