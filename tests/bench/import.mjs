import { setTimeout as sleep } from "node:timers/promises";
import { startServer } from "../support/server.mjs";
import { kibibytes } from "./memory.mjs";

const READ_EVERY_MS = 20;

/**
 * A CSV of new words, each with a phonetic and a meaning.
 * @param {number} count
 */
export function wordList(count) {
  // Multiplying by a large prime scatters the words, as a real list is, across the index.
  /** @param {number} index */
  const word = (index) => `${(index * 2654435761) % 2 ** 32}`.replace(/\d/g, (digit) => "zqxjkvwbfy"[+digit]);
  return Array.from({ length: count }, (_, index) => `${word(index + 1)},[ˈwɜːd],n. 第${index}个测试用的单词`).join(
    "\n",
  );
}

/**
 * Imports words into a new list of a new server, while someone else keeps looking one up.
 * @param {number} count
 * @returns {Promise<{ seconds: number, megabytes: number, reads: number, slowestRead: number }>}
 */
export async function importCost(count) {
  const server = await startServer();
  try {
    const headers = { authorization: `Bearer ${server.run("token", "create", "bench")}` };
    const body = Buffer.from(wordList(count));
    const read = async () => {
      const began = performance.now();
      const reply = await fetch(`${server.url}api/v1/words/apple`);
      if ((await reply.json()).word !== "apple") throw new Error(`a read failed with ${reply.status}`);
      return performance.now() - began;
    };
    await read();

    let seconds = 0;
    const began = performance.now();
    const importing = fetch(`${server.url}api/v1/bank/import?list=bench`, { method: "POST", headers, body })
      .then((reply) => reply.json())
      .finally(() => {
        seconds = (performance.now() - began) / 1000;
      });
    const reads = [];
    for (; !seconds; await sleep(READ_EVERY_MS)) reads.push(await read());
    const report = await importing;
    if (report.added !== count) throw new Error(JSON.stringify(report).slice(0, 300));

    const megabytes = ((await kibibytes(server.pid)) * 1024) / 1e6;
    return { seconds, megabytes, reads: reads.length, slowestRead: Math.max(...reads) };
  } finally {
    await server.stop();
  }
}
