import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { LAN_HOST } from "./browser.mjs";
import { expect } from "./fixtures";
import { startNodes } from "./postgres.mjs";
import { startServer } from "./server.mjs";

const DOCS = readFileSync("docs/hosts/hosting.md", "utf8");
const COMPOSED = readFileSync("deploy/compose/nginx.conf", "utf8");

export async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}

/** A server behind nginx, with the command and the configuration that the docs give. */
export async function startProxied(template: string) {
  const port = await freePort();
  const command = DOCS.match(/^recess serve --listen 127\.0\.0\.1:8080 (.*)/m)[1];
  const options = command.replace("https://school.example", `http://${LAN_HOST}:${port}`).split(" ");
  const server = await startServer({ options, template });

  const location = DOCS.match(/```nginx\n([^`]*)/)[1].replace("127.0.0.1:8080", new URL(server.url).host);
  const nginx = await startNginx(server.data, `server { listen 127.0.0.1:${port}; ${location} }`, `${port}/recess`);
  return { ...server, url: nginx.url, stop: () => nginx.stop().then(server.stop) };
}

/** Two nodes on PostgreSQL, behind nginx as the Compose file has it. Crashing it kills the leader. */
export async function startTwoNodes() {
  const port = await freePort();
  const { nodes, stop } = await startNodes(2, [
    "--public-url",
    `http://${LAN_HOST}:${port}`,
    "--trusted-proxy",
    "127.0.0.1",
  ]);
  const addresses = nodes.map((it) => new URL(it.url).host);
  const http = COMPOSED.match(/^http \{([\s\S]*)\}/m)[1]
    .replace(/172\.[\d.]+:8080/g, () => addresses.shift())
    .replace("listen 8080", `listen 127.0.0.1:${port}`);
  const nginx = await startNginx(nodes[1].data, http.replace("access_log off;", ""), port);
  return { ...nodes[0], nodes, url: nginx.url, stop: () => nginx.stop().then(stop) };
}

async function startNginx(folder: string, http: string, portAndPath: string) {
  const folders = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((it) => `${it}_temp_path ${it};`);
  writeFileSync(
    join(folder, "nginx.conf"),
    `daemon off; master_process off; pid nginx.pid; user root; events {}
    http { access_log off; ${folders.join(" ")} ${http} }`,
  );
  const nginx = spawn("nginx", ["-p", folder, "-c", "nginx.conf", "-e", "nginx.log"], { stdio: "inherit" });
  const url = `http://127.0.0.1:${portAndPath}/`;
  await expect(async () => expect((await fetch(`${url}healthz`)).status).toBe(200)).toPass();
  return { url, stop: () => Promise.all([once(nginx, "exit"), nginx.kill()]) };
}
