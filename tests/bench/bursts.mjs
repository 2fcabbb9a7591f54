// What a burst of one kind of request does to everyone else, and to the server's memory.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { pupil } from "../support/class.mjs";
import { startServer } from "../support/server.mjs";
import { startCrowded } from "./crowd.mjs";
import { kibibytes } from "./memory.mjs";
import { medians, report } from "./report.mjs";

const MEMORY = { max: 400 };
/** A socket may send only so many frames. */
const PROBE_EVERY_MS = 30;

// Every row has a word and then cells of `length` letters. They are shared strings, unless `is_inline`.
const WRITE_WORKBOOK = `
import io, sys, zipfile
rows, cells, length, is_inline, spare = map(int, sys.argv[1:])
word = lambda n: "zq" + "".join(chr(97 + int(d)) for d in str(n))
texts = lambda n: [word(n)] + [(word(n) + " word" * length)[:length] for _ in range(cells)]
inline = lambda n: "".join(f'<c t="str"><v>{it}</v></c>' for it in texts(n))
shared = lambda n: "".join(f'<c t="s"><v>{n * (cells + 1) + it}</v></c>' for it in range(cells + 1))
strings = "" if is_inline else "".join(f"<si><t>{it}</t></si>" for n in range(rows) for it in texts(n))
relation = lambda kind, target: f'<Relationships><Relationship Id="a" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/{kind}" Target="{target}"/></Relationships>'
out = io.BytesIO()
with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as book:
    book.writestr("_rels/.rels", relation("officeDocument", "xl/workbook.xml"))
    book.writestr("xl/workbook.xml", '<workbook xmlns:r="r"><sheets><sheet name="A" r:id="a"/></sheets></workbook>')
    book.writestr("xl/_rels/workbook.xml.rels", relation("worksheet", "worksheets/a.xml"))
    book.writestr("xl/sharedStrings.xml", f"<sst>{strings}{'<si/>' * spare}</sst>")
    body = "".join(f"<row>{(inline if is_inline else shared)(n)}</row>" for n in range(rows))
    book.writestr("xl/worksheets/a.xml", f"<worksheet><sheetData>{body}</sheetData></worksheet>")
sys.stdout.buffer.write(out.getvalue())`;

/** Each is just inside one limit or more: its rows, further cells, their length, whether inline, and unused strings. */
const WORKBOOKS = {
  "the most rows and text": [200_000, 1, 138, 0, 0],
  "the most cells": [200_000, 9, 12, 1, 0],
  "the most cells and strings": [200_000, 9, 12, 1, 3_900_000],
};

/**
 * The longest that `probe` takes while `burst` is under way, in milliseconds.
 * @param {Promise<unknown>} burst
 * @param {() => Promise<unknown>} probe
 */
async function longestWait(burst, probe) {
  let [isOver, longest] = [false, 0];
  const done = burst.finally(() => (isOver = true));
  for (; !isOver; await sleep(PROBE_EVERY_MS)) {
    const began = performance.now();
    await probe();
    longest = Math.max(longest, performance.now() - began);
  }
  await done;
  return longest;
}

/** @type {(url: string, init?: RequestInit) => Promise<any>} */
async function call(url, init) {
  const reply = await fetch(url, init);
  if (!reply.ok) throw new Error(await reply.text());
  return reply.json();
}

/** @type {Record<string, () => Promise<void>>} */
export const burstBenchmarks = {
  async searches() {
    const server = await startCrowded(1000, 190_000);
    try {
      const { ms } = await medians(async () => {
        const searches = Array.from({ length: 60 }, (_, index) => call(`${server.url}api/v1/words?q=${index}个`));
        return { ms: await longestWait(Promise.all(searches), () => call(`${server.url}api/v1/words/apple`)) };
      });
      report("The slowest read during 60 searches of 200,000 words", ms, "ms", { max: 200 });
    } finally {
      await server.stop();
    }
  },

  async "sign-ins"() {
    const server = await startCrowded(100_000, 0);
    try {
      const body = JSON.stringify({ username: "bench", password: server.run("user", "create", "bench") });
      const opening = { method: "POST", body: JSON.stringify({ game: "link" }) };
      const { code } = await call(`${server.url}api/v1/live/rooms?guest=${crypto.randomUUID()}`, opening);
      const socket = await pupil(server.url, code, "Mei", () => undefined);
      const signIn = () => call(`${server.url}api/v1/session`, { method: "POST", body });
      // Sixty at a time, since the client would otherwise be what delays the socket.
      const keepSigningIn = async () => {
        for (let done = 0; done < 10; done++) await signIn();
      };
      await Promise.all(Array.from({ length: 60 }, signIn));
      const began = performance.now();
      const ping = () => Promise.all([once(socket, "pong"), socket.ping()]);
      const ms = await longestWait(Promise.all(Array.from({ length: 60 }, keepSigningIn)), ping);
      report("600 sign-ins, with 100,000 accounts", 600_000 / (performance.now() - began), "/s");
      report("  the slowest round trip to a room meanwhile", ms, "ms", { max: 50 });
      report("  peak memory", (await kibibytes(server.pid)) / 1024, "MiB", MEMORY);
    } finally {
      await server.stop();
    }
  },

  async workbooks() {
    for (const [name, shape] of Object.entries(WORKBOOKS)) {
      const body = execFileSync("python3", ["-c", WRITE_WORKBOOK, ...shape.map(String)], { maxBuffer: 2e7 });
      const server = await startServer();
      try {
        const headers = { authorization: `Bearer ${server.run("token", "create", "bench")}` };
        // The second time shows what the first has left behind.
        for (const list of ["A", "B"]) {
          const address = `${server.url}api/v1/bank/import?list=${list}&word_column=1&meaning_en_column=2`;
          const { added, existing } = await call(address, { method: "POST", headers, body });
          if (added + existing !== shape[0]) throw new Error(`only ${added + existing} words went in`);
        }
        report(`Peak memory, an xlsx with ${name}`, (await kibibytes(server.pid)) / 1024, "MiB", MEMORY);
      } finally {
        await server.stop();
      }
    }
  },
};
