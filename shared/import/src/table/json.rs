//! JSON and JSON Lines, as word trainers write them: a list of words, of rows or of objects, perhaps
//! inside a wrapper, or one object from words to meanings.

use serde_json::{Deserializer, Map, Value};
use shared::message::{Code, Message};

use super::rows::{Table, check_cells};
use crate::pattern;

const WRAPPERS: [&str; 8] =
    ["words", "wordlist", "items", "entries", "data", "list", "cards", "results"];
/// Fields past this many are bookkeeping, not meanings.
const MAX_FIELDS: usize = 64;

pattern! {
    /// Beside `word`, such a key makes an object one entry, and not words with their meanings.
    ENTRY_KEY = r"(?i)mean|trans|defin|gloss|phon|pronun|chinese|example|^(?:id|pos|ipa|zh|cn)$|\p{Han}"
}

/// Takes off the fence that JSON has around it when it is copied from a chat.
pub fn unfenced(text: &str) -> &str {
    let inside = || text.trim().strip_prefix("```")?.strip_suffix("```")?.split_once('\n');
    inside().map_or(text, |(_, json)| json)
}

/// Tells a JSON list from a line that starts with a phonetic or a number in brackets.
pub fn looks_like(text: &str) -> bool {
    let mut characters = text.chars().filter(|it| !it.is_whitespace());
    matches!(
        [characters.next(), characters.next()],
        [Some('{'), _] | [Some('['), Some('{' | '[' | '"' | ']')]
    )
}

pub fn read(text: &str) -> Result<Table, Message> {
    // Parsed JSON takes many times the memory of its text, so check the size before parsing.
    check_cells(text.matches(',').count() + 4 * text.matches(['{', '[']).count())?;
    let values: Result<Vec<Value>, _> = Deserializer::from_str(text).into_iter().collect();
    let mut values = values.map_err(|error| Code::JsonDamaged.with(error))?;
    let items = if values.len() == 1 { items_of(values.remove(0)) } else { values };

    let (mut table, mut names) = (Table::default(), Vec::new());
    for (line, item) in (1..).zip(items) {
        let mut cells = Vec::new();
        match &item {
            Value::Object(fields) => flatten(fields, &mut names, &mut cells),
            Value::Array(values) => cells.extend(values.iter().map(text_of)),
            other => cells.push(text_of(other)),
        }
        table.push(line, cells)?;
    }
    table.names = Some(names).filter(|names| !names.is_empty());
    Ok(table)
}

fn items_of(value: Value) -> Vec<Value> {
    let mut fields = match value {
        Value::Array(items) => return items,
        Value::Object(fields) => fields,
        other => return vec![other],
    };
    let wraps = |(key, value): &(&String, &Value)| {
        let is_known = WRAPPERS.contains(&key.to_lowercase().as_str());
        (is_known && (value.is_array() || value.is_object()))
            || value.get(0).is_some_and(Value::is_object)
    };
    let is_entry = fields.keys().any(|key| key.eq_ignore_ascii_case("word"))
        && fields.keys().any(|key| ENTRY_KEY.is_match(key));
    match fields.iter().find(wraps).map(|(key, _)| key.clone()) {
        _ if is_entry => vec![fields.into()],
        Some(key) => items_of(fields[&key].take()),
        None => fields.into_iter().map(|(word, about)| with_word(word, about)).collect(),
    }
}

fn with_word(word: String, about: Value) -> Value {
    let mut fields = Map::from_iter([("word".to_owned(), word.into())]);
    match about {
        Value::Object(more) => fields.extend(more),
        meaning => _ = fields.insert("meaning".into(), meaning),
    }
    fields.into()
}

/// Gives each innermost key a column, however deep it is. Repeated keys share one.
fn flatten(fields: &Map<String, Value>, names: &mut Vec<Box<str>>, cells: &mut Vec<String>) {
    for (key, value) in fields {
        for value in value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice) {
            if let Value::Object(inner) = value {
                flatten(inner, names, cells);
                continue;
            }
            let column = names.iter().position(|name| **name == **key).unwrap_or(names.len());
            if column == MAX_FIELDS {
                continue;
            } else if column == names.len() {
                names.push(key.as_str().into());
            }
            cells.resize(cells.len().max(column + 1), String::new());
            append(&mut cells[column], &text_of(value));
        }
    }
}

fn text_of(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(values) => values.iter().fold(String::new(), |mut all, value| {
            append(&mut all, &text_of(value));
            all
        }),
        other => other.to_string(),
    }
}

fn append(all: &mut String, more: &str) {
    if !all.is_empty() && !more.is_empty() {
        all.push_str(if more.is_ascii() { "; " } else { "；" });
    }
    all.push_str(more);
}
