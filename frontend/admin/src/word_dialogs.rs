//! The dialogs for one word.

use api::{Api, Failure};
use platform::i18n::{AdminStrings, T, fill, t};
use platform::nav;
use platform::url::encode;
use shared::api::{BankWord, Glosses, NewWord, WordChange};
use shared::words::spelling::in_common;
use ui::form::{Fields, Form, field};
use ui::rows::card_lines;
use ui::{Button, group, speech, text};
use yew::prelude::*;

use crate::dialog_forms::{delete_form, save_and_close};
use crate::recording::Recording;
use crate::state::Admin;

const GLOSSES: [(&str, T); 5] = [
    ("phonetic", T::Phonetic),
    ("zh", T::MeaningZh),
    ("en", T::MeaningEn),
    ("example", T::ExampleSentence),
    ("example-zh", T::ExampleZh),
];

fn all_fields(word: Option<&BankWord>) -> Vec<Html> {
    let values = word.map_or([&None; 5], |it| {
        [&it.phonetic, &it.meaning_zh, &it.meaning_en, &it.example, &it.example_zh]
    });
    let gloss = |(&(name, label), value): (&(&'static str, T), &Option<String>)| {
        field(name, "off", label, value.as_deref().unwrap_or_default(), None)
    };
    let spelling = field("word", "off", T::Word, word.map_or("", |it| &it.word), None);
    [spelling].into_iter().chain(GLOSSES.iter().zip(values).map(gloss)).collect()
}

fn typed_glosses(fields: &Fields) -> Glosses {
    let [phonetic, meaning_zh, meaning_en, example, example_zh] =
        GLOSSES.map(|(name, _)| Some(fields.get(name)));
    Glosses { phonetic, meaning_zh, meaning_en, example, example_zh }
}

fn list_word_path(list: &str, word: &str) -> String {
    format!("lists/{}/words/{}", encode(list), encode(word))
}

/// Opens the dialog that adds a word to `list`, or to the bank if there is no list.
pub fn open_add(admin: &'static Admin, list: Option<String>) {
    let about = list.as_ref().map(|name| text("blurb", fill(T::GoesIntoList, &[name])));
    let add = async move |api: &Api, fields: Fields| {
        let (word, glosses) = (fields.get("word"), typed_glosses(&fields));
        match &list {
            // The word goes into a URL path, where a part cannot be blank or only dots.
            _ if word.trim().trim_matches('.').is_empty() => {
                return Err(Failure::Local(T::TypeAWord));
            }
            Some(list) => api.write("PUT", &list_word_path(list, &word), &glosses).await?,
            None => {
                let Glosses { phonetic, meaning_zh, meaning_en, example, example_zh } = glosses;
                api.write(
                    "POST",
                    "words",
                    &NewWord {
                        word: word.clone(),
                        phonetic,
                        meaning_zh,
                        meaning_en,
                        example,
                        example_zh,
                    },
                )
                .await?
            }
        };
        admin.overlay.close_with_toast(fill(T::WordAdded, &[word.trim()]));
        Ok(())
    };
    let form = Form::new(Button::new("primary", "", T::Add), all_fields(None), add).html();
    admin.overlay.open(T::AddWord, about.into_iter().chain([form]).collect());
}

/// Opens a word's dialog, which is read-only unless the user may edit the word. `editable_list` is
/// the list that the screen shows, if the user may edit that list.
pub fn open(admin: &'static Admin, word: &BankWord, editable_list: Option<String>) {
    match (editable_list, nav::query("list").is_some()) {
        (Some(list), _) => {
            let path = list_word_path(&list, &word.word);
            let question = fill(T::TakeOutWarning, &[&word.word]);
            let recording =
                html! { <Recording path={format!("{path}/audio")} card={word.card()} /> };
            let delete = delete_form(admin, T::TakeOutOfList, question, &path, T::TakenOut);
            open_editor(admin, word, &path, [recording, delete]);
        }
        (None, false) if admin.can_edit(word.author.as_deref()) => {
            let path = format!("words/{}", encode(&word.word));
            let question = fill(T::DeleteWordWarning, &[&word.word]);
            open_editor(
                admin,
                word,
                &path,
                [Html::default(), delete_form(admin, T::Delete, question, &path, T::Deleted)],
            );
        }
        (None, is_in_list) => {
            let details =
                group("toggle", [card_lines(&word.card()), speech::row_button(&word.card())]);
            let reason = if is_in_list { T::NotYourList } else { T::NotYourWord };
            admin.overlay.open(T::Word, vec![details, text("notice", t(reason))]);
        }
    }
}

/// Whether a sentence has only been corrected, so that its translation still holds.
fn is_slight_change(old: &str, new: &str) -> bool {
    let kept = in_common(old, new).into_iter().filter(|&is_kept| is_kept).count();
    kept * 5 >= old.chars().count().max(new.chars().count()) * 4
}

fn open_editor(admin: &'static Admin, word: &BankWord, path: &str, [above, below]: [Html; 2]) {
    let (path, shown) = (path.to_owned(), word.clone());
    let save = async move |_, fields: Fields| {
        // An unchanged field is not sent: it may show the bank's text, which a list should not copy.
        let changed = |name, old: &Option<String>| {
            Some(fields.get(name)).filter(|new| new != old.as_deref().unwrap_or_default())
        };
        let mut change = WordChange {
            word: Some(fields.get("word")),
            phonetic: changed("phonetic", &shown.phonetic),
            meaning_zh: changed("zh", &shown.meaning_zh),
            meaning_en: changed("en", &shown.meaning_en),
            example: changed("example", &shown.example),
            example_zh: changed("example-zh", &shown.example_zh),
        };
        // Once a list overrides one meaning it hides both of the bank's, so both are sent.
        if change.meaning_zh.is_some() || change.meaning_en.is_some() {
            (change.meaning_zh, change.meaning_en) =
                (Some(fields.get("zh")), Some(fields.get("en")));
        }
        if let (Some(old), Some(new), Some(_), None) =
            (&shown.example, &change.example, &shown.example_zh, &change.example_zh)
            && !is_slight_change(old, new)
        {
            return Err(Failure::Local(T::TranslationOutdated));
        }
        // The same goes for a sentence and its translation.
        if change.example.is_some() || change.example_zh.is_some() {
            (change.example, change.example_zh) =
                (Some(fields.get("example")), Some(fields.get("example-zh")));
        }
        save_and_close(admin, &path, &change).await
    };
    let form = Form::new(Button::new("primary", "", T::Save), all_fields(Some(word)), save);
    admin.overlay.open(T::EditWord, vec![above, form.html(), below]);
}
