// Taking figures, and printing them beside their budgets.
import { execFileSync } from "node:child_process";

export const RUNS = 5;

/**
 * Prints one figure, and whether it keeps to its budget if it has one.
 * @param {string} what
 * @param {number} value
 * @param {string} unit
 * @param {{ max?: number, min?: number }} [budget]
 */
export function report(what, value, unit, { max, min } = {}) {
  const limit = [min === undefined ? "" : `at least ${min} `, max === undefined ? "" : `at most ${max} `].join("");
  const verdict = limit && (value <= (max ?? Infinity) && value >= (min ?? -Infinity) ? "ok" : "MISSED");
  console.log(`${what.padEnd(52)}${value.toFixed(2).padStart(9)} ${unit.padEnd(7)}${limit.padEnd(16)}${verdict}`);
}

/**
 * The median of each figure over several runs.
 * @template {Record<string, number>} T
 * @param {() => Promise<T>} measure
 * @returns {Promise<T>}
 */
export async function medians(measure) {
  /** @type {T[]} */
  const runs = [];
  while (runs.length < RUNS) runs.push(await measure());
  /** @param {string} key */
  const median = (key) => runs.map((run) => run[key]).sort((a, b) => a - b)[RUNS >> 1];
  return /** @type {T} */ (Object.fromEntries(Object.keys(runs[0]).map((key) => [key, median(key)])));
}

/**
 * Runs one of the `shared` crate's examples in a release build, and parses what it prints.
 * @param {string} name
 * @param {string[]} options
 * @returns {any}
 */
export function native(name, ...options) {
  const args = ["run", "--quiet", "--release", "--locked", "-p", "shared", "--example", name, ...options];
  return JSON.parse(execFileSync("cargo", args, { encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] }));
}
