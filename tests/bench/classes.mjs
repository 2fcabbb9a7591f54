// A teacher's report, in a school of ten thousand pupils after a year of weekly homework.
import { runSql, startCrowded } from "./crowd.mjs";
import { medians, report } from "./report.mjs";

const [PUPILS, CLASS_SIZE, WEEKS] = [10_020, 60, 40];
/** One word that was missed once, and then met the goal. */
const TRIES = { rounds: 2, last_round: 4_000_000_000, was_typed: true, misses: 1, wrong: ["misspelt"] };

// The work is inserted directly, because answering it all would take hours.
const SEAT_EVERYONE = `INSERT INTO class_pupils
SELECT 1 + (id - 2) / CAST(? AS INTEGER), id, nickname, id, 0, TRUE, 0 FROM users WHERE role = 'player'`;
const FINISH_ALL_WORK = `INSERT INTO work
SELECT id, user_id, ?, TRUE, TRUE FROM assignments JOIN class_pupils USING (class_id) ORDER BY id, user_id`;

export async function classReport() {
  const server = await startCrowded(PUPILS, 0);
  try {
    const headers = { authorization: `Bearer ${server.run("token", "create", "classes")}` };
    /** @param {string} path @param {object} [body] */
    const call = (path, body) =>
      fetch(`${server.url}api/v1/${path}`, { method: body ? "POST" : "GET", headers, body: JSON.stringify(body) });
    for (let id = 1; id <= PUPILS / CLASS_SIZE; id++) {
      await call("classes", { name: `Class ${id}` });
      for (let week = 0; week < WEEKS; week++)
        await call(`classes/${id}/assignments`, { list: "小学", unit: 1 + 2 * week, units: 2 });
    }
    runSql(server, SEAT_EVERYONE, String(CLASS_SIZE));
    runSql(server, FINISH_ALL_WORK, JSON.stringify({ words: Array(20).fill(TRIES), done_on: 1 }));

    /** @param {string} path */
    const time = async (path) => {
      const [began, reply] = [performance.now(), await call(path)];
      if (!reply.ok) throw new Error(await reply.text());
      await reply.arrayBuffer();
      return performance.now() - began;
    };
    const { items } = await (await call("assignments/3000/report")).json();
    const cost = await medians(async () => ({
      json: await time("assignments/3000/report"),
      xlsx: await time("assignments/3000/report?format=xlsx"),
      list: await time("classes/80/assignments"),
    }));
    report(
      "Pupils in the report who have finished",
      items.filter((/** @type {{ done: boolean }} */ it) => it.done).length,
      "",
      { min: CLASS_SIZE },
    );
    report("A report on them, among 10,000 pupils", cost.json, "ms", { max: 200 });
    report("  as a workbook", cost.xlsx, "ms", { max: 200 });
    report("  the class's assignments, with their counts", cost.list, "ms", { max: 200 });
  } finally {
    await server.stop();
  }
}
