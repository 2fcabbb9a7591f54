// Fails if Rust files import each other in a circle, or against the layers below. Cargo sees to both between crates.
//
// An import is a path in code or in a `use`. It leads through any `pub use` to the file that defines the item.
// `mod x;`, comments, unit tests and a `pub use` of a module's own child are no imports.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** Each is a crate's folder, and a test of whether a module of that crate must not import another. */
const FORBIDDEN = [
  [/server.src$/, isAboveInServer],
  [/shared.src$/, (from, to) => from[0] === "games" && to[0] === "games" && to[1] && from[1] && to[1] !== from[1]],
  [/games.src$/, (from, to) => from[0] && to[0] && to[0] !== from[0]],
];

/** A module that is not listed may be used by any, and may use all but `http` and `cli`. */
const SERVER_LAYERS = { store: 0, backup: 1, live: 1, referee: 1, http: 2, cli: 3 };
function isAboveInServer([from], [to]) {
  return from !== undefined && (SERVER_LAYERS[to] ?? 0) > (SERVER_LAYERS[from] ?? 1);
}

const NOT_CODE = /\/\/.*|r(#*)"[\s\S]*?"\1|'(?:\\.|[^\\'])'|"(?:\\[\s\S]|[^\\"])*"/g;
const USE = /(pub(?:\([^)]*\))? )?\buse ([^;]+);/g;
const PATH = /(?<![\w:])[a-z_]\w*(?:::\w+)+/g;

/** The paths of a `use`, with its braces multiplied out. */
function spread(tree) {
  const group = tree.match(/([\w:]*)\{([^{}]*)\}/);
  const items = (list) => list.split(",").flatMap((it) => it.trim() || []);
  if (!group) return items(tree).map((it) => it.replace(/::self\b/, ""));
  const paths = items(group[2]).map((it) => group[1] + it);
  return spread(tree.replace(group[0], paths.join(",")));
}

/** Each module of the crate in `folder`, by its path. */
function readModules(folder) {
  const modules = new Map();
  for (const file of readdirSync(folder, { recursive: true })) {
    if (!file.endsWith(".rs") || /^bin\b|^main\.rs|\btests\.rs/.test(file)) continue;
    const parts = file.replace(/(^lib|\bmod)?\.rs$/, "").split(/[\\/]/);
    const text = readFileSync(join(folder, file), "utf8").split(/^#\[cfg\(test\)\]\n.*mod \w+ \{/m)[0];
    const [code, names, globs, imports] = [text.replace(NOT_CODE, ""), new Map(), [], []];
    for (const [, isPublic, tree] of code.matchAll(USE)) {
      for (const [path, alias] of spread(tree).map((it) => it.split(" as "))) {
        if (path.endsWith("::*")) globs.push(path.slice(0, -3));
        else names.set(alias ?? path.split("::").at(-1), path);
        if (!isPublic || /^(crate|super)::/.test(path)) imports.push(path);
      }
    }
    imports.push(...(code.replace(USE, "").match(PATH) ?? []));
    modules.set(["crate", ...parts.filter(Boolean)].join("::"), {
      file: join(folder, file),
      code,
      names,
      globs,
      imports,
    });
  }
  return modules;
}

/** The path of `name` in the child of `parent` that defines it, where `parent` has `use child::*`. */
function throughGlob(modules, parent, name) {
  const definition = new RegExp(`\\b(struct|enum|trait|type|fn|const|static) ${name}\\b`);
  const defines = (child) => name !== "*" && definition.test(modules.get(`${parent}::${child}`)?.code ?? "");
  const child = modules.get(parent).globs.find(defines);
  return child && `${child}::${name}`;
}

/** The module that defines what `path` names from within `from`, if this crate has it. */
function resolve(modules, from, path) {
  let at = from;
  for (const [index, part] of path.split("::").entries()) {
    const imported = modules.get(at).names.get(part) ?? throughGlob(modules, at, part);
    if (part === "crate") at = "crate";
    else if (part === "super") at = at.replace(/::\w+$/, "");
    else if (modules.has(`${at}::${part}`)) at += `::${part}`;
    else if (imported && !imported.startsWith(`${part}::`) && imported !== part) at = resolve(modules, at, imported);
    else if (part !== "self") return index > 0 ? at : undefined;
    if (!at) return undefined;
  }
  return at;
}

/** Each set of modules in which every one leads to every other. */
function findCircles(edges) {
  const reach = new Map([...edges].map(([name, next]) => [name, new Set(next)]));
  for (const found of reach.values()) for (const name of found) for (const next of edges.get(name)) found.add(next);
  const circles = [...reach].map(([name, found]) => [...found].filter((other) => reach.get(other).has(name)).sort());
  return [...new Map(circles.filter((it) => it.length > 0).map((it) => [it.join(), it])).values()];
}

/** What is wrong with the imports of the crate whose source is in `folder`. */
export function importFaults(folder) {
  const modules = readModules(folder);
  const importsOf = (name) => new Set(modules.get(name).imports.flatMap((it) => resolve(modules, name, it) ?? []));
  const edges = new Map([...modules.keys()].map((name) => [name, [...importsOf(name)].filter((it) => it !== name)]));
  const describe = (name, isMeant) => `${modules.get(name).file} imports ${edges.get(name).filter(isMeant).join(", ")}`;

  const faults = findCircles(edges).map((circle) =>
    ["An import circle:", ...circle.map((name) => describe(name, (it) => circle.includes(it)))].join("\n  "),
  );
  const isForbidden = FORBIDDEN.find(([crate]) => crate.test(folder))?.[1] ?? (() => false);
  for (const [from, all] of edges) {
    const isBackward = (to) => isForbidden(from.split("::").slice(1), to.split("::").slice(1));
    if (all.some(isBackward)) faults.push(`An import against the layers: ${describe(from, isBackward)}`);
  }
  return faults;
}

if (process.argv[1].endsWith("imports.mjs")) {
  const faults = process.argv.slice(2).flatMap(importFaults);
  for (const fault of faults) console.error(fault);
  process.exitCode = faults.length > 0 ? 1 : 0;
}
