// The benchmarks of replays and leaderboards.
import { startServer } from "../support/server.mjs";
import { requestRate, runSql, startCrowded } from "./crowd.mjs";
import { medians, native, report } from "./report.mjs";

const TEN_MINUTES = 36_000;
const RUNS_EACH = 10;

// Runs are inserted directly, because there are far too many to play.
const ADD_RUNS = `
WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < CAST(? AS INTEGER))
INSERT INTO runs (user_id, key, game, rules, mode, outcome, score, ticks, tally, merit, day, created_at)
SELECT id, n, 'blocks', 1, 'marathon', 'ended', (id * 7919 + n * 104729) % 999983, 9000, 40,
  (id * 7919 + n * 104729) % 999983, '2027-01-01', 0
FROM numbers, users WHERE role = 'player'`;
const ADD_BESTS = `
INSERT INTO bests (board, user_id, merit, run_id) SELECT ?, user_id, MAX(merit), id FROM runs GROUP BY user_id`;

/** @param {number} runs */
async function startWithRuns(runs) {
  const server = await startCrowded(runs / RUNS_EACH, 0);
  runSql(server, ADD_RUNS, String(RUNS_EACH));
  runSql(server, ADD_BESTS, "blocks/1/marathon/all");
  const { items, total } = await (await fetch(`${server.url}api/v1/leaderboards/blocks`)).json();
  if (items.length !== 50 || total !== runs / RUNS_EACH) throw new Error("the runs did not go in");
  return server;
}

/** @type {Record<string, () => Promise<void>>} */
export const scoreBenchmarks = {
  async replays() {
    const server = await startServer();
    try {
      const headers = { authorization: `Bearer ${server.run("token", "create", "bench")}` };
      for (const { run, speed } of native("bench_replay")) {
        await fetch(`${server.url}api/v1/runs`, { method: "POST", headers, body: JSON.stringify(run) });
        const size = "SELECT LENGTH(body) FROM replays JOIN runs ON id = run_id WHERE game = ?";
        const bytes = Number.parseInt(runSql(server, size, run.game), 10);
        report(`Replaying ${run.game} against real time`, speed, "×", { min: run.game === "garden" ? 2500 : 5000 });
        report("  the run's length", run.ticks / 3600, "min");
        report("  stored, for ten minutes", (bytes * TEN_MINUTES) / run.ticks / 1000, "KB", { max: 20 });
      }
    } finally {
      await server.stop();
    }
  },

  async boards() {
    const [small, large] = [await startWithRuns(100_000), await startWithRuns(1_000_000)];
    try {
      const rates = await medians(async () => ({
        small: await requestRate(`${small.url}api/v1/leaderboards/blocks`),
        large: await requestRate(`${large.url}api/v1/leaderboards/blocks`),
      }));
      report("A leaderboard's first page over a million runs", rates.large, "/s");
      report("  its cost against that over 100,000", rates.small / rates.large, "×", { max: 2 });
    } finally {
      await Promise.all([small.stop(), large.stop()]);
    }
  },
};
