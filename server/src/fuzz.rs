//! What `./x fuzz` feeds with arbitrary bytes. None of it may panic.

use import::{roster, words};
use serde_json::Value;
use shared::run::Run;
use shared::words::PortableList;

pub use crate::live::fuzz::socket;
use crate::referee;
use crate::store::PackedRun;

/// A word list, a class's roster, and a list in a link.
pub fn import(bytes: &[u8]) {
    if let Ok(parsed) = words::parse(bytes, &words::Options::default()) {
        let mut keys = std::collections::HashSet::new();
        assert!(parsed.entries.iter().all(|it| keys.insert(it.word.key())), "a word came twice");
    }
    let Ok(text) = str::from_utf8(bytes) else { return };
    let _ = (roster::read(text), PortableList::from_fragment(text), words::parse_text(text));
    // No mutation gets past a link's checksum, so its content is tried bare.
    if let Ok(list) = PortableList::from_text(text) {
        assert_eq!(
            PortableList::from_text(&list.text()).map(|it| it.entries.len()),
            Ok(list.entries.len())
        );
    }
}

/// A run as JSON, and then a zero and its inputs, which mutate better raw than in base64.
pub fn run(bytes: &[u8]) {
    use base64::prelude::*;
    let mut parts = bytes.splitn(2, |&it| it == 0);
    let Some(Ok(mut json)) = parts.next().map(serde_json::from_slice::<Value>) else { return };
    if let Some((fields, inputs)) = json.as_object_mut().zip(parts.next()) {
        fields.insert("inputs".into(), BASE64_STANDARD.encode(inputs).into());
    }
    let Ok(run) = serde_json::from_value::<Run<Value>>(json) else { return };
    if let Ok(judged) = referee::find(&run.game).and_then(|it| it.judge(run)) {
        assert!(PackedRun::of(&judged.run).0.unpack().is_ok_and(|it| it == judged.run));
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    #[test]
    fn every_input_that_is_kept_for_the_fuzzer_passes() {
        let targets = [super::import, super::run, super::socket];
        for (name, target) in ["import", "run", "socket"].into_iter().zip(targets) {
            let folder = format!("{}/../fuzz/inputs/{name}", env!("CARGO_MANIFEST_DIR"));
            let files = fs::read_dir(folder).unwrap().map(|it| it.unwrap().path());
            assert!(files.map(|it| target(&fs::read(it).unwrap())).count() > 0);
        }
    }
}
