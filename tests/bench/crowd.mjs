// The server with a great many accounts and words.
import { execFileSync } from "node:child_process";
import { connect } from "node:net";
import { join } from "node:path";
import { startServer } from "../support/server.mjs";
import { wordList } from "./import.mjs";

const CONNECTIONS = 16;
const SECONDS = 3;
const DRAWS = 300;
/** Raised, because every simulated player connects from the same address. */
export const UNRATIONED = [
  "requests-per-minute=99000000",
  "passwords-per-minute=99000000",
  "rounds-per-hour=99000000",
  "connections-per-address=16000",
  "sockets-per-address=16000",
].flatMap((it) => ["--limit", it]);

// Accounts are inserted directly, because signing them up would take half an hour of password hashing.
const ADD_PLAYERS = `
WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < CAST(? AS INTEGER))
INSERT INTO users (key, username, nickname_key, nickname, role, approved, created_at, stages, xp, level, listed, alias)
SELECT 'pupil' || n, 'pupil' || n, '同学' || n, '同学' || n, 'player', 0, 0, n * 7919 % 60, n * 104729 % 9000, 1 + n % 40,
  n % 2, 10000 + n
FROM numbers`;
const RUN_SQL = `
import sqlite3, sys
db = sqlite3.connect(sys.argv[1])
print(*(db.execute(sys.argv[2], [sys.stdin.read()]).fetchone() or []))
db.commit()`;

/**
 * Runs one statement on a server's database, and gives its first row.
 * @param {import("../support/server.mjs").Server} server
 * @param {string} sql
 * @param {string} input its one parameter
 */
export function runSql(server, sql, input) {
  return execFileSync("python3", ["-c", RUN_SQL, join(server.data, "recess.db"), sql], { input, encoding: "utf8" });
}

/**
 * Starts a server with this many players, and this many words beyond the built-in ones.
 * @param {number} players
 * @param {number} words
 */
export async function startCrowded(players, words) {
  const server = await startServer({ options: UNRATIONED });
  runSql(server, ADD_PLAYERS, String(players));
  if (words > 0) {
    const headers = { authorization: `Bearer ${server.run("token", "create", "bench")}` };
    const reply = await fetch(`${server.url}api/v1/bank/import`, { method: "POST", headers, body: wordList(words) });
    if ((await reply.json()).added !== words) throw new Error("the words did not go in");
  }
  return server;
}

/**
 * Requests a second, over bare sockets so that the client takes little of the machine.
 * @param {string} address
 * @returns {Promise<number>}
 */
export async function requestRate(address) {
  const { hostname, port, pathname, search } = new URL(address);
  const request = Buffer.from(`GET ${pathname}${search} HTTP/1.1\r\nhost: bench\r\n\r\n`);
  const until = performance.now() + SECONDS * 1000;
  let answered = 0;
  /** @type {() => Promise<void>} */
  const keepAsking = () =>
    new Promise((resolve, reject) => {
      const socket = connect(Number(port), hostname, () => socket.write(request));
      let missing = 0;
      socket.on("error", reject).on("close", () => resolve());
      socket.on("data", (chunk) => {
        if (missing === 0) {
          const head = chunk.toString("latin1", 0, chunk.indexOf("\r\n\r\n") + 4);
          if (!head.startsWith("HTTP/1.1 200")) socket.destroy(new Error(head));
          missing = head.length + Number(head.match(/content-length: (\d+)/)?.[1]);
        }
        missing -= chunk.length;
        if (missing > 0) return;
        answered++;
        if (performance.now() < until) socket.write(request);
        else socket.end();
      });
    });
  await Promise.all(Array.from({ length: CONNECTIONS }, keepAsking));
  return answered / SECONDS;
}

/**
 * The mean milliseconds to start a stage, over stages 1 to 30 in turn.
 * @param {string} url
 * @returns {Promise<number>}
 */
export async function drawCost(url) {
  const began = performance.now();
  for (let index = 0; index < DRAWS; index++) {
    const body = JSON.stringify({ stage: 1 + (index % 30) });
    const attempt = await (await fetch(`${url}api/v1/attempts`, { method: "POST", body })).json();
    if (!attempt.card) throw new Error(JSON.stringify(attempt));
  }
  return (performance.now() - began) / DRAWS;
}
