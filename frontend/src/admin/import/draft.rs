//! An import in the making. Every edit asks the server for a fresh preview.

use std::cell::RefCell;
use std::rc::Rc;

use gloo::timers::callback::Timeout;
use shared::api::{Field, ImportReport, ImportedColumn, MAX_IMPORT_BYTES};
use web_sys::File;

use crate::client::{self, Failure, Outcome, with_query};
use crate::engine::refresh::refresh;
use crate::i18n::T;
use crate::ui::search::PAUSE_MS;

/// Each part of an entry, with the option that names its column.
pub const FIELDS: [(Field, &str, T); 4] = [
    (Field::Word, "word_column", T::Word),
    (Field::Phonetic, "phonetic_column", T::Phonetic),
    (Field::MeaningZh, "meaning_zh_column", T::MeaningZh),
    (Field::MeaningEn, "meaning_en_column", T::MeaningEn),
];

/// What the teacher has overruled. Whatever is blank, the server works out.
#[derive(Clone, Default, PartialEq)]
pub struct Reading {
    pub charset: String,
    pub separator: String,
    pub columns: [String; FIELDS.len()],
}

#[derive(Clone, Default)]
pub struct Draft {
    pub file: Option<File>,
    pub pasted: String,
    pub list: String,
    pub replace: bool,
    pub reading: Reading,
    pub preview: Option<Outcome<Rc<ImportReport>>>,
    /// Those of the last preview that worked, so that a wrong choice can be put right.
    pub columns: Vec<ImportedColumn>,
    /// Whether the preview is from before the last edit.
    pub is_stale: bool,
    pub is_done: bool,
    edits: u32,
}

thread_local! {
    /// It outlives the screen, so that a look at the lists loses nothing.
    static DRAFT: RefCell<Draft> = RefCell::default();
}

pub fn current() -> Draft {
    DRAFT.with_borrow(Clone::clone)
}

pub fn edit(change: impl FnOnce(&mut Draft)) {
    let edits = DRAFT.with_borrow_mut(|draft| {
        change(draft);
        draft.is_stale = draft.file.is_some() || !draft.pasted.trim().is_empty();
        draft.preview.take_if(|_| !draft.is_stale);
        draft.edits += 1;
        draft.edits
    });
    refresh();
    Timeout::new(PAUSE_MS, move || wasm_bindgen_futures::spawn_local(preview(edits))).forget();
}

async fn preview(edits: u32) {
    let draft = current();
    if draft.edits != edits || !draft.is_stale {
        return;
    }
    let outcome = draft.send(true).await;
    DRAFT.with_borrow_mut(|draft| {
        if draft.edits == edits {
            outcome.iter().for_each(|report| draft.columns.clone_from(&report.columns));
            (draft.preview, draft.is_stale) = (Some(outcome), false);
        }
    });
    refresh();
}

pub async fn confirm() -> Outcome<()> {
    let sent = current();
    let preview = Some(Ok(sent.send(false).await?));
    DRAFT.with_borrow_mut(|draft| {
        draft.clear();
        (draft.list, draft.preview, draft.is_done) = (sent.list, preview, true);
        draft.edits += 1;
    });
    gloo::utils::window().scroll_to_with_x_and_y(0.0, 0.0);
    client::remote::reload();
    Ok(())
}

impl Draft {
    pub fn clear(&mut self) {
        *self = Self { edits: self.edits, ..Self::default() };
    }

    /// Takes another file, or none. A list that was named after the last one is named after this.
    pub fn set_file(&mut self, file: Option<File>) {
        let name = |file: &Option<File>| {
            let name = file.as_ref().map(File::name).unwrap_or_default();
            name.rsplit_once('.')
                .map_or(name.as_str(), |(stem, _)| stem)
                .chars()
                .take(60)
                .collect::<String>()
        };
        let list = if self.list == name(&self.file) { name(&file) } else { self.list.clone() };
        *self = Self { file, list, edits: self.edits, ..Self::default() };
    }

    /// A column can be only one thing, so whatever else had it is guessed anew.
    pub fn set_column(&mut self, field: usize, choice: String) {
        let rivals =
            self.reading.columns.iter_mut().filter(|it| **it == choice && choice != "none");
        rivals.for_each(String::clear);
        self.reading.columns[field] = choice;
    }

    async fn send(&self, dry_run: bool) -> Outcome<Rc<ImportReport>> {
        let (body, charset) = match &self.file {
            Some(file) if file.size() > MAX_IMPORT_BYTES as f64 => {
                return Err(Failure::Local(T::FileTooBig));
            }
            Some(file) => (file.into(), self.reading.charset.as_str()),
            None => (self.pasted.as_str().into(), "utf-8"),
        };
        let flag = |is_on| if is_on { "true" } else { "" };
        let mut options = vec![
            ("list", self.list.trim()),
            ("replace", flag(self.replace)),
            ("dry_run", flag(dry_run)),
            ("charset", charset),
            ("separator", &self.reading.separator),
        ];
        options.extend(
            FIELDS.iter().zip(&self.reading.columns).map(|(field, it)| (field.1, it.as_str())),
        );
        client::decode(client::send("POST", &with_query("bank/import", &options), body).await?)
            .map(Rc::new)
    }
}
