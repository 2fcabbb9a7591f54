//! The markup that a game is drawn into. `static/assets/garden/play.css` lays it out.

use shared::garden::{Breed, Seed};
use yew::prelude::*;

use super::art::{self, Extra, Figure};
use super::tool::ACTIONS;
use super::{PLANTS, TITLE, TOMBSTONES, ZOMBIES};
use crate::engine::input::bindings::{Bindings, PAUSE, is_gamepad};
use crate::i18n::{T, t};
use crate::ui::keycaps::keycap;
use crate::ui::{self, group, icon, stage, text};

pub fn screen() -> Html {
    html! {
        <div class="garden-game">
            { status() }
            { group("buttons", [button("round", "speed", vec![icon("speed"), label(T::DoubleSpeed)]), button("round", PAUSE, vec![icon("pause"), label(T::Pause)])]) }
            <div class="room">
                <div class="fit" />
                <canvas class="lawn" />
                <canvas class="cast" role="img" aria-label={t(T::GardenField)} />
                <div class="banners" role="status" />
                { button("primary call", "callWave", vec![icon("onward"), label(T::CallWave), html! { <b /> }]) }
                { stage::lesson(&TITLE) }
            </div>
            { cards() }
            { panels() }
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

pub fn plant_picture(seed: Seed) -> Html {
    art::picture(Figure::of_plant(seed).still(), [-36, -70, 74, 78])
}

pub fn zombie_picture(breed: Breed, window: [i32; 4]) -> Html {
    art::picture(Figure::of_zombie(breed).still().with(Extra::armour(breed, false)), window)
}

pub fn tombstones(count: usize) -> Html {
    group("stones", (0..count).map(|_| art::picture(Figure::Tombstone.still(), [-36, -75, 72, 84])))
}

fn status() -> Html {
    let head = |breed: Breed| {
        html! {
            <li title={t(ZOMBIES[breed as usize].0)}>{ zombie_picture(breed, [-22, -86, 46, 48]) }<b /></li>
        }
    };
    html! {
        <div class="status-bar">
            <dl class="figures">
                <div class="stat sun"><dt>{ art::picture(Figure::Sun.still(), [-25, -68, 50, 50]) }<span class="unseen">{ t(T::Sun) }</span></dt><dd /></div>
                { stage::stat("score", T::Score) }
            </dl>
            <div class="wave">
                <h2 /><p class="left">{ label(T::ZombiesLeft) }<b /></p>
                <div class="next">{ label(T::ComesNext) }<ul class="roster">{ for Breed::ALL.map(head) }</ul>{ icon("trophy") }</div>
            </div>
        </div>
    }
}

fn cards() -> Html {
    let bindings = Bindings::load(&TITLE);
    let key = |action| {
        bindings
            .controls(action)
            .iter()
            .find(|it| !is_gamepad(it))
            .map(|it| keycap(it))
            .unwrap_or_default()
    };
    let plants = Seed::ALL.map(|seed| {
        (plant_picture(seed), PLANTS[seed as usize].0, html! { <b>{ seed.facts().cost }</b> })
    });
    let shovel = (
        art::picture(Figure::Shovel.still(), [-34, -62, 70, 70]),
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

fn panels() -> Html {
    let grave = |index: usize| {
        button("", ACTIONS[index], vec![tombstones(index + 1), label(TOMBSTONES[index])])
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
