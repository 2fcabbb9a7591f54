import { once } from "node:events";
import { readFile, stat } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

/** @type {Record<string, string>} */
const TYPES = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/**
 * Serves a folder as GitHub Pages does, and knows nothing of Recess: files, a folder's index, and otherwise 404.
 * @param {string} folder
 * @param {string} path where it is served, with a slash at each end
 */
export async function hostFolder(folder, path) {
  /** The method and the address of each request. @type {string[]} */
  const log = [];
  const server = createServer(async (request, response) => {
    log.push(`${request.method} ${request.url}`);
    const { pathname, search } = new URL(request.url ?? "", "http://host");
    const file = join(folder, pathname.slice(path.length));
    const found =
      request.method === "GET" && `${pathname}/`.startsWith(path) ? await stat(file).catch(() => null) : null;
    if (found?.isDirectory() && !pathname.endsWith("/"))
      return response.writeHead(301, { location: `${pathname}/${search}` }).end();
    const name = found?.isDirectory() ? join(file, "index.html") : file;
    const content = found && (await readFile(name).catch(() => null));
    if (!content) return response.writeHead(404).end();
    response.writeHead(200, { "content-type": TYPES[extname(name)] ?? "application/octet-stream" }).end(content);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { url: `http://127.0.0.1:${port}${path}`, log, stop: () => server.close().closeAllConnections() };
}
