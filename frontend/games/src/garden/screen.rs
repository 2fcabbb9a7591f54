//! The markup that a game is drawn into. `static/assets/garden/play.css` lays it out.

use engine::input::Devices;
use engine::input::bindings::{PAUSE, is_gamepad};
use engine::widgets::keycaps::keycap;
use engine::widgets::stage::{self, ScreenParts};
use platform::i18n::{T, t};
use shared::games::garden::{Breed, PlantKind};
use ui::{group, icon, text};
use yew::prelude::*;

use super::art::{Extra, Figure, Puppets};
use super::info::INFO;
use super::names::{PLANTS, TOMBSTONES, ZOMBIES};
use super::tool::ACTIONS;

pub fn screen(parts: &ScreenParts, puppets: &Puppets) -> Html {
    html! {
        <div class="garden-game">
            { status(puppets) }
            { group("buttons", [button("round", "speed", vec![icon("speed"), label(T::DoubleSpeed)]), button("round", PAUSE, vec![icon("pause"), label(T::Pause)])]) }
            <div class="lawn-and-tip">
                <div class="room">
                    <div class="fit" />
                    <canvas class="lawn" />
                    <canvas class="cast" role="img" aria-label={t(T::GardenField)} />
                    <div class="banners" role="status" />
                    { button("primary call", "callWave", vec![icon("onward"), label(T::CallWave), html! { <b /> }]) }
                </div>
                { parts.lesson.clone() }
            </div>
            { cards(parts.devices, puppets) }
            { panels(puppets) }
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

pub fn plant_picture(puppets: &Puppets, kind: PlantKind) -> Html {
    puppets.picture(Figure::of_plant(kind).still(), [-36, -70, 74, 78])
}

pub fn zombie_picture(puppets: &Puppets, breed: Breed, window: [i32; 4]) -> Html {
    puppets.picture(Figure::of_zombie(breed).still().with(Extra::armour(breed, false)), window)
}

pub fn tombstones(puppets: &Puppets, count: usize) -> Html {
    group(
        "stones",
        (0..count).map(|_| puppets.picture(Figure::Tombstone.still(), [-36, -75, 72, 84])),
    )
}

fn status(puppets: &Puppets) -> Html {
    let head = |breed: Breed| {
        html! {
            <li title={t(ZOMBIES[breed as usize].0)}>{ zombie_picture(puppets, breed, [-22, -86, 46, 48]) }<b /></li>
        }
    };
    html! {
        <div class="status-bar">
            <dl class="figures">
                <div class="stat sun"><dt>{ puppets.picture(Figure::Sun.still(), [-25, -68, 50, 50]) }<span class="unseen">{ t(T::Sun) }</span></dt><dd /></div>
                { stage::stat("score", T::Score) }
            </dl>
            <div class="wave">
                <h2 /><p class="left">{ label(T::ZombiesLeft) }<b /></p>
                <div class="next">{ label(T::ComesNext) }<ul class="roster">{ for Breed::ALL.map(head) }</ul>{ icon("trophy") }</div>
            </div>
        </div>
    }
}

fn cards(devices: &Devices, puppets: &Puppets) -> Html {
    let bindings = INFO.action_set().bindings();
    let key = |action| {
        bindings
            .controls(action)
            .iter()
            .find(|it| !is_gamepad(it))
            .map(|it| keycap(devices, it))
            .unwrap_or_default()
    };
    let plants = PlantKind::ALL
        .map(|kind| (plant_picture(puppets, kind), PLANTS[kind as usize].0, html! { <b /> }));
    let shovel = (
        puppets.picture(Figure::Shovel.still(), [-34, -62, 70, 70]),
        T::Shovel,
        html! { <b>{ "+½" }</b> },
    );
    let cards = plants.into_iter().chain([shovel]).zip(ACTIONS);
    group(
        "cards",
        cards.map(|((picture, name, cost), action)| {
            button("", action, vec![picture, label(name), cost, key(action)])
        }),
    )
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
