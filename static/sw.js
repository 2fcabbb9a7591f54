// The service worker: it keeps one whole build, so that the games open with no server.
//
// A page names every file of its build by a hash, so old and new files cannot mix. A new worker
// waits for the old one's pages to close before it drops their files, and never reloads a page.

/** The server's build writes both in. @type {{ id: string, files: string[], keepsMedia?: boolean }} */
const BUILD = JSON.parse('{"the build":"goes here"}');
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const HOME = worker.registration.scope;
/** One host may have several arcades, under paths of their own. */
const PREFIX = `recess ${HOME} `;
/** A static site's recordings and pictures, which outlast its builds. */
const MEDIA = `recess-media ${HOME}`;
/** How long a page may take to come from the server before the kept one is shown. */
const PATIENCE_MS = 2500;

/** Newest first. */
const builds = async () => (await caches.keys()).filter((name) => name.startsWith(PREFIX)).reverse();

async function install() {
  const page = await fetch(HOME, { cache: "no-cache" });
  const text = await page.text();
  if (!BUILD.files.every((file) => text.includes(file))) throw new Error("the server has another build now");
  const cache = await caches.open(PREFIX + BUILD.id);
  await cache.addAll(BUILD.files);
  // Last, so that a build that has a page has everything.
  const headers = new Headers(page.headers);
  // It names the home page's wasm, and this copy stands in for every page.
  headers.delete("link");
  await cache.put(
    HOME,
    new Response(text.replace('<base href="./" data-route="">', `<base href="${HOME}">`), { headers }),
  );
}

async function dropOlderBuilds() {
  const names = await builds();
  const others = names.filter((name) => name !== PREFIX + BUILD.id);
  // One that is newer is being installed.
  const doomed = worker.registration.installing ? names.slice(names.indexOf(PREFIX + BUILD.id) + 1) : others;
  await Promise.all(doomed.map((name) => caches.delete(name)));
}

/** @param {string} url */
async function kept(url) {
  for (const cacheName of await builds()) {
    const response = await caches.match(url, { cacheName, ignoreVary: true });
    if (response) return response;
  }
}

/**
 * The server's page if it answers, which is how a new release is picked up.
 * @param {Request} request
 */
async function page(request) {
  const fresh = fetch(request);
  /** @type {Promise<undefined>} */
  const patience = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const answer = await Promise.race([fresh.catch(() => undefined), patience]);
  return answer && answer.status < 500 ? answer : ((await kept(HOME)) ?? fresh);
}

/** @param {string} url */
async function media(url) {
  const cache = await caches.open(MEDIA);
  const held = await cache.match(url, { ignoreVary: true });
  if (held) return held;
  const response = await fetch(url);
  if (response.ok) await cache.put(url, response.clone()).catch(console.warn);
  return response;
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOlderBuilds().then(() => worker.clients.claim())));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const path = request.url.slice(HOME.length).split(/[?#]/)[0];
  if (request.method !== "GET" || !request.url.startsWith(HOME)) return;
  if (BUILD.keepsMedia && path.startsWith("api/")) return event.respondWith(media(request.url));
  if (/^(api\/|healthz$|metrics$)/.test(path)) return;
  const isPage = request.mode === "navigate" && /^(index\.html|[^.]*)$/.test(path);
  event.respondWith(isPage ? page(request) : kept(request.url).then((response) => response ?? fetch(request)));
});
