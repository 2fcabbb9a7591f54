import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { LAN_HOST } from "./browser.mjs";
import { expect } from "./fixtures";
import { startServer } from "./server.mjs";

const DOCS = readFileSync("docs/hosts/hosting.md", "utf8");

async function freePort() {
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
  const folders = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((it) => `${it}_temp_path ${it};`);
  writeFileSync(
    join(server.data, "nginx.conf"),
    `daemon off; master_process off; pid nginx.pid; user root; events {}
    http { access_log off; ${folders.join(" ")} server { listen 127.0.0.1:${port}; ${location} } }`,
  );
  const nginx = spawn("nginx", ["-p", server.data, "-c", "nginx.conf", "-e", "nginx.log"], { stdio: "inherit" });
  const url = `http://127.0.0.1:${port}/recess/`;
  await expect(async () => expect((await fetch(`${url}healthz`)).status).toBe(200)).toPass();
  const stop = async () => {
    nginx.kill();
    await once(nginx, "exit");
    await server.stop();
  };
  return { ...server, url, stop };
}
