//! WordHunter's front page: the next stage, and the ways to everything else.

use api::Api;
use engine::challenges;
use platform::format::{count, tenths};
use platform::i18n::{T, WordStrings, fill, t};
use platform::route::{RoomRoute, WordsRoute};
use platform::{nav, site};
use shared::accounts::Role;
use shared::api::{NewAttempt, SchoolLevel, User};
use shared::words::{LONGEST_BAND, Stage};
use ui::page::{art, home_button, page};
use ui::rows::word_count;
use ui::search::select;
use ui::{Button, facts, follow, group, on, text};
use yew::prelude::*;

use crate::context::{GameProps, WordHunter};
use crate::widgets::{invitation, tile};
use crate::{NAME, level, progress};

#[component]
pub fn Lobby(&GameProps { game }: &GameProps) -> Html {
    let (user, due) = (
        game.api.user(),
        api::my_words::use_my_words("").and_then(Result::ok).map_or(0, |it| it.due),
    );
    let link = |icon, label, about, route: &dyn AsRef<str>| {
        tile(icon, label, about, Some(route.as_ref()), follow(route.as_ref()))
    };
    let review = if due > 0 { fill(T::DueNow, &[&word_count(due)]) } else { t(T::ReviewBlurb) };
    let can_set_words = user.as_ref().is_some_and(|it| it.role != Role::Player);
    let mut tiles = vec![
        link("book", T::Practice, t(T::PracticeBlurb), &WordsRoute::Practice),
        link("restart", T::MyWords, review, &WordsRoute::Review),
    ];
    if site::has_server() {
        tiles.extend([
            match can_set_words {
                true => link("edit", T::SetWords, t(T::SetWordsBlurb), &WordsRoute::SetWords),
                false => link("versus", T::Battle, t(T::BattleBlurb), &WordsRoute::Battle),
            },
            link("people", T::PlayWithFriends, t(T::RoomsBlurb), &RoomRoute::Room),
            link("trophy", T::Rankings, t(T::RankingsBlurb), &WordsRoute::Rankings),
        ]);
    }
    if challenges::is_in_address() {
        let again = on(move || game.hunt.accept_challenge());
        tiles.insert(
            0,
            tile("versus", T::FriendsChallenge, t(T::FriendsChallengeBlurb), None, again),
        );
    }
    let ways = group("hunt-ways", [next_stage(game, user.as_ref()), group("tiles", tiles)]);
    let bar = ui::bar(
        home_button(),
        T::WordHunter,
        group("tools", [ui::mute_button(), ui::language_button()]),
    );
    let is_offline = matches!(game.api.visit(), Some(Err(_)));
    let notices = group("notices", is_offline.then(|| text("notice", t(T::NeedsAConnection))));
    page("wide", vec![bar, notices, group("foyer", [art(NAME), ways])])
}

fn next_stage(game: &'static WordHunter, user: Option<&User>) -> Html {
    let stage = Stage::after(progress::stages_passed(game.api));
    let start = progress::school_level();
    let (shortest, longest) = stage.difficulty(start).bands().into_inner();
    let letters = if longest == LONGEST_BAND {
        format!("{shortest}+")
    } else {
        format!("{shortest}–{longest}")
    };
    let words = if stage.words() == 1 { T::WordToSpell } else { T::Words };
    let look = fill(T::Seconds, &[&tenths(stage.look_ms())]).to_string();
    let play = Button { test_id: Some("start".into()), ..Button::new("primary", "play", T::Play) };
    html! {
        <section class="card padded next-stage">
            <h2>{ fill(T::StageNumber, &[&count(stage.number())]) }</h2>
            { facts(&[(words, count(stage.words())), (T::Letters, letters), (T::ToLook, look)]) }
            if progress::seed().is_none() { { level_choice(start, stage.difficulty(start).level()) } }
            { play.on(on(move || game.hunt.start(NewAttempt { school_level: start, ..NewAttempt::default() }))) }
            { standing(game.api, user) }
        </section>
    }
}

/// The level that the player is at, and the one that the words have risen to if that is another.
fn level_choice(start: SchoolLevel, now: SchoolLevel) -> Html {
    const NAMES: [T; 5] =
        [T::PrimarySchool, T::JuniorSchool, T::SeniorSchool, T::College, T::Advanced];
    let value = |level: SchoolLevel| (level as u8).to_string();
    let options = SchoolLevel::ALL.map(|level| (value(level), t(NAMES[level as usize])));
    let choose = move |chosen| {
        SchoolLevel::ALL
            .into_iter()
            .filter(|&level| value(level) == chosen)
            .for_each(progress::set_school_level);
        platform::refresh::refresh();
    };
    let risen =
        (now != start).then(|| text("blurb", fill(T::WordsHaveRisen, &[&t(NAMES[now as usize])])));
    group(
        "my-level",
        [select(T::MyLevel, &value(start), options.into(), choose)].into_iter().chain(risen),
    )
}

fn standing(api: &'static Api, user: Option<&User>) -> Html {
    match (nav::query("seed"), user, api.settings()) {
        (Some(seed), ..) if progress::seed().is_some() => {
            text("notice", fill(T::SeededGame, &[&seed]))
        }
        (_, Some(user), _) if user.role == Role::Player => level::bar(user),
        (_, Some(_), _) => text("notice", t(T::NotAPlayerNote)),
        (_, None, Some(_)) if site::has_server() => invitation(api, T::GuestNote),
        (_, None, _) => Html::default(),
    }
}
