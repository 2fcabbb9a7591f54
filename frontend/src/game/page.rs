//! A game's stage, with a menu or a dialog over it.

use engine::challenges;
use engine::driver::{Phase, View};
use engine::request::Request;
use platform::i18n::{T, fill, t};
use platform::refresh::use_refresh;
use platform::{appearance, nav, settings};
use ui::focus;
use ui::page::{art, home_button};
use yew::prelude::*;

use super::context::GameContext;
use super::monitor::Monitor;
use super::tools::{tools, unsaved_notice};
use super::{dialogs, replay};
use crate::back::use_back_button;
use crate::guest_runs::guest_runs;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub context: &'static GameContext,
}

#[component]
pub fn GamePage(&Props { context }: &Props) -> Html {
    use_refresh();
    let (driver, (stage, wants_daily)) = (context.driver, use_driver(context));
    let info = driver.info;
    appearance::set_title(info.label);
    use_effect(focus::settle);
    // A language arrives some time after its setting, and a scene writes some labels itself.
    let language = gloo::utils::document_element().get_attribute("lang");
    use_effect_with(language, |_| driver.send(Request::Configure));

    let view = driver.view();
    let is_playing = view.phase == Phase::Playing;
    let is_busy = || driver.phase() == Phase::Playing || driver.view().sheet.is_some();
    use_back_button(is_busy(), move || {
        let was_busy = is_busy();
        driver.send(Request::Show(None));
        was_busy
    });
    let announcement = view.result.as_ref().map(dialogs::summary);
    html! {
        <main class="play" data-game={info.name} data-phase={view.phase.name()}>
            <div class="stage" ref={stage} tabindex="-1" role="application" aria-label={t(info.label)}
                data-autofocus={is_playing.then_some("")} aria-hidden={(!is_playing).then_some("true")}>
                { (context.screen)() }
            </div>
            if let Some(number) = nav::query("replay") {
                <replay::Player {driver} {number} />
            } else if view.phase == Phase::Menu {
                { menu(context, &view, wants_daily) }
            }
            { ui::group("dialogs", dialogs::current(context, &view)) }
            if view.shows_state_panel || settings::SHOW_STATS.is_on() { <Monitor {driver} /> }
            <p class="unseen" role="status">{ announcement }</p>
        </main>
    }
}

/// Opens the game on the returned node. `#mode` in the address continues that mode's save.
/// Also returns whether it is `#today`, which asks for the daily challenge.
#[hook]
fn use_driver(context: &'static GameContext) -> (NodeRef, bool) {
    let stage = use_node_ref();
    let node = stage.clone();
    let wants_daily = use_mut_ref(|| nav::fragment().is_some_and(|it| it == "today"));
    if context.driver.phase() != Phase::Menu {
        wants_daily.replace(false);
    }
    use_effect_with((), move |()| {
        (context.open)(node.cast().expect("the stage is rendered"));
        let asked = nav::take_fragment().unwrap_or_default();
        if let Some(mode) = context.driver.info.modes.iter().find(|&&mode| mode == asked) {
            context.driver.send(Request::Continue(mode));
        } else if asked == challenges::FRAGMENT {
            context.driver.send(Request::Accept(challenges::received().read_object()));
        }
    });
    (stage, *wants_daily.borrow())
}

fn menu(context: &GameContext, view: &View, wants_daily: bool) -> Html {
    let (driver, info) = (context.driver, context.driver.info);
    let seed = nav::query("seed").map(|seed| match seed.parse::<u32>() {
        Ok(seed) => fill(T::SeededGame, &[&seed.to_string()]),
        Err(_) => t(T::BadSeed),
    });
    let (allowance, heading) =
        (context.app.api.allowance(), ui::bar(home_button(), info.label, tools(driver)));
    if let Some(bar) = allowance.bar_to(info.has_words) {
        return ui::group(
            "menu",
            [ui::group("page account", [heading, ui::gate::gate(bar, info.name)])],
        );
    }
    let minutes = allowance.minutes_left.map(|it| fill(T::PlayMinutesLeft, &[&it.to_string()]));
    let notices = [minutes, seed, view.notice.map(t), unsaved_notice()];
    let ways = context.other_ways.map(|ways| ways(driver, wants_daily)).unwrap_or_default();
    let content = [
        heading,
        ui::group("notices", notices.into_iter().flatten().map(|it| ui::text("notice", it))),
        ui::group("notices", [guest_runs(&context.app.scores.outbox)]),
        ways.above,
        ui::group("lobby", [art(info.name), (context.menu)()]),
        ways.below,
    ];
    ui::group("menu", [ui::group("page", content)])
}
