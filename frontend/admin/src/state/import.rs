//! An import that is being prepared. Every edit asks the server for a new preview.

use std::cell::RefCell;
use std::rc::Rc;

use api::{Api, ApiResult, Failure};
use gloo::timers::callback::Timeout;
use platform::i18n::{AdminStrings, T};
use platform::refresh::refresh;
use platform::url::with_query;
use shared::api::{Field, ImportReport, ImportedColumn, ImportedSheet, MAX_IMPORT_BYTES};
use ui::search::PAUSE_MS;
use wasm_bindgen_futures::spawn_local;
use web_sys::File;

/// Each part of an entry, with the query parameter that chooses its column, and its label.
pub const FIELDS: [(Field, &str, T); 6] = [
    (Field::Word, "word_column", T::Word),
    (Field::Phonetic, "phonetic_column", T::Phonetic),
    (Field::MeaningZh, "meaning_zh_column", T::MeaningZh),
    (Field::MeaningEn, "meaning_en_column", T::MeaningEn),
    (Field::Example, "example_column", T::ExampleSentence),
    (Field::ExampleZh, "example_zh_column", T::ExampleZh),
];

/// The teacher's choices about how to read the file. The server detects whatever is left blank.
#[derive(Clone, Default, PartialEq)]
pub struct ReadOptions {
    pub charset: String,
    pub separator: String,
    pub columns: [String; FIELDS.len()],
    /// Whether the separator is typed in, instead of chosen from the drop-down.
    pub has_own_separator: bool,
    /// The sheets to read, by number or name.
    pub sheets: Vec<String>,
    pub omitted: Vec<OmittedRow>,
}

#[derive(Clone, PartialEq)]
pub struct OmittedRow {
    /// The row's id in the server's report.
    pub row: String,
    pub word: String,
}

#[derive(Clone, Default)]
pub struct ImportDraft {
    pub file: Option<File>,
    pub pasted: String,
    pub list: String,
    /// Whether words that the import lacks are taken out of the list.
    pub replace: bool,
    /// Whether each sheet of a workbook becomes a list.
    pub sheet_lists: bool,
    pub read_options: ReadOptions,
    pub preview: Option<ApiResult<Rc<ImportReport>>>,
    /// The columns and sheets of the last successful preview. They stay after a failed one, so that
    /// the choice that made it fail can be corrected.
    pub columns: Vec<ImportedColumn>,
    pub sheets: Vec<ImportedSheet>,
    /// Whether the preview is from before the last edit.
    pub is_stale: bool,
    pub is_done: bool,
    /// Goes up with every edit, so that the reply to an older request can be ignored.
    revision: u32,
}

/// Holds the draft, so that it is still there after a visit to another screen.
pub struct ImportState {
    api: &'static Api,
    draft: RefCell<ImportDraft>,
}

impl ImportState {
    pub fn new(api: &'static Api) -> Self {
        Self { api, draft: RefCell::default() }
    }

    pub fn draft(&self) -> ImportDraft {
        self.draft.borrow().clone()
    }

    /// Changes the draft, and asks for a new preview once the edits pause.
    pub fn edit(&'static self, change: impl FnOnce(&mut ImportDraft)) {
        let revision = {
            let draft = &mut *self.draft.borrow_mut();
            change(draft);
            draft.is_stale = draft.file.is_some() || !draft.pasted.trim().is_empty();
            draft.preview.take_if(|_| !draft.is_stale);
            draft.revision += 1;
            draft.revision
        };
        refresh();
        Timeout::new(PAUSE_MS, move || spawn_local(self.load_preview(revision))).forget();
    }

    /// Starts a new draft whose words will go into `list`.
    pub fn start_for_list(&'static self, list: &str) {
        self.edit(|draft| {
            draft.clear();
            draft.list = list.into();
        });
    }

