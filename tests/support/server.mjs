import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cp, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";

export const binary = process.env.RECESS_BINARY ?? "target/journeys/recess";

/**
 * @typedef {object} Server
 * @property {string} url
 * @property {string} setupLink the link that makes the first admin
 * @property {string} data its folder
 * @property {number | undefined} pid
 * @property {(...args: string[]) => string} run runs a command on its data, and gives what that prints
 * @property {() => void} backdateSeeds makes every seed that it has issued five minutes older
 * @property {() => Promise<void>} crash
 * @property {(other?: string) => Promise<void>} restart starts it, or another binary, after a crash, at the same address
 * @property {() => Promise<void>} stop
 */

// In Python, because Node.js 20 has no SQLite.
const BACKDATE_SEEDS = `
import sqlite3, sys
with sqlite3.connect(sys.argv[1], timeout=60) as db:
    for table in ["tickets", "daily_attempts"]:
        db.execute(f"UPDATE {table} SET issued_at = issued_at - 300000")
`;

/**
 * @param {string} program
 * @param {string} address
 * @param {string[]} options
 */
async function serve(program, address, options) {
  const args = ["serve", "--listen", address, "--log", "error", ...options];
  const child = spawn(program, args, { stdio: ["ignore", "pipe", "inherit"] });
  const exited = once(child, "exit");
  const kill = async () => {
    child.kill("SIGKILL");
    await exited;
  };
  let url = "";
  for await (const line of createInterface(child.stdout)) {
    const link = line.match(/http:\S+/)?.[0] ?? "";
    url ||= link;
    if (link.includes("#") || (url && !address.endsWith(":0"))) return { url, setupLink: link, pid: child.pid, kill };
  }
  throw new Error(`${program} stopped before it named its address`);
}

/**
 * Starts the binary on a free loopback port, with a data folder of its own.
 * @param {{ options?: string[], template?: string, database?: string, program?: string }} [how]
 *   The folder starts as a copy of `template`, or else empty. `database` is a PostgreSQL address.
 * @returns {Promise<Server>}
 */
export async function startServer({ options = [], template, database, program = binary } = {}) {
  const data = await mkdtemp(join(tmpdir(), "recess-"));
  if (template) await cp(template, data, { recursive: true });
  const storage = ["--data", data, ...(database ? ["--database-url", database] : [])];
  let running = await serve(program, "127.0.0.1:0", [...storage, ...options]);
  const { url, setupLink, pid } = running;
  return {
    url,
    setupLink,
    data,
    pid,
    run: (...args) => execFileSync(program, [...args, ...storage], { encoding: "utf8" }).trim(),
    backdateSeeds: () => void execFileSync("python3", ["-c", BACKDATE_SEEDS, join(data, "recess.db")]),
    crash: () => running.kill(),
    async restart(other = program) {
      running = await serve(other, new URL(url).host, [...storage, ...options]);
    },
    async stop() {
      await running.kill();
      await rm(data, { recursive: true });
    },
  };
}
