//! WordHunter's front page: the next stage, and the ways to everything else.

use shared::accounts::Role;
use shared::api::{NewAttempt, User};
use shared::words::{LONGEST_BAND, Stage};
use yew::prelude::*;

use super::hunt::{self, Prompt};
use super::{NAME, level, progress, review, room, tile};
use crate::client::session;
use crate::format::{count, tenths};
use crate::i18n::{T, fill, t};
use crate::ui::rows::word_count;
use crate::ui::{self, Button, facts, follow, group, on, text};
use crate::{nav, pages};

#[component]
pub fn Lobby() -> Html {
    let (user, due) = (session::user(), review::use_due_count().unwrap_or_default());
    let link = |icon, label, about, href| tile(icon, label, about, Some(href), follow(href));
    let review = if due > 0 { fill(T::DueNow, &[&word_count(due)]) } else { t(T::ReviewBlurb) };
    let sets = user.as_ref().is_some_and(|it| it.role != Role::Player);
    let tiles = [
        sets.then(|| link("edit", T::SetWords, t(T::SetWordsBlurb), "words/set")),
        (!sets).then(|| link("versus", T::Battle, t(T::BattleBlurb), "words/battle")),
        Some(link("people", T::Rooms, t(T::RoomsBlurb), room::ENTRANCE)),
        Some(link("book", T::Practice, t(T::PracticeBlurb), "words/practice")),
        Some(link("restart", T::Review, review, "words/review")),
        Some(link("trophy", T::Rankings, t(T::RankingsBlurb), "words/rankings")),
    ];
    let ways =
        group("ways", [next_stage(user.as_ref()), group("tiles", tiles.into_iter().flatten())]);
    let bar = ui::bar(
        pages::home_button(),
        T::WordHunter,
        group("tools", [ui::mute_button(), ui::language_button()]),
    );
    let is_cut_off = matches!(session::visit(), Some(Err(_)));
    let notices = group("notices", is_cut_off.then(|| text("notice", t(T::NeedsAConnection))));
    pages::page("wide", vec![bar, notices, group("foyer", [pages::art(NAME), ways])])
}

fn next_stage(user: Option<&User>) -> Html {
    let stage = Stage::after(progress::stages_passed());
    let (shortest, longest) = stage.difficulty().bands().into_inner();
    let letters = if longest == LONGEST_BAND {
        format!("{shortest}+")
    } else {
        format!("{shortest}–{longest}")
    };
    let look = fill(T::Seconds, &[&tenths(stage.look_ms())]).to_string();
    let play = Button { test_id: Some("start".into()), ..Button::new("primary", "play", T::Play) };
    html! {
        <section class="card padded next-stage">
            <h2>{ fill(T::StageNumber, &[&count(stage.number())]) }</h2>
            { facts(&[(T::ToSpell, count(stage.words())), (T::Letters, letters), (T::ToLook, look)]) }
            { play.on(on(|| hunt::start(NewAttempt::default(), Prompt::Flash))) }
            { standing(user) }
        </section>
    }
}

fn standing(user: Option<&User>) -> Html {
    match (nav::query("seed"), user, session::settings()) {
        (Some(seed), ..) if progress::seed().is_some() => {
            text("notice", fill(T::SeededGame, &[&seed]))
        }
        (_, Some(user), _) if user.role == Role::Player => level::bar(user),
        (_, Some(_), _) => text("notice", t(T::NotAPlayerNote)),
        (_, None, Some(_)) => invitation(T::GuestNote),
        (_, None, None) => Html::default(),
    }
}

/// Asks a guest in, and brings them back here afterwards.
pub fn invitation(reason: T) -> Html {
    let is_open = session::settings().is_some_and(|it| it.sign_up_open);
    let sign_up =
        is_open.then(|| Button::new("", "plus", T::SignUp).to(&nav::with_return("signup")));
    let sign_in = Button::new("", "user", T::SignIn).to(&nav::with_return("signin"));
    group(
        "invitation",
        [text("blurb", t(reason)), group("actions", [sign_up.unwrap_or_default(), sign_in])],
    )
}
