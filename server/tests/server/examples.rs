//! The examples of `docs/developers/api.md`, run as a reader would paste them into one shell.

#![cfg(unix)]

use std::path::Path;
use std::process::Command;

use serde_json::Value;

use crate::support::Sandbox;

const PAGE: &str = include_str!("../../../docs/developers/api.md");
const DIVIDER: &str = "-- next example --";

/// Whether `actual` has everything in `shown`, where the page may leave fields and later items out.
fn has(actual: &Value, shown: &Value) -> bool {
    match shown {
        Value::Object(fields) => {
            fields.iter().all(|(key, it)| actual.get(key).is_some_and(|own| has(own, it)))
        }
        Value::Array(items) if !items.is_empty() => {
            items.iter().enumerate().all(|(index, it)| has(&actual[index], it))
        }
        other => actual == other,
    }
}

#[test]
fn each_example_succeeds_and_prints_what_the_page_shows() {
    let blocks: Vec<_> =
        PAGE.split("```").skip(1).step_by(2).filter_map(|it| it.split_once('\n')).collect();
    let examples: Vec<_> = (0..blocks.len())
        .filter(|&index| blocks[index].0 == "sh")
        .map(|index| (blocks[index].1, blocks.get(index + 1).filter(|it| it.0 != "sh")))
        .collect();
    assert!(examples.len() >= 10);

    let sandbox = Sandbox::seeded();
    let server = sandbox.start();
    let script: String = examples.iter().map(|(it, _)| format!("{it}echo '{DIVIDER}'\n")).collect();
    let folder = Path::new(env!("CARGO_BIN_EXE_recess")).parent().unwrap().display();
    let output = Command::new("bash")
        .args(["-euc", &script.replace("127.0.0.1:8080", &server.address)])
        .env("PATH", format!("{folder}:{}", std::env::var("PATH").unwrap()))
        .envs([("RECESS_DATA", sandbox.data().as_os_str()), ("no_proxy", "*".as_ref())])
        .envs(sandbox.database_url().map(|it| ("RECESS_DATABASE_URL", it)))
        .current_dir(sandbox.data().parent().unwrap())
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));

    let printed = String::from_utf8(output.stdout).unwrap();
    for ((example, shown), printed) in examples.into_iter().zip(printed.split(DIVIDER)) {
        let is_as_shown = match shown {
            Some(("json", shown)) => {
                has(&serde_json::from_str(printed).unwrap(), &serde_json::from_str(shown).unwrap())
            }
            Some((_, shown)) => printed.replace(['\r', '\u{feff}'], "").trim() == shown.trim(),
            None => !printed.contains("\"detail\""),
        };
        assert!(is_as_shown, "{example}printed {printed}");
    }
}
