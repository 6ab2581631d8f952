// A service worker that keeps one build of the site, and no file of anything else at its address.
// `site` writes `BUILD` above this line, so that each build has a worker and a cache of its own.

const scope = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const HOME = scope.registration.scope;
const PREFIX = `anyply ${HOME}`;
const CACHE = `${PREFIX} ${BUILD.version}`;
const OWN = new Set([...BUILD.needed, ...BUILD.onDemand].map((name) => new URL(name, HOME).href));
/** How long opening the page waits to hear of a newer build. */
const PATIENCE_MILLISECONDS = 2000;

/** Whether the server has another build, whose files this cache must neither give nor take. */
let isOutdated = false;

/** A file that the browser has from an older build must not do. */
const fresh = (/** @type {string} */ url) => new Request(url, { cache: "no-cache" });

async function keepNeeded() {
  await (await caches.open(CACHE)).addAll(BUILD.needed.map(fresh));
  await scope.skipWaiting();
}

async function takeOver() {
  const isOlder = (/** @type {string} */ name) =>
    name !== CACHE && `${name} `.startsWith(`${PREFIX} `);
  await Promise.all((await caches.keys()).filter(isOlder).map((name) => caches.delete(name)));
  await scope.clients.claim();
}

async function hasOtherBuild() {
  const signal = AbortSignal.timeout(PATIENCE_MILLISECONDS);
  const response = await fetch(fresh(scope.location.href), { signal });
  // A site that was taken down gives way too, but not to a network's own login page.
  if (response.status === 404) return true;
  const text = await response.text();
  return response.ok && text.includes("BUILD") && !text.includes(BUILD.version);
}

/**
 * @param {FetchEvent} event
 * @param {string} url
 */
async function answer(event, url) {
  if (event.request.mode === "navigate") isOutdated = await hasOtherBuild().catch(() => false);
  if (isOutdated) return fetch(new Request(event.request, { cache: "no-cache" }));
  const cache = await caches.open(CACHE);
  const kept = await cache.match(url);
  // A copy that came by way of a redirect may not be given as it is to a navigation.
  if (kept) return new Response(kept.body, { headers: kept.headers });
  const response = await fetch(new Request(event.request, { cache: "no-cache" }));
  if (response.ok && !response.redirected) event.waitUntil(cache.put(url, response.clone()));
  return response;
}

scope.addEventListener("install", (event) => event.waitUntil(keepNeeded()));
scope.addEventListener("activate", (event) => event.waitUntil(takeOver()));
scope.addEventListener("fetch", (event) => {
  const url = event.request.url.split(/[?#]/)[0].replace(/\/$/, "/index.html");
  if (event.request.method === "GET" && OWN.has(url)) event.respondWith(answer(event, url));
});
