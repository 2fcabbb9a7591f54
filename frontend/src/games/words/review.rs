//! The words that the visitor has missed, and when each comes back.

use serde::de::IgnoredAny;
use shared::api::{NewAttempt, Page, Review};
use yew::prelude::*;

use super::{lobby, page, practice};
use crate::client::remote::use_remote;
use crate::client::{encode, session};
use crate::format::count;
use crate::i18n::{T, fill, t};
use crate::ui::collection::collection;
use crate::ui::rows::{entry, lines, removal, span, word_count};
use crate::ui::{group, status, text};

const DAY_MS: f64 = 24.0 * 60.0 * 60.0 * 1000.0;

/// How many words are due, once the server has said.
#[hook]
pub fn use_due_count() -> Option<u32> {
    let path = if session::user().is_some() { "reviews?due=true&limit=0" } else { "" };
    Some(use_remote(path.into()).ok::<Page<IgnoredAny>>()?.total)
}

#[component]
pub fn Reviews() -> Html {
    let due = use_due_count();
    let content = status::loaded(session::visit(), |visit| {
        if visit.user.is_none() {
            return group("card padded", [lobby::invitation(T::ReviewNeedsAccount)]);
        }
        let top = match due {
            None => Html::default(),
            Some(0) => text("notice", t(T::NothingDue)),
            Some(due) => {
                let ways = practice::ways(NewAttempt { review: true, ..NewAttempt::default() });
                group(
                    "stack",
                    [
                        group("list-name", [span("name", fill(T::DueNow, &[&word_count(due)]))]),
                        ways,
                    ],
                )
            }
        };
        group("stack", [top, collection("reviews".into(), T::NoReviews, row)])
    });
    page(T::Review, "words", vec![content])
}

fn row(Review { card, due_at }: Review) -> Html {
    // An hour's grace allows for a device whose clock is not the server's.
    let when = match (due_at as f64 - js_sys::Date::now()) / DAY_MS {
        days if days < 1.0 / 24.0 => span("tag bright", t(T::Due)),
        days => span("tag", fill(T::InDays, &[&count(days as u32 + 1)])),
    };
    let forget = removal(fill(T::Forget, &[&card.word]), format!("reviews/{}", encode(&card.word)));
    let mut about = entry(&card.word, [&None, &card.meaning_zh.or(card.meaning_en), &None]);
    about.push(html! { <span class="tags">{ when }</span> });
    html! { <li class="item removable" key={card.word}>{ lines(about) }{ forget }</li> }
}
