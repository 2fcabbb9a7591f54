// The heaviest requests, first and repeated, at ten times the usual size, while a pupil keeps playing.
import { setTimeout as sleep } from "node:timers/promises";
import { startCrowded } from "./crowd.mjs";
import { wordList } from "./import.mjs";
import { medians, report } from "./report.mjs";

const [BANK, ROWS] = [100_000, 80_000];
const BUILT_IN = 10_000;
const PLAY_EVERY_MS = 20;

/**
 * @param {string} url the server's
 * @param {string} [token]
 * @returns {(method: string, path: string, body?: string | object) => Promise<Response>}
 */
function caller(url, token) {
  return async (method, path, body) => {
    const headers = token ? { authorization: `Bearer ${token}` } : undefined;
    const text = typeof body === "string" ? body : JSON.stringify(body);
    const reply = await fetch(`${url}api/v1/${path}`, { method, headers, body: text });
    if (!reply.ok) throw new Error(`${method} ${path}: ${await reply.text()}`);
    await reply.arrayBuffer();
    return reply;
  };
}

/**
 * How many seconds a request takes, and the longest that a pupil's write waits meanwhile.
 * @param {() => Promise<unknown>} request
 * @param {() => Promise<unknown>} write
 * @returns {Promise<[number, number]>}
 */
async function whilePlaying(request, write) {
  let [seconds, longestWait] = [0, 0];
  const began = performance.now();
  const done = request().finally(() => {
    seconds = (performance.now() - began) / 1000;
  });
  for (; !seconds; await sleep(PLAY_EVERY_MS)) {
    const sent = performance.now();
    await write();
    longestWait = Math.max(longestWait, (performance.now() - sent) / 1000);
  }
  await done;
  return [seconds, longestWait];
}

/** @returns {Promise<Record<string, number>>} */
async function costs() {
  const server = await startCrowded(1000, BANK - BUILT_IN);
  try {
    const [guest, admin] = [caller(server.url), caller(server.url, server.run("token", "create", "bench"))];
    const account = { username: "setter", nickname: "Setter", password: "open sesame", role: "setter" };
    const cookie = (await guest("POST", "accounts", account)).headers.get("set-cookie");
    const setter = caller(server.url, cookie?.split(/[=;]/)[1]);
    const file = wordList(ROWS).replace(/^/gm, "m");
    const corrected = file.replaceAll("测试", "更正");
    /** @type {Record<string, () => Promise<unknown>>} */
    const requests = {
      "Importing 80,000 rows into a bank of 100,000": () => setter("POST", "bank/import?list=L", file),
      "The same file again": () => setter("POST", "bank/import?list=L", file),
      "Again, with every meaning changed": () => setter("POST", "bank/import?list=L&replace=true", corrected),
      "Approving their setter": () => admin("PATCH", "users/setter", { approved: true }),
      "Starting to practise that list": () => guest("POST", "attempts", { list: "L" }),
      "Opening a room on it": () => admin("POST", "live/rooms", { list: "L" }),
      "Removing all of that setter's words": () => admin("DELETE", "users/setter/words"),
    };
    /** @type {Record<string, number>} */
    const figures = {};
    for (const [name, request] of Object.entries(requests)) {
      const write = () => guest("POST", "attempts", { stage: 1 });
      [figures[name], figures[`  a pupil's longest wait:${name}`]] = await whilePlaying(request, write);
    }
    return figures;
  } finally {
    await server.stop();
  }
}

export async function heavy() {
  for (const [name, seconds] of Object.entries(await medians(costs)))
    report(name.split(":")[0], seconds, "s", { max: 3 });
}
