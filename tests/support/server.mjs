import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";

export const binary = process.env.RECESS_BINARY ?? "target/release/recess";

/**
 * @typedef {object} Server
 * @property {string} url
 * @property {string} setupLink the link that makes the first admin
 * @property {string} data its folder
 * @property {number | undefined} pid
 * @property {(...args: string[]) => string} run runs a command on its data, and gives what that prints
 * @property {() => Promise<void>} stop
 */

/**
 * Starts the release binary on a free loopback port, with an empty data folder.
 * @returns {Promise<Server>}
 */
export async function startServer() {
  const data = await mkdtemp(join(tmpdir(), "recess-"));
  const child = spawn(binary, ["serve", "--listen", "127.0.0.1:0", "--data", data], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const exited = once(child, "exit");
  const stop = async () => {
    child.kill();
    await exited;
    await rm(data, { recursive: true });
  };
  /** @param {string[]} args */
  const run = (...args) => execFileSync(binary, [...args, "--data", data], { encoding: "utf8" }).trim();
  for await (const line of createInterface(child.stdout)) {
    const [setupLink, url] = line.match(/(http:\S+\/)admin\/setup\S+/) ?? [];
    if (setupLink) return { url, setupLink, data, pid: child.pid, run, stop };
  }
  throw new Error(`${binary} stopped before it named its address`);
}
