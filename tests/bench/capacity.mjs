// What one machine carries, and what it does under more than its limits allow.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { statSync } from "node:fs";
import { connect } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { startServer } from "../support/server.mjs";
import { kibibytes } from "./battles.mjs";
import { startCrowded } from "./crowd.mjs";
import { medians, report } from "./report.mjs";

const AT_ONCE = 16;
const SECONDS = 3;
const MEMORY_CAP = 2e9;
const PADDING = `padding: ${"a".repeat(31_000)}\r\n`;

/**
 * How many things get done in a second.
 * @param {() => Promise<number>} act does some, and says how many
 */
async function rate(act) {
  const began = performance.now();
  let done = 0;
  const keepOn = async () => {
    while (performance.now() < began + SECONDS * 1000) {
      const more = await act();
      done += more;
    }
  };
  await Promise.all(Array.from({ length: AT_ONCE }, keepOn));
  return (done * 1000) / (performance.now() - began);
}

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
const stillOpen = (sockets) => sockets.filter((it) => !it.destroyed && it.bytesRead === 0).length;

/** @type {Record<string, () => Promise<void>>} */
export const capacityBenchmarks = {
  async capacity() {
    const server = await startCrowded(100_000, 0);
    /** @type {(path: string, body: object) => Promise<any>} */
    const post = async (path, body) => {
      const reply = await fetch(`${server.url}api/v1/${path}`, { method: "POST", body: JSON.stringify(body) });
      if (!reply.ok) throw new Error(await reply.text());
      return reply.json();
    };
    const password = server.run("user", "create", "bench", "--role", "player");
    const signIn = () => post("session", { username: "bench", password }).then(() => 1);
    const round = async () => {
      let attempt = await post("attempts", { list: "高考" });
      while (attempt.card) {
        const answer = { index: attempt.answered, text: attempt.card.word };
        ({ attempt } = await post(`attempts/${attempt.id}/answers`, answer));
      }
      return attempt.answered;
    };
    try {
      const began = performance.now();
      const backup = server.run("backup", server.data);
      report("A backup of 100,000 accounts", (performance.now() - began) / 1000, "s");
      report("  its size", statSync(backup).size / 1e6, "MB");
      const rates = await medians(async () => ({ signIns: await rate(signIn), answers: await rate(round) }));
      report("Sign-ins", rates.signIns, "/s");
      report("WordHunter answers, each a commit", rates.answers, "/s");
    } finally {
      await server.stop();
    }
  },

  async flood() {
    const server = await startServer();
    execFileSync("prlimit", [`--pid=${server.pid}`, `--data=${MEMORY_CAP}`]);
    /** @param {number} size */
    const almostAll = (size) =>
      Buffer.from(`POST /api/v1/seeds HTTP/1.1\r\n${PADDING}content-length: ${size}\r\n\r\n${" ".repeat(size - 1)}`);
    const health = () =>
      fetch(`${server.url}healthz`).then(
        (it) => it.status,
        () => 0,
      );
    try {
      report("Memory at rest", (await kibibytes(server.pid)) / 1024, "MiB");
      const large = await stall(server.url, "127.0.0.4", 700, almostAll(100_000));
      report("Of 700 bodies of 100 KB, held", stillOpen(large), "", { min: 640, max: 640 });
      for (const socket of large) socket.destroy();
      const first = await stall(server.url, "127.0.0.2", 8100, almostAll(16_000));
      report("Of 8,100 connections from one address, held", stillOpen(first), "", { min: 8000, max: 8000 });
      const second = await stall(server.url, "127.0.0.3", 7000, almostAll(16_000));
      const third = await stall(server.url, "127.0.0.4", 1100, almostAll(16_000));
      const all = [...first, ...second, ...third];
      report("Of 16,200 from three, held", stillOpen(all), "", { min: 16_000, max: 16_000 });
      report("  peak memory", (await kibibytes(server.pid)) / 1024, "MiB");
      await sleep(32_000);
      report("  still held after the wait", stillOpen(all), "", { max: 0 });
      report("  /healthz then", await health(), "", { min: 200, max: 200 });
    } finally {
      await server.stop();
    }
  },
};
