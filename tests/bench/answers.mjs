// How many WordHunter answers a site stores in a second: on SQLite, and from one node or two on PostgreSQL.
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { connect } from "node:net";
import { pupil } from "../support/class.mjs";
import { startNodes } from "../support/postgres.mjs";
import { startServer } from "../support/server.mjs";
import { UNRATIONED } from "./crowd.mjs";
import { kibibytes } from "./memory.mjs";
import { medians, report } from "./report.mjs";

const PLAYERS = 64;
const SECONDS = 3;
const PINGS = 40;
/** Linux counts a process's time in these. */
const MS_A_TICK = 10;

/**
 * One connection that posts JSON, over a bare socket so that the client takes little of the machine.
 * @param {string} url
 * @param {string} cookie
 */
async function poster(url, cookie) {
  const socket = connect(Number(new URL(url).port), "127.0.0.1").setNoDelay();
  await once(socket, "connect");
  /** @type {(reply: Buffer) => void} */
  let deliver = () => {};
  let held = Buffer.alloc(0);
  socket.on("data", (chunk) => {
    held = Buffer.concat([held, chunk]);
    const start = held.indexOf("\r\n\r\n") + 4;
    const length = held.toString("latin1", 0, start).match(/content-length: (\d+)/)?.[1];
    if (held.length >= start + Number(length)) deliver(held.subarray(start));
  });
  /** @type {(path: string, body: object) => Promise<any>} */
  const post = async (path, body) => {
    const text = JSON.stringify(body);
    held = Buffer.alloc(0);
    socket.write(
      `POST /api/v1/${path} HTTP/1.1\r\nhost: bench\r\ncookie: ${cookie}\r\ncontent-length: ${Buffer.byteLength(text)}\r\n\r\n${text}`,
    );
    const reply = JSON.parse(String(await new Promise((resolve) => (deliver = resolve))));
    if (reply.code) throw new Error(reply.detail);
    return reply;
  };
  return { post, close: () => socket.destroy() };
}

/**
 * @param {string} url
 * @returns {Promise<string[]>} each new player's cookie
 */
function signUp(url) {
  const player = async (/** @type {unknown} */ _, /** @type {number} */ index) => {
    const form = { username: `pupil${index}`, nickname: `Pupil ${index}`, password: "open sesame", role: "player" };
    const reply = await fetch(`${url}api/v1/accounts`, { method: "POST", body: JSON.stringify(form) });
    return reply.headers.getSetCookie()[0].split(";")[0];
  };
  return Promise.all(Array.from({ length: PLAYERS }, player));
}

/**
 * Has every player practise a list as fast as they can, spread over these servers. Starting rounds counts in the time.
 * @param {string[]} urls
 * @param {string[]} cookies
 */
async function practise(urls, cookies) {
  const players = await Promise.all(cookies.map((cookie, index) => poster(urls[index % urls.length], cookie)));
  const began = performance.now();
  /** @type {number[]} */
  const waits = [];
  await Promise.all(
    players.map(async ({ post, close }) => {
      while (performance.now() < began + SECONDS * 1000) {
        let attempt = await post("attempts", { list: "高考" });
        while (attempt.card) {
          const sent = performance.now();
          const answer = { index: attempt.answered, text: attempt.card.word };
          ({ attempt } = await post(`attempts/${attempt.id}/answers`, answer));
          waits.push(performance.now() - sent);
        }
      }
      close();
    }),
  );
  const p99 = waits.sort((a, b) => a - b)[Math.floor(waits.length * 0.99)];
  return { count: waits.length, rate: (waits.length * 1000) / (performance.now() - began), p99 };
}

/**
 * The processor time that these processes and their children have had.
 * @param {(number | undefined)[]} pids
 */
function cpuMs(pids) {
  let ticks = 0;
  for (const pid of readdirSync("/proc").filter(Number)) {
    try {
      const fields = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ").map(Number);
      if (pids.includes(Number(pid)) || pids.includes(fields[1])) ticks += fields[11] + fields[12];
    } catch {
      // It has just ended.
    }
  }
  return ticks * MS_A_TICK;
}

/**
 * The median milliseconds from a ping to its pong.
 * @param {import("ws").WebSocket} socket
 */
async function roundTrip(socket) {
  const times = [];
  while (times.length < PINGS) {
    const sent = performance.now();
    socket.ping();
    await once(socket, "pong");
    times.push(performance.now() - sent);
  }
  return times.sort((a, b) => a - b)[PINGS / 2];
}

/**
 * Kills the node that has a room and the queues, and times a guest's way back into the room, through the other.
 * @param {import("../support/server.mjs").Server[]} nodes
 */
async function passOnAndFailOver([leader, other]) {
  const opening = { method: "POST", body: JSON.stringify({ game: "link" }) };
  const { code } = await (await fetch(`${leader.url}api/v1/live/rooms?guest=${crypto.randomUUID()}`, opening)).json();
  for (const [name, node] of Object.entries({ "on its own node": leader, "through the other": other })) {
    report(
      `A round trip to a room, ${name}`,
      await roundTrip(await pupil(node.url, code, name, () => undefined)),
      "ms",
    );
  }
  await leader.crash();
  const began = performance.now();
  (await pupil(other.url, code, "back", () => undefined)).terminate();
  report("From killing a room's node to a seat in it", (performance.now() - began) / 1000, "s", { max: 15 });
}

/** @type {Record<string, () => Promise<void>>} */
export const answerBenchmarks = {
  async answers() {
    const programs = [undefined, ...(process.env.RECESS_RELEASED ? [process.env.RECESS_RELEASED] : [])];
    const servers = await Promise.all(programs.map((program) => startServer({ options: UNRATIONED, program })));
    try {
      const cookies = await Promise.all(servers.map((it) => signUp(it.url)));
      const { rate, p99, released } = await medians(async () => ({
        ...(await practise([servers[0].url], cookies[0])),
        released: servers[1] ? (await practise([servers[1].url], cookies[1])).rate : 0,
      }));
      report("Durable WordHunter answers, SQLite", rate, "/s", { min: 3000 });
      report("  answer to reply, p99", p99, "ms");
      if (released) report("  the last release", released, "/s");
      if (released) report("  against the last release", rate / released, "×", { min: 5 });
    } finally {
      await Promise.all(servers.map((it) => it.stop()));
    }
  },

  async nodes() {
    const { nodes, postgresPid, stop } = await startNodes(2, UNRATIONED);
    try {
      const cookies = await signUp(nodes[0].url);
      for (const used of [nodes.slice(0, 1), nodes]) {
        const cost = await medians(async () => {
          const times = () => [cpuMs(used.map((it) => it.pid)), cpuMs([postgresPid])];
          const before = times();
          const { count, rate, p99 } = await practise(
            used.map((it) => it.url),
            cookies,
          );
          const [nodeMs, postgresMs] = times().map((after, index) => (after - before[index]) / count);
          return { rate, p99, nodeMs, postgresMs };
        });
        report(`Answers on PostgreSQL, from ${used.length} of 2 nodes`, cost.rate, "/s");
        report("  answer to reply, p99", cost.p99, "ms");
        report("  the nodes' processor time for each", cost.nodeMs, "ms");
        report("  PostgreSQL's", cost.postgresMs, "ms");
      }
      report("A node's peak memory", (await kibibytes(nodes[0].pid)) / 1024, "MiB", { max: 400 });
      await passOnAndFailOver(nodes);
    } finally {
      await stop();
    }
  },
};
