import assert from "node:assert";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { importFaults } from "./imports.mjs";

const [CIRCLE, LAYERS] = ["An import circle", "An import against the layers"];

for (const [name, crate, files, expected] of [
  ["a chain", "ui", { a: "use crate::b::B;", b: "// use crate::a::A;" }, []],
  ["a circle in braces and in code", "ui", { a: "use crate::{b::{B, C}};", b: "fn f() { super::a::g() }" }, [CIRCLE]],
  ["a circle of re-exports", "ui", { a: "pub(crate) use crate::b::B;", b: "use crate::a::A;" }, [CIRCLE]],
  [
    "a circle through globs",
    "ui",
    { lib: "pub use a::*; pub use b::*;", a: "use super::B; pub struct A;", b: "use super::A; pub struct B;" },
    [CIRCLE],
  ],
  ["the store using a route", "server", { "store/mod": "use crate::http::App;", "http/mod": "" }, [LAYERS]],
  ["a route using the store", "server", { "store/mod": "", "http/mod": "use crate::store::Store;" }, []],
  ["one game using another", "games", { "blocks/mod": "use crate::link::Camera;", "link/mod": "" }, [LAYERS]],
]) {
  test(`${name} gives ${expected[0] ?? "no fault"}`, (context) => {
    const root = mkdtempSync(join(tmpdir(), "imports-"));
    context.after(() => rmSync(root, { recursive: true }));
    const folder = join(root, crate, "src");
    for (const [module, code] of Object.entries({ lib: "", ...files })) {
      mkdirSync(dirname(join(folder, module)), { recursive: true });
      writeFileSync(join(folder, `${module}.rs`), code);
    }
    assert.deepEqual(
      importFaults(folder).map((it) => it.split(":")[0]),
      expected,
    );
  });
}
