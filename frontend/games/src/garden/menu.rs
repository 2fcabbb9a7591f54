//! The start screen: the way in, the records, and who is who.

use engine::driver::DriverHandle;
use engine::records::{LOSSES, Records, TICKS, WINS};
use engine::request::Request;
use engine::widgets::mode_card::ModeCard;
use platform::format::{clock, count};
use platform::i18n::{T, fill, t};
use platform::route::Route;
use shared::games::garden::{Breed, Config, PlantKind, Rulebook};
use ui::{Button, group};
use yew::prelude::*;

use super::art::Puppets;
use super::info::INFO;
use super::names::{PLANTS, TOMBSTONES, ZOMBIES};
use super::records;
use super::screen::{plant_picture, tombstones, zombie_picture};

pub fn menu(driver: &'static DriverHandle, puppets: &Puppets) -> Html {
    let records = Records::load(INFO.name);
    let start = Request::start(INFO.modes[0], &Config::default());
    let (label, blurb) = (t(T::DefendTheBrain), t(T::GardenGuideGoal));
    let card = ModeCard {
        driver,
        mode: INFO.modes[0],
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
                tombstones(puppets, index + 1),
                t(TOMBSTONES[index]),
                fill(T::ScoreAndWaves, &[&count(best.score), &count(best.waves)]),
            )
        },
    );
    let plants = PlantKind::ALL.into_iter().zip(PLANTS).map(|(kind, (name, blurb))| {
        entry(
            plant_picture(puppets, kind),
            format!("{} · {}", t(name), Rulebook::LATEST.cost(kind)).into(),
            t(blurb),
        )
    });
    let zombies = Breed::ALL.into_iter().zip(ZOMBIES).map(|(breed, (name, blurb))| {
        entry(zombie_picture(puppets, breed, [-40, -97, 90, 100]), t(name), t(blurb))
    });
    let front = [
        card.html(),
        totals,
        group("card entries", bests),
        Button::new("", "back", T::LeaveGarden).to(Route::Home),
    ];
    html! { <>{ group("modes", front) }{ group("card entries who", plants.chain(zombies)) }</> }
}

fn entry(picture: Html, name: AttrValue, blurb: AttrValue) -> Html {
    html! { <div>{ picture }<h3>{ name }</h3><p class="blurb">{ blurb }</p></div> }
}
