//! The rules of WordHunter: stages, levels and spelling.

use shared::api::SchoolLevel;
use shared::level::Experience;
use shared::words::Stage;
use shared::words::spelling::{decompose, in_common, spells, without_word};

fn stage(number: u32) -> Stage {
    Stage::after(number - 1)
}

#[test]
fn no_measure_of_difficulty_ever_eases() {
    for number in (1..200).chain([u32::MAX - 1]) {
        let (this, next) = (stage(number), stage(number + 1));
        let [words, next_words] = [this, next].map(|it| it.difficulty(SchoolLevel::Primary));
        let (lengths, next_lengths) = (words.bands(), next_words.bands());
        assert!(next_words.level() as u8 >= words.level() as u8);
        assert!(next_lengths.start() >= lengths.start() && next_lengths.end() >= lengths.end());
        assert!(next.words() >= this.words() && next.look_ms() <= this.look_ms(), "{number}");
    }
}

#[test]
fn stages_rise_a_school_level_every_ten_from_the_players_own() {
    use SchoolLevel::*;
    let levels = |start| [1, 10, 11, 21, 31, 41, 999].map(|it| stage(it).difficulty(start).level());
    assert_eq!(levels(Primary), [Primary, Primary, Junior, Senior, College, Advanced, Advanced]);
    assert_eq!(levels(Senior), [Senior, Senior, College, Advanced, Advanced, Advanced, Advanced]);
}

#[test]
fn stages_have_their_stated_words_time_and_xp() {
    let figures = |number| {
        (
            stage(number).words(),
            stage(number).look_ms(),
            stage(number).xp_a_word() * stage(number).words(),
        )
    };
    assert_eq!(
        [1, 4, 5, 28].map(figures),
        [(1, 4000, 5), (1, 3700, 8), (2, 3600, 18), (7, 1300, 224)]
    );
    assert_eq!([29, 31, 100].map(figures), [(8, 1200, 264), (8, 1000, 280), (8, 1000, 832)]);
}

#[test]
fn each_level_costs_ten_more_than_the_last() {
    let level = |xp| Experience::NONE.plus(xp).level;
    assert_eq!([0, 9, 10, 29, 30, 59, 60, 450].map(level), [1, 1, 2, 2, 3, 3, 4, 10]);
    assert_eq!(Experience::NONE.plus(35).to_next_level(), (25, 30));
}

#[test]
fn xp_stops_at_zero_and_only_a_reassessment_lowers_the_level() {
    let fallen = Experience::NONE.plus(30).plus(-100);
    assert_eq!((fallen, fallen.to_next_level()), (Experience { xp: 0, level: 3 }, (60, 30)));
    assert_eq!(fallen.plus(10).reassessed(), Experience { xp: 10, level: 2 });
}

#[test]
fn case_width_accents_and_outer_spaces_do_not_matter_but_letters_do() {
    for (typed, word) in
        [(" ＣＡＦＥ　", "café"), ("nàive", "naïve"), ("o’clock", "o'clock"), ("oeuvre", "Œuvre")]
    {
        assert!(spells(typed, word, false, decompose), "{typed}");
    }
    for (typed, word) in
        [("", "a"), ("oter", "otter"), ("ot ter", "otter"), ("icecream", "ice cream")]
    {
        assert!(!spells(typed, word, false, decompose), "{typed}");
    }
}

#[test]
fn a_miss_is_marked_where_it_differs_and_not_from_there_on() {
    let marked = |one: &str, other| -> String {
        one.chars()
            .zip(in_common(one, other))
            .map(|(it, is_shared)| if is_shared { it } else { '*' })
            .collect()
    };
    assert_eq!(marked("separate", "Seperate"), "sep*rate");
    assert_eq!(marked("tommorow", "tomorrow"), "tom*orow");
    assert_eq!([marked("cat", ""), marked("", "cat")], ["***", ""]);
}

#[test]
fn a_meaning_does_not_give_its_word_away() {
    assert_eq!(without_word("Abandoned; to abandon 放弃", "abandon"), "___ed; to ___ 放弃");
    assert_eq!(without_word("an ant, antique or giant", "ant"), "an ___, antique or giant");
}
