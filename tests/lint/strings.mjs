// Fails if an interface string is in the language files and nowhere in the frontend's code, or is in two files.
import { readdirSync, readFileSync } from "node:fs";

const sources = readdirSync("frontend", { recursive: true }).filter((file) => file.endsWith(".rs"));
const used = new Set(sources.flatMap((file) => readFileSync(`frontend/${file}`, "utf8").match(/(?<=\bT::)\w+/g) ?? []));

const files = readdirSync("static/assets", { recursive: true }).filter((file) => /lang.en\.json$/.test(file));
for (const file of files.map((it) => `static/assets/${it}`)) {
  // Each key is used up, since the site's string would hide an admin string of the same name.
  for (const key of Object.keys(JSON.parse(readFileSync(file, "utf8"))).filter((it) => !used.delete(it))) {
    console.error(`${file} has ${key}, which nothing uses or another file has too`);
    process.exitCode = 1;
  }
}
