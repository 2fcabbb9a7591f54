// What one machine carries, and what it does under more than its limits allow.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { statSync } from "node:fs";
import { connect } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { startServer } from "../support/server.mjs";
import { startCrowded } from "./crowd.mjs";
import { kibibytes } from "./memory.mjs";
import { report } from "./report.mjs";

const MEMORY_CAP = 2e9;
const PADDING = `padding: ${"a".repeat(31_000)}\r\n`;

/**
 * Opens connections that each send this and then stall.
 * @param {string} url
 * @param {string} localAddress
 * @param {number} count
 * @param {Buffer} bytes
 */
async function stall(url, localAddress, count, bytes) {
  const sockets = [];
  while (sockets.length < count) {
    const socket = connect({ host: "127.0.0.1", port: Number(new URL(url).port), localAddress });
    await once(socket.on("error", () => socket.destroy()).resume(), "connect");
    socket.write(bytes);
    sockets.push(socket);
  }
  await sleep(1000);
  return sockets;
}

/** @param {import("node:net").Socket[]} sockets */
const stillOpen = (sockets) => sockets.filter((it) => !it.destroyed).length;

/** @type {Record<string, () => Promise<void>>} */
export const capacityBenchmarks = {
  async backup() {
    const server = await startCrowded(100_000, 0);
    try {
      const began = performance.now();
      const backup = server.run("backup", server.data);
      report("A backup of 100,000 accounts", (performance.now() - began) / 1000, "s");
      report("  its size", statSync(backup).size / 1e6, "MB");
    } finally {
      await server.stop();
    }
  },

  async flood() {
    const server = await startServer();
    execFileSync("prlimit", [`--pid=${server.pid}`, `--data=${MEMORY_CAP}`]);
    /** @param {number} size */
    const almostAll = (size, padding = PADDING) =>
      Buffer.from(`POST /api/v1/seeds HTTP/1.1\r\n${padding}content-length: ${size}\r\n\r\n${" ".repeat(size - 1)}`);
    const health = () =>
      fetch(`${server.url}healthz`).then(
        (it) => it.status,
        () => 0,
      );
    try {
      report("Memory at rest", (await kibibytes(server.pid)) / 1024, "MiB");
      const light = `padding: ${"a".repeat(1900)}\r\n`;
      const heavy = await stall(server.url, "127.0.0.2", 7500, almostAll(16_000));
      heavy.push(...(await stall(server.url, "127.0.0.3", 7500, almostAll(16_000))));
      report("Of 15,000 with the largest headers, held", stillOpen(heavy), "", { min: 400, max: 400 });
      const slow = await stall(server.url, "127.0.0.4", 600, almostAll(1900, light));
      const idle = Buffer.from(`GET /healthz HTTP/1.1\r\n${light}\r\n`);
      const first = await stall(server.url, "127.0.0.5", 8100, idle);
      report("Of 8,100 idle from one address, held", stillOpen(first), "", { min: 8000, max: 8000 });
      const all = [...heavy, ...slow, ...first, ...(await stall(server.url, "127.0.0.6", 7100, idle))];
      report("With 600 slow bodies and 7,100 more, held", stillOpen(all), "", { min: 16_000, max: 16_000 });
      report("  peak memory", (await kibibytes(server.pid)) / 1024, "MiB", { max: 400 });
      await sleep(32_000);
      report("  still held after the wait", stillOpen(all), "", { max: 0 });
      report("  /healthz then", await health(), "", { min: 200, max: 200 });
    } finally {
      await server.stop();
    }
  },
};
