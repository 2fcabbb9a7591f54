import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";

export const binary = process.env.RECESS_BINARY ?? "target/release/recess";

/**
 * Starts the release binary on a free loopback port, with an empty data folder.
 * @returns {Promise<{ url: string, stop: () => Promise<void> }>}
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
  for await (const line of createInterface(child.stdout)) {
    const url = line.match(/http:\S+/)?.[0];
    if (url) return { url, stop };
  }
  throw new Error(`${binary} stopped before it named its address`);
}
