//! The markup that a game is drawn into. `play.css` and `screens.css` in `static/assets/garden` lay it out.

use engine::input::Devices;
use engine::input::bindings::{PAUSE, is_gamepad};
use engine::widgets::keycaps::keycap;
use engine::widgets::stage::{self, ScreenParts};
use platform::i18n::{T, t};
use ui::{group, icon, text};
use yew::prelude::*;

use super::art::{Prop, Puppets};
use super::assets::Assets;
use super::info::INFO;
use super::names::TOMBSTONES;
use super::tool::{ACTIONS, SHOVEL};

/// A wave has at most this many breeds.
pub const ROSTER_SIZE: usize = 8;

pub fn screen(parts: &ScreenParts, assets: &'static Assets) -> Html {
    let puppets = &assets.puppets;
    let tap = |pick| ui::on(move || assets.picks.borrow_mut().push(pick));
    let briefing = assets.briefing.borrow().as_ref().map(|it| it.html(puppets, &tap));
    let splash = vec![
        puppets.picture(Prop::Can.still(), [-32, -58, 76, 66]),
        label(T::Splash),
        key(parts.devices, "splash"),
    ];
    let (sign, name) = if parts.can_pause { ("pause", T::Pause) } else { ("list", T::MatchMenu) };
    html! {
        <div class="garden-game">
            { status(puppets) }
            { group("buttons", [button("round", "speed", vec![icon("speed"), label(T::DoubleSpeed)]), button("round", PAUSE, vec![icon(sign), label(name)])]) }
            <div class="lawn-and-tip">
                <div class={classes!("room", parts.is_teaching.then_some("teaching"))}>
                    <div class="fit" />
                    <canvas class="lawn" />
                    <canvas class="cast" role="img" aria-label={t(T::GardenField)} />
                    <div class="banners" role="status" />
                    <div class="waiting-sign" role="timer" />
                    { button("primary call", "callWave", vec![icon("onward"), label(T::CallWave), html! { <b /> }]) }
                    { button("round splash", "splash", splash) }
                </div>
                { parts.lesson.clone() }
            </div>
            { cards(parts.devices, puppets) }
            { panels(puppets) }
            <div class="briefing-slot">{ briefing }</div>
            <div class="stick" />
        </div>
    }
}

fn label(text: T) -> Html {
    html! { <span>{ t(text) }</span> }
}

/// It acts as soon as it is touched, even by a second finger, which never clicks.
fn button(class: &'static str, action: &'static str, content: Vec<Html>) -> Html {
    html! { <button class={format!("button {class}")} data-action={action} tabindex="-1">{ content }</button> }
}

pub fn tombstones(puppets: &Puppets, count: usize) -> Html {
    group(
        "stones",
        (0..count).map(|_| puppets.picture(Prop::Tombstone.still(), [-36, -75, 72, 84])),
    )
}

fn status(puppets: &Puppets) -> Html {
    html! {
        <div class="status-bar">
            <dl class="figures">
                <div class="stat sun"><dt>{ puppets.picture(Prop::Sun.still(), [-25, -68, 50, 50]) }<span class="unseen">{ t(T::Sun) }</span></dt><dd /></div>
                { stage::stat("score", T::Score) }
            </dl>
            <div class="wave">
                <h2 /><p class="left">{ label(T::ZombiesLeft) }<b /></p>
                <div class="next">{ label(T::ComesNext) }<ul class="roster">{ for (0..ROSTER_SIZE).map(|_| html! { <li><i class="puppet" /><b /></li> }) }</ul>{ icon("trophy") }</div>
            </div>
        </div>
    }
}

fn key(devices: &Devices, action: &str) -> Html {
    let bindings = INFO.action_set().bindings();
    let key = bindings.controls(action).iter().find(|it| !is_gamepad(it));
    key.map(|it| keycap(devices, it)).unwrap_or_default()
}

/// The scene fills in the plants' cards, since they differ from game to game.
fn cards(devices: &Devices, puppets: &Puppets) -> Html {
    let card = |(place, action)| {
        let face = if place == SHOVEL {
            html! { <>{ puppets.picture(Prop::Shovel.still(), [-34, -62, 70, 70]) }{ label(T::Shovel) }<b /></> }
        } else {
            html! { <><i class="puppet" /><span /><b /></> }
        };
        button("", action, vec![face, key(devices, action)])
    };
    group("cards", ACTIONS.into_iter().enumerate().map(card))
}

fn panels(puppets: &Puppets) -> Html {
    let grave = |index: usize| {
        button("", ACTIONS[index], vec![tombstones(puppets, index + 1), label(TOMBSTONES[index])])
    };
    let upgrade = |index: usize| {
        let picture = html! { <svg class="puppet" viewBox="-30 -56 60 60" aria-hidden="true"><@{"use"} /></svg> };
        button("", ACTIONS[index], vec![picture, html! { <b /> }, html! { <small /> }])
    };
    let panel = |class, heading, mut content: Vec<Html>| {
        content.insert(0, html! { <h2>{ t(heading) }</h2> });
        ui::group(class, content)
    };
    let confirm = |text| button("primary", "confirm", vec![icon("check"), label(text)]);
    html! {
        <>
            { panel("card panel ask-tombstones", T::HowManyTombstones, vec![text("blurb", t(T::TombstonesBlurb)), group("graves", (0..3).map(grave)), confirm(T::NextStep)]) }
            { panel("card panel ask-brain", T::PlaceTheBrain, vec![text("blurb", t(T::PlaceTheBrainBlurb)), button("round", "putAway", vec![icon("back"), label(T::Back)]), confirm(T::KeepItHere)]) }
            { panel("card panel ask-upgrade", T::ChooseAnUpgrade, vec![group("offer", (0..3).map(upgrade)), html! { <p class="blurb taken" /> }]) }
        </>
    }
}
