//! The page of any game: its stage, with a menu or a dialog over it.

mod back;
mod dialogs;
mod help;
mod monitor;
mod online;
mod replay;

use yew::prelude::*;

use super::home_button;
use crate::client::scores;
use crate::engine::driver::{self, Phase, Sheet, View};
use crate::engine::input::focus;
use crate::engine::refresh::use_refresh;
use crate::engine::title::Program;
use crate::engine::{options, storage};
use crate::i18n::{T, fill, t};
use crate::ui::{self, Button};
use crate::{appearance, nav};
use monitor::Monitor;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub program: &'static Program,
}

#[component]
pub fn GamePage(&Props { program }: &Props) -> Html {
    use_refresh();
    let (title, (stage, wants_daily)) = (program.title, use_driver(program));
    appearance::set_title(title.label);
    use_effect(focus::settle);

    let view = driver::view();
    let is_playing = view.phase == Phase::Playing;
    back::use_back_button(title, is_playing || view.sheet.is_some());
    let announcement = view.outcome.as_ref().map(dialogs::summary);
    html! {
        <main class="play" data-game={title.name} data-phase={view.phase.name()}>
            <div class="stage" ref={stage} tabindex="-1" role="application" aria-label={t(title.label)}
                data-autofocus={is_playing.then_some("")} aria-hidden={(!is_playing).then_some("true")}>
                { (program.screen)() }
            </div>
            if let Some(number) = nav::query("replay") {
                <replay::Player {title} {number} />
            } else if view.phase == Phase::Menu {
                { menu(program, &view, wants_daily) }
            }
            { ui::group("dialogs", dialogs::current(title, &view)) }
            if view.shows_state || options::SHOW_STATS.is_on() { <Monitor /> }
            <p class="unseen" role="status">{ announcement }</p>
        </main>
    }
}

/// Opens the game on the returned node. `#mode` in the address continues that mode's save.
/// Also returns whether it is `#today`, which asks for the daily challenge.
#[hook]
fn use_driver(program: &'static Program) -> (NodeRef, bool) {
    let stage = use_node_ref();
    let node = stage.clone();
    let wants_daily = use_mut_ref(|| nav::fragment().is_some_and(|it| it == "today"));
    if driver::view().phase != Phase::Menu {
        wants_daily.replace(false);
    }
    use_effect_with((), move |()| {
        let seed = nav::query("seed").and_then(|seed| seed.parse().ok());
        driver::open(program, scores::KEEPER, node.cast().expect("the stage is rendered"), seed);
        nav::take_fragment().inspect(|mode| _ = driver::with(|driver| driver.continue_saved(mode)));
        driver::close
    });
    (stage, *wants_daily.borrow())
}

fn menu(&Program { title, menu, .. }: &Program, view: &View, wants_daily: bool) -> Html {
    let seed = nav::query("seed").map(|seed| match seed.parse::<u32>() {
        Ok(seed) => fill(T::SeededGame, &[&seed.to_string()]),
        Err(_) => t(T::BadSeed),
    });
    let notices = [seed, view.met_bad_save.then(|| t(T::SaveDamaged)), unsaved_notice()];
    let content = [
        ui::bar(home_button(), title.label, tools()),
        ui::group("notices", notices.into_iter().flatten().map(|it| ui::text("notice", it))),
        ui::group("notices", [ui::scores::guest_runs()]),
        ui::group("lobby", [super::art(title.name), menu()]),
        html! { <online::Challenge {title} is_wanted={wants_daily} /> },
    ];
    ui::group("menu", [ui::group("page", content)])
}

fn unsaved_notice() -> Option<AttrValue> {
    storage::has_unsaved().then(|| t(T::CannotSave))
}

fn tools() -> Html {
    let open = |sheet| ui::on(move || driver::with(|driver| driver.show(Some(sheet))));
    ui::group(
        "tools",
        [
            ui::mute_button(),
            Button::new("round", "help", T::Help).on(open(Sheet::Help)),
            Button::new("round", "settings", T::Settings).on(open(Sheet::Settings)),
        ],
    )
}
