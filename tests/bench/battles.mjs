// Many players in battles at once.
import { createHash } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { WebSocket } from "ws";
import { runSql, startCrowded } from "./crowd.mjs";
import { kibibytes } from "./memory.mjs";

const CONNECTING_AT_ONCE = 50;
const JOINING_MS = 5000;
const THINKING_MS = 3000;

/**
 * @param {string} url
 * @param {string} token
 * @returns {Promise<WebSocket>}
 */
function connect(url, token) {
  const socket = new WebSocket(`${url.replace("http", "ws")}api/v1/live`, {
    headers: { authorization: `Bearer ${token}` },
  });
  return new Promise((resolve, reject) => socket.once("message", () => resolve(socket)).once("error", reject));
}

/**
 * Queues, answers each word after about three seconds, and notes how long each verdict took.
 * @param {WebSocket} socket
 * @param {number[]} waits
 * @returns {Promise<void>}
 */
function battle(socket, waits) {
  let sentAt = 0;
  setTimeout(() => socket.send('{"type":"queue"}'), Math.random() * JOINING_MS);
  return new Promise((resolve, reject) => {
    socket.on("close", (code) => reject(new Error(`a socket closed with ${code}`)));
    socket.on("message", (data) => {
      const { type, index, text } = JSON.parse(String(data));
      const answer = () => {
        sentAt = performance.now();
        socket.send(JSON.stringify({ type: "answer", index, text }));
      };
      if (type === "word") setTimeout(answer, THINKING_MS * (0.5 + Math.random()));
      else if (type === "verdict") waits.push(performance.now() - sentAt);
      else if (type === "result") resolve();
      else if (type === "error" || type === "void") reject(new Error(String(data)));
    });
  });
}

/**
 * Has this many players each play one battle.
 * @param {number} count
 * @returns {Promise<{ p99: number, kibibytes: number, atOnce: number, recorded: number }>}
 */
export async function battleCost(count) {
  const server = await startCrowded(count, 0);
  /** @type {WebSocket[]} */
  const sockets = [];
  try {
    const tokens = Array.from({ length: count }, (_, index) => `pupil${index + 1}`);
    const hashes = tokens.map((it) => [it, createHash("sha256").update(it).digest("base64url")]);
    const addTokens = `INSERT INTO tokens (hash, user_id, created_at)
      SELECT json_extract(value, '$[1]'), users.id, 0 FROM json_each(?) JOIN users ON users.key = json_extract(value, '$[0]')`;
    runSql(server, addTokens, JSON.stringify(hashes));
    const headers = { authorization: `Bearer ${server.run("token", "create", "bench")}` };
    const before = await kibibytes(server.pid);
    while (sockets.length < count) {
      const batch = tokens.slice(sockets.length, sockets.length + CONNECTING_AT_ONCE);
      sockets.push(...(await Promise.all(batch.map((token) => connect(server.url, token)))));
    }

    /** @type {number[]} */
    const waits = [];
    // Read at once, since the server closes a connection that idles for as long as a battle takes.
    const overview = sleep(JOINING_MS + 10_000)
      .then(() => fetch(`${server.url}api/v1/live/overview`, { headers }))
      .then((reply) => reply.json());
    await Promise.all(sockets.map((socket) => battle(socket, waits)));
    waits.sort((a, b) => a - b);
    return {
      p99: waits[Math.floor(waits.length * 0.99)],
      kibibytes: ((await kibibytes(server.pid)) - before) / count,
      atOnce: 2 * (await overview).battles,
      recorded: Number(runSql(server, "SELECT COUNT(*) FROM battle_sides WHERE correct = CAST(? AS INTEGER)", "10")),
    };
  } finally {
    for (const socket of sockets) socket.terminate();
    await server.stop();
  }
}
