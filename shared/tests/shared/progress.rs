//! How well a word is known, and when it comes back.

use shared::DAY_MS;
use shared::api::Way;
use shared::words::{KNOWN, Progress};

/// Gives each answer just as the word comes due. Returns the progress after each, with the days until the next.
fn study(answers: &[(Way, bool)]) -> Vec<(Progress, i64)> {
    let mut progress: Option<Progress> = None;
    let answer = |&(way, is_right)| {
        let now = progress.map_or(0, |it| it.due_at);
        let after = Progress::after(progress, way, is_right, now).unwrap();
        progress = Some(after);
        (after, (after.due_at - now + DAY_MS / 2) / DAY_MS)
    };
    answers.iter().map(answer).collect()
}

fn intervals(marks: &[bool]) -> Vec<i64> {
    let answers = Vec::from_iter(marks.iter().map(|&is_right| (Way::Meaning, is_right)));
    study(&answers).into_iter().map(|(_, days)| days).collect()
}

fn strengths(answers: &[(Way, bool)]) -> Vec<u8> {
    study(answers).into_iter().map(|(progress, _)| progress.strength).collect()
}

#[test]
fn a_missed_word_is_due_at_once_and_then_at_growing_intervals() {
    let days = intervals(&[false, true, true, true, true, true]);
    assert_eq!(days[..2], [0, 1]);
    assert!(days.is_sorted_by(|one, next| one < next), "{days:?}");
}

#[test]
fn missing_it_again_brings_it_back_sooner() {
    let days = intervals(&[false, true, true, true, true, false, true]);
    assert!(days[5] == 0 && days[6] < days[4], "{days:?}");
}

#[test]
fn a_right_answer_puts_off_no_word_that_is_not_due() {
    let learnt = Progress::after(None, Way::Meaning, true, 0).unwrap();
    let again = Progress::after(Some(learnt), Way::Meaning, true, 1000).unwrap();
    assert_eq!(again.due_at, learnt.due_at);
}

#[test]
fn a_flashed_word_is_met_only_by_missing_it() {
    assert_eq!(Progress::after(None, Way::Flash, true, 0), None);
    assert_eq!(Progress::after(None, Way::Flash, false, 0).map(|it| it.misses), Some(1));
}

#[test]
fn only_spelling_a_word_unaided_makes_it_known() {
    for way in [Way::ChooseMeaning, Way::ChooseWord, Way::ChoosePicture, Way::Tiles, Way::Order] {
        assert!(strengths(&[(way, true); 8])[7] < KNOWN, "{way:?}");
    }
    for way in [Way::Meaning, Way::Ear, Way::Gap] {
        assert_eq!(strengths(&[(way, true); 4]), [3, KNOWN, 5, 5], "{way:?}");
    }
}

#[test]
fn a_known_word_that_is_missed_is_being_learnt_again() {
    let [right, wrong] = [true, false].map(|is_right| (Way::Ear, is_right));
    assert_eq!(
        strengths(&[right, right, right, wrong, wrong, wrong, wrong]),
        [3, 4, 5, 2, 1, 0, 0]
    );
}
