//! What must hold of the built-in data.

use regex::Regex;

use shared::words::relations::{homophones, is_other_spelling};

use shared::words::media::Library;

use super::media::BuiltIn;
use super::*;

fn entries() -> Vec<Entry> {
    let Bank { words, lists } = bank();
    let words = words.into_iter().map(|it| it.entry);
    let senses = lists.into_iter().flat_map(|it| it.entries).filter(|it| !it.is_bare());
    words.chain(senses).collect()
}

/// The words of the entries that are not `is_good`.
fn failing(entries: &[Entry], is_good: impl Fn(&Entry) -> bool) -> Vec<&str> {
    entries.iter().filter(|it| !is_good(it)).map(|it| it.word.as_str()).collect()
}

/// Whether `text` has `word` whole, in any case.
fn has_word(text: &str, word: &str) -> bool {
    let spaced = |it: &str| {
        let words = it.split(|it: char| !it.is_alphabetic()).filter(|it| !it.is_empty());
        format!(" {} ", Vec::from_iter(words).join(" ").to_lowercase())
    };
    spaced(text).contains(&spaced(word))
}

#[test]
fn every_phonetic_is_in_todays_ipa() {
    let symbols = Regex::new("^[pbtdkɡfvθðszʃʒhmnŋlrwjɪeæɑɒɔʊuʌɜəiaːˈˌ ]+$").unwrap();
    let older = Regex::new("ei|ai|au|əu|ɔi|əː|ɔ([^ːɪ]|$)").unwrap();
    let is_modern = |it: &Entry| {
        it.phonetic.as_ref().is_some_and(|it| symbols.is_match(it) && !older.is_match(it))
    };
    assert_eq!(failing(&entries(), is_modern), [""; 0]);
}

#[test]
fn every_word_has_both_meanings_and_no_definition_is_cut_off_or_has_its_word() {
    let is_good = |entry: &Entry| {
        let is_whole = |en: &String| !en.contains(['…', '~']) && !has_word(en, entry.word.as_str());
        entry.meaning_zh.is_some() && entry.meaning_en.as_ref().is_some_and(is_whole)
    };
    assert_eq!(failing(&entries(), is_good), [""; 0]);
}

#[test]
fn every_school_word_is_in_the_bank_with_a_translated_sentence_that_has_it() {
    let Bank { words, lists } = bank();
    let in_bank =
        HashMap::<_, _>::from_iter(words.iter().map(|it| (it.entry.word.key(), &it.entry)));
    let for_school =
        |list: &&List| list.since > 1 || ["中考", "高考"].contains(&list.name.as_str());
    for List { name, entries, .. } in lists.iter().filter(for_school) {
        let has_sentence = |listed: &Entry| {
            let Some(&banks) = in_bank.get(&listed.word.key()) else { return false };
            let entry = if listed.is_bare() { banks } else { listed };
            entry.example_zh.is_some()
                && entry.example.as_ref().is_some_and(|it| has_word(it, entry.word.as_str()))
        };
        assert_eq!(failing(entries, has_sentence), [""; 0], "{}", name.as_str());
    }
}

#[test]
fn words_with_one_phonetic_are_known_as_homophones_or_as_spellings_of_one_word() {
    let mut by_sound: HashMap<String, Vec<String>> = HashMap::new();
    for Entry { word, phonetic, .. } in bank().words.into_iter().map(|it| it.entry) {
        by_sound.entry(phonetic.unwrap()).or_default().push(word.key());
    }
    let is_known = |one: &str, other: &str| {
        !homophones(one).is_empty()
            || is_other_spelling(one, other)
            || is_other_spelling(other, one)
    };
    by_sound.retain(|_, words| words.len() > 1 && !is_known(&words[0], &words[1]));
    assert_eq!(by_sound, HashMap::new());
}

#[test]
fn each_picture_is_of_a_sense_that_a_built_in_entry_has() {
    let all = entries();
    let shown = all.iter().filter_map(|it| {
        Some((it.word.key(), BuiltIn.picture(&it.word.key(), it.meaning_zh.as_deref())?))
    });
    let shown = HashSet::<_>::from_iter(shown);
    let mut unused = Vec::from_iter(rows::<3>(include_str!("../../data/pictures.tsv")));
    unused.retain(|[word, file, _]| !shown.contains(&(word.to_string(), format!("{file}.svg"))));
    assert_eq!(unused, [[""; 3]; 0]);
    assert!(
        shown
            .iter()
            .all(|(_, file)| media::picture_file(file).is_some_and(|it| it.starts_with(b"<svg")))
    );
}

#[test]
fn all_but_one_in_a_hundred_school_words_have_a_recording() {
    let school = Vec::from_iter(
        bank().words.into_iter().map(|it| it.entry).filter(|it| it.example.is_some()),
    );
    let silent = failing(&school, |it| {
        BuiltIn.recording(&it.word.key(), it.meaning_zh.as_deref()).is_some()
    });
    assert!(silent.len() * 100 <= school.len(), "{silent:?}");
}

#[test]
fn every_word_is_recorded_from_its_present_phonetic_or_is_listed_as_left_out() {
    let left_out = HashSet::<_>::from_iter(
        rows(include_str!("../../data/unrecorded.tsv")).map(|[word, _]| word),
    );
    let mut phonetics = HashMap::new();
    for file in media::RECORDINGS.files() {
        let mut archive = zip::ZipArchive::new(std::io::Cursor::new(file.contents())).unwrap();
        for index in 0..archive.len() {
            let clip = archive.by_index(index).unwrap();
            phonetics.insert(
                clip.name().unwrap().replace(".mp3", ""),
                percent_encoding::percent_decode_str(clip.comment())
                    .decode_utf8_lossy()
                    .into_owned(),
            );
        }
    }
    let words = Vec::from_iter(bank().words.into_iter().map(|it| it.entry));
    let is_settled = |it: &Entry| match left_out.contains(it.word.as_str()) {
        true => !phonetics.contains_key(&it.word.key()),
        false => {
            phonetics.get(&it.word.key()) == it.phonetic.as_ref()
                && BuiltIn.recording(&it.word.key(), it.meaning_zh.as_deref()).is_some()
        }
    };
    assert_eq!(failing(&words, is_settled), [""; 0], "run ./x record");
    assert!(media::RECORDINGS.files().map(|it| it.contents().len()).sum::<usize>() <= 25_000_000);
}

#[test]
fn each_recording_and_picture_is_cut_whole_from_its_archive() {
    for bytes in media::RECORDINGS.files().map(|it| it.contents()).chain([media::PICTURE_ARCHIVE]) {
        let mut archive = zip::ZipArchive::new(std::io::Cursor::new(bytes)).unwrap();
        let files = media::unpack(bytes);
        assert_eq!(files.len(), archive.len());
        for (name, _, content) in files {
            let mut whole = Vec::new();
            std::io::copy(&mut archive.by_name(&name).unwrap(), &mut whole).unwrap();
            assert!(content == whole, "{name}");
        }
    }
}
