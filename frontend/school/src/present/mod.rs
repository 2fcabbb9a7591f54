//! `/present`: a lesson on one big screen, with no pupil's device or account.

mod controls;
mod dictation;
mod flash_cards;
mod lot;
mod team_link;
mod team_quiz;
mod teams;

use std::rc::Rc;

use platform::i18n::{SchoolStrings, T, t};
use platform::route::{RoomRoute, Route, SchoolRoute};
use platform::url::with_query;
use platform::{appearance, nav, settings, site};
use ui::list_chooser::ListChooser;
use ui::{Button, group, on, speech, status, text};
use yew::prelude::*;

use crate::widgets::{page, section};
use crate::words::{self, Words, use_words};

/// Each with its name in the address, and its icon.
const MODES: [(&str, &str, T); 5] = [
    ("cards", "book", T::FlashCards),
    ("dictation", "sound", T::Dictation),
    ("link", "path", T::TeamLink),
    ("quiz", "trophy", T::TeamQuiz),
    ("pick", "shuffle", T::PickAPupil),
];

#[component]
pub fn Present() -> Html {
    let (words, mode) = (use_words(), nav::query("mode").unwrap_or_default());
    controls::use_keys();
    use_effect_with(mode.clone(), |_| speech::stop);
    let here = words::address(SchoolRoute::Present);
    let chosen = MODES.iter().find(|it| it.0 == mode);
    let content = match (chosen, words) {
        (Some(("pick", ..)), _) => html! { <lot::Lot /> },
        _ if !words::are_chosen() => return chooser(),
        (_, Some(Ok(words))) if words.cards.is_empty() => text("notice", t(T::NoWordsHere)),
        (_, Some(Ok(words))) => activity(&mode, Rc::new(words)),
        (_, words) => status::loaded(words, |_| Html::default()),
    };
    appearance::set_title(T::OnTheBigScreen);
    let back = Button::new("round", "back", T::Back).back().to(if chosen.is_some() {
        here.as_str()
    } else {
        SchoolRoute::Present.as_ref()
    });
    // An iPhone has no full screen, nor has Safari before 16.4.
    let full_screen = gloo::utils::document().fullscreen_enabled().then(|| {
        Button::new("round", "expand", T::FullScreen).on(on(controls::toggle_full_screen))
    });
    let bar = ui::bar(
        back,
        chosen.map_or(T::OnTheBigScreen, |it| it.2),
        group("tools", [ui::mute_button(), full_screen.unwrap_or_default()]),
    );
    html! { <main class="present">{ bar }{ Html::from_iter([html! { <div class="show" key={mode}>{ content }</div> }]) }</main> }
}

fn chooser() -> Html {
    let choose =
        |list: String| nav::go(&with_query(SchoolRoute::Present.as_ref(), &[("list", &list)]));
    let pick = Button::new("", "shuffle", T::PickAPupil)
        .to(with_query(SchoolRoute::Present.as_ref(), &[("mode", "pick")]));
    page(
        T::OnTheBigScreen,
        "",
        Route::Home,
        vec![pick, section(T::ChooseWords, [html! { <ListChooser {choose} /> }])],
    )
}

fn activity(mode: &str, words: Rc<Words>) -> Html {
    match mode {
        "cards" => html! { <flash_cards::FlashCards {words} /> },
        "dictation" => html! { <dictation::Dictation {words} /> },
        "link" => {
            teams::game(words, |deck, teams| html! { <team_link::TeamLink {deck} {teams} /> })
        }
        "quiz" => {
            teams::game(words, |deck, teams| html! { <team_quiz::TeamQuiz {deck} {teams} /> })
        }
        _ => menu(&words),
    }
}

fn menu(words: &Words) -> Html {
    let button = |(name, icon, label)| {
        let address = with_query(&words::address(SchoolRoute::Present), &[("mode", name)]);
        Button::new("pickable", icon, label).on(on(move || {
            settings::SOUND.is_on().then(speech::wake);
            nav::go(&address);
        }))
    };
    let print =
        Button::new("pickable", "print", T::Worksheets).to(words::address(SchoolRoute::Print));
    let room = (site::has_server() && !words.are_secret).then(|| {
        let homework = nav::query("homework").unwrap_or_default();
        let list = nav::query("list").unwrap_or_else(|| words.title.clone());
        let query =
            [("list", list.as_str()), ("homework", &homework), ("from", &nav::below_base())];
        Button::new("pickable", "people", T::RaceOnPhones)
            .to(with_query(RoomRoute::NewWordRace.as_ref(), &query))
    });
    let keys = t(T::PresentKeys);
    html! {
        <>
            <h2 class="large">{ &words.title }</h2>
            { words.part_chooser() }
            { group("activities", MODES.map(button).into_iter().chain([print]).chain(room)) }
            { text("blurb", keys) }
        </>
    }
}
