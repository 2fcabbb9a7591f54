//! Reading a player's own `levels.json`.

use std::time::Duration;

use js_sys::{Array, JSON, Object};
use platform::i18n::{LinkStrings, T, fill, t};
use platform::json;
use shared::games::link::{Flaw, Gravity, Level, Rulebook};
use wasm_bindgen::{JsCast, JsValue};
use yew::AttrValue;
use yew::platform::time::sleep;

pub const MAX_KILOBYTES: u32 = 500;
const MAX_LEVELS: u32 = 100;
/// How many unknown fields are named, and how much of each name.
const MOST_NAMED: usize = 6;
const LONGEST_NAME: usize = 24;

/// A number's name, where it goes, and whether a level must have it.
type Figure = (&'static str, fn(&mut Level) -> &mut u32, bool);

const FIGURES: [Figure; 9] = [
    ("level", |it| &mut it.level, false),
    ("rows", |it| &mut it.rows, true),
    ("cols", |it| &mut it.cols, true),
    ("symbolTypes", |it| &mut it.symbol_types, true),
    ("timeLimit", |it| &mut it.time_limit, true),
    ("maxSteps", |it| &mut it.max_steps, true),
    ("timeBonus", |it| &mut it.time_bonus, false),
    ("hints", |it| &mut it.hints, false),
    ("shuffles", |it| &mut it.shuffles, false),
];

pub struct Reading {
    /// By their numbers.
    pub levels: Vec<Level>,
    /// The names of the first fields that mean nothing here, in case one is a slip.
    pub ignored: Vec<String>,
}

/// The file may be a list of levels, an object with one under `levels`, or a single level.
pub async fn read(text: &str) -> Result<Reading, AttrValue> {
    if text.trim().is_empty() {
        return Err(t(T::NoLevelsInFile));
    }
    let file = JSON::parse(text).map_err(|error| not_json(&error))?;
    let list = Fields::of(&file).take("levels").unwrap_or(file);
    let entries: Array = list.dyn_into().unwrap_or_else(|single| Array::of1(&single));
    if entries.length() > MAX_LEVELS {
        return Err(fill(T::TooManyLevels, &[&MAX_LEVELS.to_string()]));
    }
    let mut reading = Reading { levels: Vec::new(), ignored: Vec::new() };
    for (position, entry) in (1..).zip(entries.iter()) {
        // Checking a large level with stones means dealing it, so the page gets a turn between levels.
        sleep(Duration::ZERO).await;
        let (mut fields, mut level) =
            (Fields::of(&entry), Level { level: position, ..Level::default() });
        let outcome = fill_in(&mut level, &mut fields)
            .and_then(|()| level.check(Rulebook::LATEST).map_err(|it| explain(it, &level)));
        let place = reading.levels.binary_search_by_key(&level.level, |it| it.level);
        let outcome = outcome.and(place.err().ok_or(("level", t(T::UsedTwice))));
        let blame =
            |(field, why): Fault| fill(T::LevelFault, &[&level.level.to_string(), field, &why]);
        reading.levels.insert(outcome.map_err(blame)?, level);
        for (name, _) in fields.0 {
            let name = name.chars().take(LONGEST_NAME).collect();
            if reading.ignored.len() < MOST_NAMED && !reading.ignored.contains(&name) {
                reading.ignored.push(name);
            }
        }
    }
    if reading.levels.is_empty() { Err(t(T::NoLevelsInFile)) } else { Ok(reading) }
}

/// Most browsers name the line, in a message that is always English.
fn not_json(error: &JsValue) -> AttrValue {
    let message = json::get(error, "message").as_string().unwrap_or_default();
    let line = message.rsplit_once("line ").and_then(|it| it.1.split(' ').next()?.parse().ok());
    line.map_or_else(|| t(T::NotJson), |line: u32| fill(T::NotJsonAtLine, &[&line.to_string()]))
}

/// A field, and what is wrong with it.
type Fault = (&'static str, AttrValue);

fn fill_in(level: &mut Level, fields: &mut Fields) -> Result<(), Fault> {
    for (name, place, is_needed) in FIGURES {
        match fields.take(name) {
            Some(value) => {
                *place(level) = whole_number(&value).ok_or((name, t(T::NotAWholeNumber)))?
            }
            None if is_needed => return Err((name, t(T::IsMissing))),
            None => {}
        }
    }
    if let Some(value) = fields.take("gravity") {
        let name = plain(&value.as_string().unwrap_or_default()).replace("center", "centre");
        let names = || Gravity::ALL.map(|it| it.1).join(", ");
        let found = Gravity::ALL.iter().find(|it| it.1 == name);
        level.gravity = found.ok_or_else(|| ("gravity", fill(T::NotOneOf, &[&names()])))?.0;
    }
    if let Some(value) = fields.take("layout") {
        let lines: Vec<String> = json::to_rust(value).ok_or(explain(Flaw::LayoutSize, level))?;
        // A Chinese keyboard types the full-width forms.
        let marks =
            |line: &String| line.replace([' ', '\u{3000}', '。', '．'], ".").replace('＃', "#");
        level.layout = lines.iter().map(marks).collect();
    }
    Ok(())
}

/// A number in quotes counts too.
fn whole_number(value: &JsValue) -> Option<u32> {
    value.as_string().map_or_else(|| json::to_rust(value.clone()), |text| text.trim().parse().ok())
}

fn explain(flaw: Flaw, level: &Level) -> Fault {
    let why = match &flaw {
        Flaw::OutOfRange(_, range) => {
            fill(T::NotInRange, &[&range.start().to_string(), &range.end().to_string()])
        }
        Flaw::TooFewSteps(pairs) => fill(T::TooFewSteps, &[&pairs.to_string()]),
        Flaw::LayoutSize => {
            fill(T::LayoutSize, &[&level.rows.to_string(), &level.cols.to_string()])
        }
        Flaw::TileCount(tiles) => fill(T::TileCount, &[&tiles.to_string()]),
        Flaw::Stranded => t(T::Stranded),
    };
    (flaw.field(), why)
}

/// What `symbolTypes`, `SymbolTypes` and `symbol_types` have in common.
fn plain(name: &str) -> String {
    name.replace(['_', '-', ' '], "").to_ascii_lowercase()
}

/// An object's fields that have yet to be read. One that is null counts as left out.
struct Fields(Vec<(String, JsValue)>);

impl Fields {
    fn of(value: &JsValue) -> Self {
        let names = value.dyn_ref::<Object>().map(Object::keys).unwrap_or_default();
        let field =
            |name: String| Some((json::get(value, &name), name)).filter(|it| !it.0.is_null());
        Self(
            names
                .iter()
                .filter_map(|it| field(it.as_string()?))
                .map(|(value, name)| (name, value))
                .collect(),
        )
    }

    fn take(&mut self, name: &str) -> Option<JsValue> {
        let place = self.0.iter().position(|it| plain(&it.0) == plain(name))?;
        Some(self.0.remove(place).1)
    }
}
