// Checks built files against the browsers in .browserslistrc.
import { createRequire } from "node:module";
import type { CompatData, Identifier } from "@mdn/browser-compat-data";
import { tokenizer, tokTypes } from "acorn";
import browserslist from "browserslist";
import loadWabt from "wabt";

const compat: CompatData = createRequire(import.meta.url)("@mdn/browser-compat-data");

/** Each oldest browser by MDN's name, with its version. */
const OLDEST = browserslist().map((entry): [string, number] => {
  const [name, version] = entry.split(" ");
  return [name.replace("ios_saf", "safari_ios"), Number.parseFloat(version)];
});

/** Every other feature is off by default. Reference types parse in Safari 15, but fail until 16.4. */
const WASM_FEATURES = {
  bulk_memory: true,
  multi_value: true,
  mutable_globals: true,
  sat_float_to_int: true,
  sign_extension: true,
  reference_types: false,
  simd: false,
};

/** Why the oldest browsers could not run a wasm file, if they could not. */
export async function featuresMissingIn(wasm: Uint8Array): Promise<string | undefined> {
  const wabt = await loadWabt();
  try {
    wabt.readWasm(wasm, { check: true, ...WASM_FEATURES }).destroy();
  } catch (error) {
    return String(error).slice(0, 300);
  }
}

function isInEveryOldest(feature: Identifier): boolean {
  return OLDEST.every(([browser, version]) =>
    [feature.__compat?.support[browser] ?? []]
      .flat()
      .some((it) => !it.flags && !it.prefix && Number.parseFloat(`${it.version_added}`.replace("≤", "")) <= version),
  );
}

/** The names that MDN knows, of which no interface has a member in all of the oldest browsers. */
function newerNames(): Set<string> {
  const owners = [compat.api, compat.javascript.builtins];
  const features = owners.flatMap((all) => [...Object.entries(all), ...Object.values(all).flatMap(Object.entries)]);
  const plain = ([name]: [string, unknown]): string => name.replace(/_static$/, "");
  const old = new Set(features.filter(([, feature]) => isInEveryOldest(feature)).map(plain));
  return new Set(features.map(plain).filter((name) => !old.has(name)));
}

const NEWER = newerNames();

/**
 * The methods and constructors that a script calls, and an oldest browser lacks. The glue does not
 * say what type an object is, so a name passes if any interface has it.
 */
export function newerApisIn(script: string): string[] {
  const tokens = [...tokenizer(script, { ecmaVersion: "latest", sourceType: "module" })];
  // The wasm's exports have short names of their own, which may happen to be an API's.
  const isExport = (at: number) => script.endsWith("wasm.", tokens[at].start);
  const called = tokens.filter(
    (it, at) => it.type === tokTypes.name && tokens[at + 1]?.type === tokTypes.parenL && !isExport(at),
  );
  return [...new Set(called.map((it) => script.slice(it.start, it.end)))].filter((name) => NEWER.has(name));
}
