import { execFileSync, spawnSync } from "node:child_process";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { binary } from "../support/server.mjs";

// Runs a command, and prints its seconds and its peak memory, which Node cannot see in a child.
const MEASURE = `
import resource, subprocess, sys, time
began = time.monotonic()
subprocess.run(sys.argv[1:], check=True)
peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
print(time.monotonic() - began, peak / 1e6, file=sys.stderr)`;

/**
 * Imports a CSV of new words, each with a phonetic and a meaning, into a new list of a new bank.
 * @param {number} count
 * @returns {Promise<{ seconds: number, megabytes: number }>}
 */
export async function importCost(count) {
  const data = await mkdtemp(join(tmpdir(), "recess-"));
  try {
    // Multiplying by a large prime scatters the words, as a real list is, across the index.
    /** @param {number} index */
    const word = (index) => `${(index * 2654435761) % 2 ** 32}`.replace(/\d/g, (digit) => "zqxjkvwbfy"[+digit]);
    const rows = Array.from({ length: count }, (_, index) => `${word(index + 1)},[ˈwɜːd],n. 第${index}个测试用的单词`);
    const file = join(data, "words.csv");
    await writeFile(file, rows.join("\n"));
    execFileSync(binary, ["words", "export", "--list", "中考", "--data", data]);

    const command = [binary, "words", "import", file, "--list", "bench", "--data", data];
    const { stdout, stderr, error } = spawnSync("python3", ["-c", MEASURE, ...command], { encoding: "utf8" });
    if (!stdout?.includes(`\n${count} new`)) throw error ?? new Error(stdout + stderr);
    const [seconds, megabytes] = stderr.split(" ").map(Number);
    return { seconds, megabytes };
  } finally {
    await rm(data, { recursive: true });
  }
}
