// A PostgreSQL of its own, and nodes that serve one site from it.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { startServer } from "./server.mjs";

/**
 * @param {number} count
 * @param {string[]} [options] for each node
 */
export async function startNodes(count, options = []) {
  const folder = await mkdtemp(join(tmpdir(), "recess-postgres-"));
  const postgres = spawn("tests/support/postgres.sh", [folder], { stdio: "inherit" });
  const exited = once(postgres, "exit");
  while (!(await readFile(join(folder, "data/postmaster.pid"), "utf8").catch(() => "")).includes("ready")) {
    if (postgres.exitCode !== null) throw new Error(`PostgreSQL did not start; see ${folder}/log`);
    await sleep(100);
  }
  /** @type {import("./server.mjs").Server[]} */
  const nodes = [];
  const database = `postgres://recess@/postgres?host=${folder}`;
  while (nodes.length < count) nodes.push(await startServer({ options, database }));
  const stop = async () => {
    await Promise.all(nodes.map((it) => it.stop()));
    postgres.kill("SIGQUIT");
    await exited;
    await rm(folder, { recursive: true });
  };
  return { nodes, postgresPid: postgres.pid, stop };
}
