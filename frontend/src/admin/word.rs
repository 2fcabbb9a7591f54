//! The dialogs for one word.

use shared::api::{BankWord, Glosses, NewWord, WordChange};
use wasm_bindgen::JsValue;
use yew::prelude::*;

use super::{manages, overlay};
use crate::client::{self, Failure, encode};
use crate::i18n::{T, fill, t};
use crate::nav;
use crate::ui::form::{Fields, Form, field};
use crate::ui::rows::{entry, lines};
use crate::ui::{Button, on, text};

const GLOSSES: [(&str, T); 3] =
    [("phonetic", T::Phonetic), ("zh", T::MeaningZh), ("en", T::MeaningEn)];

fn gloss_fields(word: Option<&BankWord>) -> Vec<Html> {
    let values = word.map_or([&None; 3], |it| [&it.phonetic, &it.meaning_zh, &it.meaning_en]);
    let input = |(&(name, label), value): (&(&'static str, T), &Option<String>)| {
        field(name, "off", label, value.as_deref().unwrap_or_default(), None)
    };
    GLOSSES.iter().zip(values).map(input).collect()
}

fn all_fields(word: Option<&BankWord>) -> Vec<Html> {
    [vec![field("word", "off", T::Word, word.map_or("", |it| &it.word), None)], gloss_fields(word)]
        .concat()
}

fn typed(fields: &Fields) -> Glosses {
    let [phonetic, meaning_zh, meaning_en] = GLOSSES.map(|(name, _)| Some(fields.get(name)));
    Glosses { phonetic, meaning_zh, meaning_en }
}

fn in_list(list: &str, word: &str) -> String {
    format!("lists/{}/words/{}", encode(list), encode(word))
}

/// Adds a word to the bank, or to one of the visitor's lists.
pub fn add(list: Option<String>) {
    let about = list.as_ref().map(|name| text("blurb", fill(T::GoesIntoList, &[name])));
    let add = async move |fields: Fields| {
        let (word, glosses) = (fields.get("word"), typed(&fields));
        match &list {
            // A path cannot carry what is blank or only dots.
            _ if word.trim().trim_matches('.').is_empty() => {
                return Err(Failure::Local(T::TypeAWord));
            }
            Some(list) => client::write("PUT", &in_list(list, &word), &glosses).await?,
            None => {
                let Glosses { phonetic, meaning_zh, meaning_en } = glosses;
                client::write(
                    "POST",
                    "words",
                    &NewWord { word: word.clone(), phonetic, meaning_zh, meaning_en },
                )
                .await?
            }
        };
        overlay::finish(fill(T::WordAdded, &[word.trim()]));
        Ok(())
    };
    let form = Form::new(Button::new("primary", "", T::Add), all_fields(None), add).html();
    overlay::open(T::AddWord, about.into_iter().chain([form]).collect());
}

/// Opens a word as the visitor's own list has it, or else as the bank does.
pub fn open(word: &BankWord, own_list: Option<String>) {
    match own_list {
        Some(list) => edit_in_list(word, &list),
        // What a list shows may not be what the bank holds.
        None if nav::query("list").is_some() => fetch_and_edit(&word.word),
        None => edit(word),
    }
}

fn fetch_and_edit(word: &str) {
    let path = format!("words/{}", encode(word));
    wasm_bindgen_futures::spawn_local(async move {
        match client::send("GET", &path, JsValue::NULL).await.and_then(client::decode) {
            Ok(word) => edit(&word),
            Err(failure) => overlay::finish(failure.text()),
        }
    });
}

fn edit(word: &BankWord) {
    if !manages(word.author.as_deref()) {
        let whole = lines(entry(&word.word, [&word.phonetic, &word.meaning_zh, &word.meaning_en]));
        return overlay::open(T::Word, vec![whole, text("notice", t(T::NotYourWord))]);
    }
    let path = format!("words/{}", encode(&word.word));
    let delete =
        overlay::deletion(T::Delete, fill(T::DeleteWordWarning, &[&word.word]), &path, T::Deleted);
    let save = async move |fields: Fields| {
        let Glosses { phonetic, meaning_zh, meaning_en } = typed(&fields);
        let change =
            WordChange { word: Some(fields.get("word")), phonetic, meaning_zh, meaning_en };
        overlay::save("PATCH", &path, &change).await
    };
    let form = Form::new(Button::new("primary", "", T::Save), all_fields(Some(word)), save);
    overlay::open(T::EditWord, vec![form.html(), delete]);
}

fn edit_in_list(word: &BankWord, list: &str) {
    let (path, spelling) = (in_list(list, &word.word), word.word.clone());
    let about = text("blurb", fill(T::OwnMeanings, &[&spelling, list]));
    let unfile = overlay::deletion(
        T::TakeOutOfList,
        fill(T::TakeOutWarning, &[&spelling]),
        &path,
        T::TakenOut,
    );
    let save = async move |fields: Fields| overlay::save("PUT", &path, &typed(&fields)).await;
    let form = Form::new(Button::new("primary", "", T::Save), gloss_fields(Some(word)), save);
    let in_bank = manages(word.author.as_deref())
        .then(|| Button::new("", "book", T::EditInBank).on(on(move || fetch_and_edit(&spelling))));
    overlay::open(T::EditInList, vec![about, form.html(), in_bank.unwrap_or_default(), unfile]);
}
