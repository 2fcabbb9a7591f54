//! The question about runs that were played on this device as a guest.

use api::scores::{Outbox, seeds, unclaimed_runs};
use platform::format::count;
use platform::i18n::{T, fill};
use ui::{Button, group, on, text};
use yew::Html;

/// Asks whose the runs are that a guest has left on this device.
pub fn guest_runs(outbox: &'static Outbox) -> Html {
    let (Some(owner), runs @ 1..) = (seeds::owner(), unclaimed_runs().len()) else {
        return Html::default();
    };
    let answer =
        |label, are_mine| Button::new("", "", label).on(on(move || outbox.claim(are_mine)));
    let question = fill(T::GuestRunsQuestion, &[&count(runs as u32), &owner.nickname]);
    group(
        "card padded claim",
        [
            text("", question),
            group("actions", [answer(T::AddThem, true), answer(T::NotMine, false)]),
        ],
    )
}
