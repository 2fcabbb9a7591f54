//! Runs the target in `server/src/fuzz.rs` that `FUZZ_TARGET` names.

#![no_main]

use std::sync::LazyLock;

static TARGET: LazyLock<fn(&[u8])> =
    LazyLock::new(|| match std::env::var("FUZZ_TARGET").as_deref() {
        Ok("import") => recess::fuzz::import,
        Ok("run") => recess::fuzz::run,
        Ok("socket") => recess::fuzz::socket,
        _ => panic!("FUZZ_TARGET is import, run or socket"),
    });

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| TARGET(bytes));
