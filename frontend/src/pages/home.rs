//! The home page: the four games, today's words, and playing with friends.

use api::remote::use_remote;
use api::{Api, use_api};
use engine::game_info::GameInfo;
use engine::saves;
use platform::i18n::{T, fill, t};
use platform::route::{
    AdminRoute, DeviceRoute, RoomRoute, Route, SchoolRoute, WordsRoute, words_address,
};
use platform::site;
use shared::accounts::Role;
use shared::api::{DAILY, Dailies, Member, WORDS};
use ui::account::teaching;
use ui::children::{portrait, use_children, who_plays};
use ui::page::{art, page};
use ui::{Button, group};
use yew::prelude::*;

use crate::context::Context;
use crate::daily::{self, Saved};
use crate::guest_runs::guest_runs;

pub fn home(context: &'static Context) -> Html {
    let tools = group(
        "tools",
        [
            ui::language_button(),
            ui::mute_button(),
            Button::new("round", "settings", T::Settings).to(Route::Settings),
        ],
    );
    let next_up = |other: Html| group("next-up", [html! { <wordhunter::TodaysWords /> }, other]);
    let (welcome, games) = (ui::text("tagline", t(T::Tagline)), html! { <Games /> });
    let content = match site::has_server() {
        true => vec![
            html! { <Welcome {welcome} notice={guest_runs(&context.scores.outbox)} /> },
            html! { <super::homework::Homework /> },
            games,
            next_up(Button::new("friends", "people", T::PlayWithFriends).to(RoomRoute::Room)),
            html! { <super::scores::Today /> },
        ],
        false => vec![
            group("welcome", [welcome]),
            games,
            next_up(Button::new("friends", "list", T::MyLists).to(DeviceRoute::Lists)),
            group(
                "actions",
                [
                    Button::new("", "expand", T::OnTheBigScreen).to(SchoolRoute::Present),
                    Button::new("", "print", T::Worksheets).to(SchoolRoute::Print),
                    Button::new("", "download", T::MyProgressFile).to(DeviceRoute::Progress),
                ],
            ),
        ],
    };
    page(
        "home",
        [vec![ui::bar(group("logo", [ui::icon("bell")]), T::Recess, tools)], content].concat(),
    )
}

#[derive(PartialEq, Properties)]
struct WelcomeProps {
    welcome: Html,
    notice: Html,
}

/// Who is here, and in a family who else could be.
#[component]
fn Welcome(WelcomeProps { welcome, notice }: &WelcomeProps) -> Html {
    let (api, children) = (use_api(), use_children());
    Html::from_iter([
        group("welcome", [welcome.clone(), group("visitor", visitor(api, &children))]),
        group("notices", [notice.clone()]),
        who_plays(api, children),
    ])
}

/// The way to one's account, or to getting one.
fn visitor(api: &'static Api, children: &[Member]) -> Vec<Html> {
    let Some(Ok(visit)) = api.visit() else { return Vec::new() };
    let Some(user) = visit.user else {
        let sign_up = visit
            .settings
            .sign_up_open
            .then(|| Button::new("", "plus", T::SignUp).to(Route::SignUp));
        return vec![
            Button::new("", "user", T::SignIn).to(Route::SignIn),
            sign_up.unwrap_or_default(),
            Button::new("round", "qr", T::UseMyCard).to(SchoolRoute::Card),
        ];
    };
    let me = html! {
        <a class="button me" href={Route::Account.as_ref()} onclick={ui::follow(Route::Account.as_ref())} title={t(T::MyAccount)}>
            { portrait(&user, children) }<span>{ user.nickname.clone() }</span>
        </a>
    };
    let next = match user.role {
        Role::Player if visit.by_card => {
            Button::new("", if api.is_family() { "people" } else { "qr" }, T::ChangePupil)
                .to(SchoolRoute::Card)
        }
        Role::Player => Button::new("round", "trophy", T::Leaderboards).to(Route::Leaderboards),
        Role::Setter => Button::new("", "book", T::Manage).to(AdminRoute::Home),
        Role::Teacher | Role::Admin => {
            Button::new("", "people", teaching(api)).to(SchoolRoute::Teach)
        }
    };
    vec![me, next]
}

#[component]
fn Games() -> Html {
    let has_challenge = games::ALL.iter().any(|info| saves::saved_id(info, DAILY).is_some());
    let dailies = use_remote(if has_challenge { "dailies" } else { "" }.into()).ok::<Dailies>();
    let api = use_api();
    let cards = games::ALL.map(|info| game_card(info, dailies.as_ref()));
    group("games", cards.into_iter().chain([words_card(api)]))
}

/// A challenge that counts comes before any other save, since it will not keep. Next is a game with words.
fn game_card(info: &GameInfo, dailies: Option<&Dailies>) -> Html {
    let challenge = dailies.and_then(|it| daily::saved(info, it));
    let challenge = challenge.filter(|&it| it != Saved::Uncounted).map(|_| "today");
    let mut modes = [WORDS].iter().chain(info.modes).copied().filter(|&mode| mode != DAILY);
    let address = |mode| if mode == WORDS { words_address(info.name) } else { info.name.into() };
    let buttons =
        match challenge.or_else(|| modes.find(|mode| saves::saved_ticks(info, mode).is_some())) {
            None => vec![Button::new("primary whole", "play", T::Play).first().to(info.name)],
            Some(mode) => vec![
                Button::new("primary", "play", T::Continue)
                    .first()
                    .to(format!("{}#{mode}", address(mode))),
                Button::new("round whole", "list", T::AllModes).to(info.name),
            ],
        };
    card(info.name, info.label, info.blurb, (info.best)(), buttons)
}

fn words_card(api: &'static Api) -> Html {
    let passed = wordhunter::progress::stages_passed(api);
    let best = (passed > 0).then(|| fill(T::StageNumber, &[&passed.to_string()]).to_string());
    let button =
        Button::new("primary whole", "play", if passed > 0 { T::Continue } else { T::Play });
    card(
        wordhunter::NAME,
        T::WordHunter,
        T::WordHunterBlurb,
        best,
        vec![button.to(WordsRoute::Lobby)],
    )
}

fn card(name: &str, label: T, blurb: T, best: Option<String>, buttons: Vec<Html>) -> Html {
    html! {
        <article class="card game">
            { art(name) }
            <h2>{ t(label) }</h2>
            { best.map(|best| ui::text("best", fill(T::BestIs, &[&best]))) }
            { ui::text("blurb", t(blurb)) }
            { group("actions", buttons) }
        </article>
    }
}
