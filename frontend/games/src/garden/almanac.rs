//! The plants and the zombies that the player has met. Its pictures are fetched when it is opened.

use platform::format::count;
use platform::i18n::{GardenStrings, T, fill, t};
use platform::refresh::use_refresh;
use shared::games::garden::Rulebook;
use ui::{Button, group, on};
use yew::prelude::*;

use super::assets::Assets;
use super::character::Character;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub assets: &'static Assets,
    pub met: Vec<Character>,
}

#[component]
pub fn Almanac(Props { assets, met }: &Props) -> Html {
    use_refresh();
    let state = use_state(|| false);
    let is_open = *state;
    let numbers = [met.len(), Character::all().count()].map(|it| count(it as u32));
    let label = fill(T::AlmanacCount, &[&numbers[0], &numbers[1]]);
    let toggle = Button { label, icon: "book", is_pressed: Some(is_open), ..Button::default() };
    let page = |character: Character| {
        if !met.contains(&character) {
            return entry(
                html! { <i class="unmet">{ "?" }</i> },
                t(T::NotMetYet),
                AttrValue::default(),
            );
        }
        let (rules, name, blurb) = (Rulebook::CAMPAIGN, t(character.name()), t(character.blurb()));
        let (name, blurb) = match character {
            Character::Plant(kind) => (format!("{name} · {}", rules.cost(kind)).into(), blurb),
            Character::Zombie(breed) => match rules.zombie(breed).and_then(|it| it.answer) {
                Some(kind) => (
                    name,
                    format!(
                        "{blurb} · {}",
                        fill(T::BeatenBy, &[&t(Character::Plant(kind).name())])
                    )
                    .into(),
                ),
                None => (name, blurb),
            },
        };
        entry(character.picture(&assets.puppets), name, blurb)
    };
    let (known, unmet): (Vec<_>, Vec<_>) =
        Character::all().filter(|_| is_open).partition(|it| met.contains(it));
    group(
        "almanac",
        [
            toggle.on(on(move || state.set(!is_open))),
            group("card entries", known.into_iter().chain(unmet).map(page)),
        ],
    )
}

pub fn entry(picture: Html, name: AttrValue, blurb: AttrValue) -> Html {
    html! { <div>{ picture }<h3>{ name }</h3><p class="blurb">{ blurb }</p></div> }
}
