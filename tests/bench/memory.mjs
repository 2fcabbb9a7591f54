// A server's memory.
import { readFile } from "node:fs/promises";

/**
 * The most that a process has held, which only Linux tells to another. It is NaN elsewhere.
 * @param {number | undefined} pid
 */
export async function kibibytes(pid) {
  const status = await readFile(`/proc/${pid}/status`, "utf8").catch(() => "");
  return Number(status.match(/VmHWM:\s*(\d+)/)?.[1]);
}
