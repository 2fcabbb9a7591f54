//! Checks the readers against the files in `tests/fixtures`.
//!
//! Each folder there is one case. Every file in it must give the lines of the file `expected`,
//! where a line that starts with a file's name is for that file alone. A file called `options`
//! holds the flags to read them with, one a line.

use std::fs;
use std::iter::once;
use std::path::{Path, PathBuf};

use clap::Parser;
use shared::api::Skipped;

use super::{roster, words};
use crate::words::{EntryStatus, Imported};

#[derive(Parser)]
struct Flags {
    #[command(flatten)]
    options: words::Options,
}

#[test]
fn every_word_list_gives_what_is_expected() {
    check("words", |bytes, flags| {
        let Flags { options } = Flags::parse_from(once("import").chain(flags.lines()));
        match words::parse(bytes, &options) {
            Ok(parsed) => {
                let entries = Vec::from_iter(parsed.entries.iter().map(words::tests::shown));
                let statuses = vec![EntryStatus::Added; entries.len()];
                let report = parsed.report(Imported { statuses, ..Imported::default() });
                let warnings = report.warnings.iter().map(|it| line("warning", &it.code, &it.args));
                entries.into_iter().chain(warnings).chain(report.skipped.iter().map(skip)).collect()
            }
            Err(words::ImportError { cause, warnings, .. }) => {
                let warnings = warnings.iter().map(|it| line("warning", it.code.name(), &it.args));
                once(line("refused", cause.code.name(), &cause.args)).chain(warnings).collect()
            }
        }
    });
}

#[test]
fn every_roster_gives_what_is_expected() {
    let shown =
        |named: &roster::RosterEntry| match (named.nickname.as_str(), named.username.as_str()) {
            (nickname, username) if nickname == username => nickname.to_owned(),
            (nickname, username) => format!("{nickname} = {username}"),
        };
    check("rosters", |bytes, _| match roster::read(str::from_utf8(bytes).unwrap()) {
        Ok((named, skipped)) => named.iter().map(shown).chain(skipped.iter().map(skip)).collect(),
        Err(cause) => vec![line("refused", cause.code.name(), &cause.args)],
    });
}

fn line(kind: &str, code: &str, args: &[String]) -> String {
    args.iter().fold(format!("{kind} {code}"), |line, arg| line + " " + arg)
}

fn skip(skipped: &Skipped) -> String {
    line(&format!("line {}", skipped.line), &skipped.code, &skipped.args)
}

fn children(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).unwrap().map(|it| it.unwrap().path()).collect()
}

fn check(kind: &str, read: impl Fn(&[u8], &str) -> Vec<String>) {
    let (mut checked, mut failures) = (0, Vec::new());
    for case in children(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(kind)) {
        let all = fs::read_to_string(case.join("expected")).unwrap();
        let flags = fs::read_to_string(case.join("options")).unwrap_or_default();
        for file in children(&case).iter().filter(|file| file.extension().is_some()) {
            let expected = all.lines().filter_map(|line| match line.split_once(": ") {
                Some((name, rest)) if case.join(name).exists() => {
                    file.ends_with(name).then_some(rest)
                }
                _ => Some(line),
            });
            let (expected, found) =
                (Vec::from_iter(expected), read(&fs::read(file).unwrap(), &flags));
            if found != expected {
                failures
                    .push(format!("{}\n   found {found:?}\nexpected {expected:?}", file.display()));
            }
            checked += 1;
        }
    }
    assert!(checked > 0 && failures.is_empty(), "{}", failures.join("\n\n"));
}
