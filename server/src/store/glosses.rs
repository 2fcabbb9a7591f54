//! SQL for a word's glosses: all that the bank, or a list, says about it.

const COLUMNS: [&str; 5] = ["phonetic", "meaning_zh", "meaning_en", "example", "example_zh"];

/// The columns' names, with commas between.
pub const NAMES: &str = "phonetic, meaning_zh, meaning_en, example, example_zh";

/// An expression for each column, with commas between.
pub fn each(expression: impl FnMut(&'static str) -> String) -> String {
    COLUMNS.map(expression).join(", ")
}

/// The columns of one table.
pub fn of(table: &str) -> String {
    each(|column| format!("{table}.{column}"))
}

/// A column as the table `new` has it, or else as `old` does. An old translation goes with its sentence.
pub fn overlaid(column: &str, new: &str, old: &str) -> String {
    match column {
        "example_zh" => format!(
            "COALESCE({new}.example_zh, IIF({new}.example <> {old}.example, NULL, {old}.example_zh))"
        ),
        _ => format!("COALESCE({new}.{column}, {old}.{column})"),
    }
}

/// A column of the list's row `filed`, or else of the bank's row `words` where `is_seen` holds.
///
/// A list that has either meaning gets neither of the bank's, since they may be another sense. It gets the
/// bank's sentence only if that is known to show the same sense.
pub fn inherited(column: &str, is_seen: &str) -> String {
    let is_bare = "COALESCE(filed.meaning_zh, filed.meaning_en) IS NULL";
    let is_wanted = match column {
        "phonetic" => "TRUE".into(),
        "meaning_zh" | "meaning_en" => is_bare.into(),
        _ => format!(
            "COALESCE(filed.example, filed.example_zh) IS NULL AND ({is_bare} OR filed.meaning_zh = words.meaning_zh OR {})",
            has_sense("filed.meaning_zh", "words.example_senses")
        ),
    };
    format!("COALESCE(filed.{column}, CASE WHEN {is_wanted} AND {is_seen} THEN words.{column} END)")
}

/// Whether a Chinese meaning has one of a JSON array of senses. A single character must stand alone: 浇水 is not 水.
pub fn has_sense(meaning: &str, senses: &str) -> String {
    format!(
        "EXISTS (SELECT 1 FROM json_each({senses}) AS sense WHERE IIF(LENGTH(sense.atom) > 1, INSTR({meaning}, sense.atom) > 0,
            GLOB('*[^一-龥]' || sense.atom || '[^一-龥]*', ' ' || REPLACE({meaning}, '的', ' ') || ' ')))"
    )
}
