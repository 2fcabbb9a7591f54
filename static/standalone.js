// Runs first on every page of a static site. It finds the site's root, and has the browser answer
// what a server would: the entry point `standalone` does that, and is fetched when first asked.
{
  const FETCHES_AT_ONCE = 6;
  const base = /** @type {HTMLBaseElement} */ (document.querySelector("base"));
  const { route } = base.dataset;
  const folder = location.pathname.replace(/\/?(index\.html)?$/, "/");
  // The worker's copy of the page stands in for any route, and has the root written in.
  if (route !== undefined) base.href = location.origin + folder.slice(0, folder.length - route.length);
  if (/index\.html$/.test(location.pathname))
    history.replaceState(null, "", location.origin + folder + location.search + location.hash);

  /** @type {Promise<unknown> | undefined} */
  let loading;
  const load = async () => {
    const names = JSON.parse(document.getElementById("assets")?.textContent ?? "");
    const wasm = fetch(base.href + names["standalone_bg.wasm"]);
    await (await import(base.href + names["standalone.js"])).default({ module_or_path: wasm });
  };

  const device = {
    /** Set by the entry point. @type {(method: string, path: string, body: string) => Promise<[number, string]>} */
    answer: () => Promise.reject(),

    /** In place of `fetch`, for the API. @param {string} url @param {{ method: string, body: string | null }} request */
    async fetch(url, { method, body }) {
      loading ??= load();
      await loading.catch((error) => {
        loading = undefined;
        throw error;
      });
      const [status, reply] = await device.answer(method, url.slice("api/v1/".length), body ?? "");
      return new Response(reply, { status });
    },

    /** Keeps recordings and pictures where `sw.js` looks for them. @param {string[]} files */
    async keep(files) {
      const cache = await caches.open(`recess-media ${base.href}`);
      const work = async () => {
        for (let file = files.pop(); file; file = files.pop())
          if (!(await cache.match(base.href + file))) await cache.add(base.href + file);
      };
      await Promise.all(Array.from({ length: FETCHES_AT_ONCE }, work));
    },
  };
  Object.assign(window, { recessDevice: device });
}
