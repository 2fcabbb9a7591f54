//! The start screen: the way in, the records, and who is who.

use shared::garden::{Breed, Config, Seed};
use yew::prelude::*;

use super::records;
use super::scene::GardenScene;
use super::screen::{plant_picture, tombstones, zombie_picture};
use super::{PLANTS, TITLE, TOMBSTONES, ZOMBIES};
use crate::engine::driver;
use crate::engine::records::{LOSSES, Records, TICKS, WINS};
use crate::format::{clock, count};
use crate::i18n::{T, fill, t};
use crate::ui::mode_card::ModeCard;
use crate::ui::{self, Button, group, on};

pub fn menu() -> Html {
    let records = Records::load(TITLE.name);
    let start = on(|| driver::with(|driver| driver.start::<GardenScene>(Config::default())));
    let (label, blurb) = (t(T::DefendTheBrain), t(T::GardenGuideGoal));
    let card = ModeCard {
        title: &TITLE,
        mode: TITLE.modes[0],
        label,
        blurb,
        best: records::headline(),
        start,
        is_main: true,
    };
    let totals = ui::facts(&[
        (T::Wins, count(records.total(WINS))),
        (T::Losses, count(records.total(LOSSES))),
        (T::PlayTime, clock(records.total(TICKS))),
    ]);
    let bests = records::bests(&records).into_iter().enumerate().filter(|it| it.1.score > 0).map(
        |(index, best)| {
            entry(
                tombstones(index + 1),
                t(TOMBSTONES[index]),
                fill(T::ScoreAndWaves, &[&count(best.score), &count(best.waves)]),
            )
        },
    );
    let plants = Seed::ALL.into_iter().zip(PLANTS).map(|(seed, (name, blurb))| {
        entry(plant_picture(seed), format!("{} · {}", t(name), seed.facts().cost).into(), t(blurb))
    });
    let zombies = Breed::ALL.into_iter().zip(ZOMBIES).map(|(breed, (name, blurb))| {
        entry(zombie_picture(breed, [-40, -97, 90, 100]), t(name), t(blurb))
    });
    let front = [
        card.html(),
        totals,
        group("card entries", bests),
        Button::new("", "back", T::LeaveGarden).to("./"),
    ];
    html! { <>{ group("modes", front) }{ group("card entries who", plants.chain(zombies)) }</> }
}

fn entry(picture: Html, name: AttrValue, blurb: AttrValue) -> Html {
    html! { <div>{ picture }<h3>{ name }</h3><p class="blurb">{ blurb }</p></div> }
}