    /// Does nothing if the draft has changed since `revision`, before or during the request.
    async fn load_preview(&self, revision: u32) {
        let sent = self.draft();
        if sent.revision != revision || !sent.is_stale {
            return;
        }
        let preview = sent.send(self.api, true).await;
        {
            let draft = &mut *self.draft.borrow_mut();
            if draft.revision == revision {
                if let Ok(report) = &preview {
                    (draft.columns, draft.sheets) = (report.columns.clone(), report.sheets.clone());
                }
                (draft.preview, draft.is_stale) = (Some(preview), false);
            }
        }
        refresh();
    }

    /// Imports the words. Only the list's name and the server's report stay in the draft.
    pub async fn confirm(&self) -> ApiResult<()> {
        let sent = self.draft();
        let preview = Some(Ok(sent.send(self.api, false).await?));
        self.draft.replace_with(|draft| ImportDraft {
            list: sent.list,
            preview,
            is_done: true,
            revision: draft.revision + 1,
            ..ImportDraft::default()
        });
        gloo::utils::window().scroll_to_with_x_and_y(0.0, 0.0);
        self.api.reload();
        Ok(())
    }
}

impl ImportDraft {
    pub fn clear(&mut self) {
        *self = Self { revision: self.revision, ..Self::default() };
    }

    /// Replaces or removes the file. If the list was named after the old file, it takes the new name.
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
        *self = Self { file, list, revision: self.revision, ..Self::default() };
    }

    /// A column can supply only one field, so any other field that used it goes back to automatic.
    pub fn set_column(&mut self, field: usize, choice: String) {
        let conflicts =
            self.read_options.columns.iter_mut().filter(|it| **it == choice && choice != "none");
        conflicts.for_each(String::clear);
        self.read_options.columns[field] = choice;
        self.read_options.omitted.clear();
    }

    /// A new separator changes the columns and rows, so every choice but the charset is reset.
    pub fn set_separator(&mut self, separator: String, is_own: bool) {
        let charset = std::mem::take(&mut self.read_options.charset);
        self.read_options =
            ReadOptions { charset, separator, has_own_separator: is_own, ..ReadOptions::default() };
    }

    pub fn reads(&self, sheet: &ImportedSheet) -> bool {
        match &self.read_options.sheets[..] {
            [] => sheet.read,
            chosen => chosen.contains(&sheet.number.to_string()) || chosen == [sheet.name.clone()],
        }
    }

    /// Includes or excludes a sheet. The only included sheet cannot be excluded.
    pub fn toggle_sheet(&mut self, number: u32) {
        let wanted = self.sheets.iter().filter(|it| self.reads(it) != (it.number == number));
        let wanted: Vec<_> = wanted.map(|it| it.number.to_string()).collect();
        if !wanted.is_empty() {
            self.read_options.sheets = wanted;
        }
    }

    async fn send(&self, api: &Api, dry_run: bool) -> ApiResult<Rc<ImportReport>> {
        let (body, charset) = match &self.file {
            Some(file) if file.size() > MAX_IMPORT_BYTES as f64 => {
                return Err(Failure::Local(T::FileTooBig));
            }
            Some(file) => (file.into(), self.read_options.charset.as_str()),
            None => (self.pasted.as_str().into(), "utf-8"),
        };
        let flag = |is_on| if is_on { "true" } else { "" };
        let omit =
            Vec::from_iter(self.read_options.omitted.iter().map(|it| it.row.as_str())).join(",");
        let sheets = self.read_options.sheets.join(",");
        let mut parameters = vec![
            ("list", self.list.trim()),
            ("replace", flag(self.replace)),
            ("dry_run", flag(dry_run)),
            ("charset", charset),
            ("separator", &self.read_options.separator),
            ("sheets", &sheets),
            ("sheet_lists", flag(self.sheet_lists)),
            ("omit", &omit),
        ];
        parameters.extend(
            FIELDS.iter().zip(&self.read_options.columns).map(|(field, it)| (field.1, it.as_str())),
        );
        api::decode(api.send("POST", &with_query("bank/import", &parameters), body).await?)
            .map(Rc::new)
    }
}
