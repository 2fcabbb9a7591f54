//! Picking a pupil by lot. Nobody is picked twice until everyone has been, even over several lessons.

use api::remote::use_remote;
use api::use_api;
use platform::format::count;
use platform::i18n::{SchoolStrings, T, fill, t};
use platform::refresh::refresh;
use platform::storage::Slot;
use platform::{json, random};
use serde::{Deserialize, Serialize};
use shared::accounts::Role;
use shared::api::{Class, ClassDetail, Page};
use shared::rng::Rng;
use ui::search::select;
use ui::{Button, group, on, text};
use yew::prelude::*;

use super::controls::fitted;
use crate::widgets::numbered;
use crate::words::counts;

const USUAL_SIZE: u32 = 40;
const LARGEST_SIZE: u32 = 80;

/// What the device remembers. It has places in a class, and no names.
#[derive(Default, Serialize, Deserialize)]
struct Memory {
    /// 0 is for numbers alone.
    class: Option<u32>,
    size: Option<u32>,
    /// For each class, the places that have been picked.
    picked: Vec<(u32, Vec<u32>)>,
}

impl Memory {
    fn slot() -> Slot {
        Slot::new("present.lot", 1)
    }

    fn read() -> Self {
        Self::slot().read().and_then(json::to_rust).unwrap_or_default()
    }

    fn change(change: impl FnOnce(&mut Self)) {
        let mut memory = Self::read();
        change(&mut memory);
        Self::slot().write(&json::from_rust(&memory));
        refresh();
    }

    /// Those of a class of this size who have not been picked. It starts again when nobody is left.
    fn left(&self, class: u32, size: u32) -> Vec<u32> {
        let picked = self.picked.iter().find(|it| it.0 == class).map_or(&[][..], |it| &it.1);
        let left = Vec::from_iter((0..size).filter(|it| !picked.contains(it)));
        if left.is_empty() { (0..size).collect() } else { left }
    }

    fn pick(&mut self, class: u32, size: u32, rng: &mut Rng) -> u32 {
        let mut left = self.left(class, size);
        let place = rng.take(&mut left);
        self.picked.retain(|it| it.0 != class);
        self.picked.push((class, (0..size).filter(|it| !left.contains(it)).collect()));
        place
    }
}

#[component]
pub fn Lot() -> Html {
    let can_teach = use_api().user().is_some_and(|it| it.role >= Role::Teacher);
    let classes = use_remote(if can_teach { "classes" } else { "" }.into()).ok::<Page<Class>>();
    let classes = Vec::from_iter(
        classes.into_iter().flat_map(|it| it.items).filter(|it| !it.archived && it.size > 0),
    );
    let (memory, shown) = (Memory::read(), use_state(|| None::<(u32, String)>));
    let class = memory
        .class
        .filter(|&id| id == 0 || classes.iter().any(|it| it.id == id))
        .or(classes.first().map(|it| it.id))
        .unwrap_or(0);
    let detail = use_remote(if class == 0 { String::new() } else { format!("classes/{class}") })
        .ok::<ClassDetail>();
    let size = memory.size.unwrap_or(USUAL_SIZE).clamp(2, LARGEST_SIZE);
    let names: Vec<String> = match detail.filter(|it| it.class.id == class) {
        Some(detail) => detail
            .pupils
            .iter()
            .filter(|it| it.approved)
            .map(|it| numbered(&it.number, &it.name))
            .collect(),
        None => (1..=size).filter(|_| class == 0).map(count).collect(),
    };
    let left =
        fill(T::NotPickedYet, &[&count(memory.left(class, names.len() as u32).len() as u32)]);
    let (handle, is_disabled) = (shown.clone(), names.is_empty());
    let pick = Button { is_disabled, ..Button::new("primary next", "shuffle", T::PickOne) }.on(on(
        move || {
            Memory::change(|memory| {
                let place = memory.pick(class, names.len() as u32, &mut Rng::new(random::number()));
                handle.set(Some((random::number(), names[place as usize].clone())));
            });
        },
    ));
    let groups = classes
        .iter()
        .map(|it| (it.id.to_string(), it.name.clone().into()))
        .chain([("0".into(), t(T::ByNumber))]);
    let which = (!classes.is_empty()).then(|| {
        select(T::TheirClass, &class.to_string(), groups.collect(), |it| {
            Memory::change(|memory| memory.class = it.parse().ok())
        })
    });
    let how_many = (class == 0).then(|| {
        select(T::ClassSize, &size.to_string(), counts(2..=LARGEST_SIZE), |it| {
            Memory::change(|memory| memory.size = it.parse().ok())
        })
    });
    let (key, name) = (*shown).clone().unwrap_or((0, "?".into()));
    html! {
        <>
            <div class="huge" role="status">{ Html::from_iter([html! { <p {key} class="drawn" style={fitted(&name, 60, 34)}>{ &name }</p> }]) }</div>
            { group("deck-controls", which.into_iter().chain(how_many).chain([text("blurb", left), pick])) }
        </>
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn everyone_is_picked_once_before_anyone_is_again_and_classes_do_not_mix() {
        let (mut memory, mut rng) = (Memory::default(), Rng::new(1));
        for _ in 0..3 {
            let mut round = Vec::from_iter(
                (0..7).map(|_| (memory.pick(2, 5, &mut rng), memory.pick(1, 7, &mut rng)).1),
            );
            round.sort();
            assert_eq!(round, [0, 1, 2, 3, 4, 5, 6]);
        }
    }
}
