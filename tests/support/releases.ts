import { once } from "node:events";
import { createServer } from "node:http";

/**
 * A proxy that serves a server's site as release 1, 2 and so on. It puts the release's number in every file's name
 * and in the tagline, and answers 404 for the files of any other release.
 */
export async function startReleases(upstream: string) {
  const releases = { number: 1, isUp: true, url: "", stop: () => server.close().closeAllConnections() };
  const server = createServer(async (request, response) => {
    const number = releases.number;
    const asked = request.url.match(/-[0-9a-f]{16}(\d)\./)?.[1];
    if (!releases.isUp) return request.destroy();
    if (asked && Number(asked) !== number) return response.writeHead(404).end();
    const body = request.method === "GET" ? undefined : Buffer.concat(await request.toArray());
    const reply = await fetch(new URL(request.url.replace(/(-[0-9a-f]{16})\d\./, "$1."), upstream), {
      method: request.method,
      body,
    });
    const headers = Object.fromEntries(
      [...reply.headers].filter(([name]) => /content-type|cache-control|policy/.test(name)),
    );
    response.writeHead(reply.status, headers);
    if (!/html|json/.test(headers["content-type"]) && request.url !== "/sw.js")
      return response.end(Buffer.from(await reply.arrayBuffer()));
    const text = (await reply.text())
      .replace(/(-[0-9a-f]{16})\./g, `$1${number}.`)
      .replace('{"id":"', `{"id":"${number}`);
    response.end(text.replace(/"Tagline":"[^"]*"/, `"Tagline":"Release ${number}"`));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  releases.url = `http://127.0.0.1:${server.address().port}/`;
  return releases;
}
