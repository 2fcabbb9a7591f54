//! How the visitor is getting on: their words, their days, their lists and their book of mistakes.

use platform::format::count;
use platform::i18n::{T, WordStrings, fill, t};
use platform::route::{WordsRoute, practice_address};
use platform::site;
use shared::DAY_MS;
use shared::api::{MyWords, NewAttempt, Place, Review, Way};
use shared::words::KNOWN;
use ui::rows::{entry, item, lines, span, word_count};
use ui::{Button, follow, group, speech, status, text};
use yew::prelude::*;

use super::unit::{meter, start_button, way_buttons};
use crate::context::{GameProps, WordHunter};
use crate::learner;
use crate::widgets::{invitation, page, section};

const DAYS_SHOWN: u32 = 14;

#[component]
pub fn MyWordsPage(&GameProps { game }: &GameProps) -> Html {
    let content = status::loaded(api::my_words::use_my_words(""), |mine| {
        let overview = [meter(&mine, mine.new + mine.learning + mine.known), days(&mine)];
        let places =
            html! { <ul class="card items">{ for mine.places.iter().map(place_row) }</ul> };
        let goal = NewAttempt { mistakes: true, ..NewAttempt::default() };
        let practise = (mine.mistakes > 0).then(|| start_button(game, &goal, T::PractiseMistakes));
        let book = group(
            "stack",
            [group("book-start", practise), learner::mistakes(game.api, mistake_row)],
        );
        let parts = [
            Some(group("card padded study", overview)),
            Some(review(game, &mine)),
            (!mine.places.is_empty()).then(|| section(T::ListsBegun, places)),
            Some(section(T::BookOfMistakes, book)),
            (game.api.user().is_none() && site::has_server())
                .then(|| group("card padded", [invitation(game.api, T::WordsOnThisDevice)])),
        ];
        group("stack", parts.into_iter().flatten())
    });
    page(T::MyWords, WordsRoute::Lobby, vec![content])
}

fn review(game: &'static WordHunter, mine: &MyWords) -> Html {
    let goal = NewAttempt { review: true, ..NewAttempt::default() };
    let content = match mine.due {
        0 => {
            let notice =
                if mine.learning + mine.known == 0 { T::NothingMet } else { T::NothingDue };
            vec![
                text("blurb", t(notice)),
                Button::new("", "book", T::ChooseAList).to(WordsRoute::Practice),
            ]
        }
        due => vec![
            group("list-name", [span("name", fill(T::DueNow, &[&word_count(due)]))]),
            start_button(game, &goal, T::Review),
            html! { <details><summary>{ t(T::OneWay) }</summary>{ way_buttons(game, &goal, |way| way != Way::Learn) }</details> },
        ],
    };
    group("card padded study", content)
}

/// The last two weeks, with a mark on each day of practice.
fn days(MyWords { today, days, .. }: &MyWords) -> Html {
    let day = |ago| {
        let date =
            js_sys::Date::new(&(f64::from(today - ago) * DAY_MS as f64).into()).get_utc_date();
        let is_practised = days.contains(&(today - ago));
        html! { <i class={is_practised.then_some("practised")}>if is_practised { { ui::icon("check") } } else { { date } }</i> }
    };
    // A streak lasts until a whole day has been missed.
    let last = today - u32::from(days.first() != Some(today));
    let streak = days.iter().zip((0..=last).rev()).take_while(|&(&day, due)| day == due).count();
    let summary = fill(T::DaysPractised, &[&count(days.len() as u32), &count(streak as u32)]);
    html! { <div><div class="days" aria-hidden="true">{ for (0..DAYS_SHOWN).rev().map(day) }</div>{ text("blurb", summary) }</div> }
}

fn place_row(place @ Place { list, .. }: &Place) -> Html {
    let about = learner::how_far(place);
    item(
        vec![lines([span("name", list.clone()), span("meaning", about)])],
        follow(&practice_address(list)),
        None,
    )
}

fn mistake_row(Review { card, due_at, misses, strength }: Review, forget: Html) -> Html {
    // An hour's grace allows for a device whose clock is not the server's.
    let when = match (due_at as f64 - js_sys::Date::now()) / DAY_MS as f64 {
        days if days < 1.0 / 24.0 => span("tag bright", t(T::Due)),
        days => span("tag", fill(T::InDays, &[&count(days as u32 + 1)])),
    };
    let known = (strength >= KNOWN).then(|| span("tag", t(T::Known)));
    let mut about = entry(&card.word, [&None, &card.meaning().cloned(), &None]);
    about.push(html! { <span class="tags">{ when }{ span("tag", fill(T::TimesMissed, &[&count(misses)])) }{ known }</span> });
    html! { <li class="item removable" key={card.word.clone()}>{ lines(about) }{ speech::row_button(&card) }{ forget }</li> }
}
