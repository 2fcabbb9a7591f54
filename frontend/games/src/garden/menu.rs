//! The start screen: the next level, the map, the other ways to play, and the almanac.

use engine::driver::DriverHandle;
use engine::records::{LOSSES, Records, TICKS, WINS};
use engine::request::Request;
use engine::saves;
use engine::widgets::mode_card::ModeCard;
use platform::format::{clock, count};
use platform::i18n::{GardenStrings, T, fill, t};
use platform::{json, nav};
use shared::api::PRACTICE;
use shared::games::garden::{Config, Level};
use ui::{group, text};
use yew::prelude::*;

use super::almanac::{Almanac, entry};
use super::assets::Assets;
use super::info::INFO;
use super::map;
use super::names::{self, TOMBSTONES};
use super::progress::{self, Board, LEVEL_COUNT};
use super::records::{self, CAMPAIGN, CLASSIC, ENDLESS};
use super::screen::tombstones;

/// The level that `?level=` names, or an error if it names none.
fn asked_level() -> Option<Result<u32, ()>> {
    let number = nav::query("level")?.trim().parse().ok();
    Some(number.filter(|it| (1..=LEVEL_COUNT).contains(it)).ok_or(()))
}

/// The level that the start button begins.
pub fn offered_level(assets: &Assets) -> &Level {
    let next = || progress::reached(&Records::load(INFO.name));
    &assets.levels[asked_level().and_then(Result::ok).unwrap_or_else(next) as usize]
}

fn saved_level() -> Option<u32> {
    let config = json::get(&saves::slot(&INFO, CAMPAIGN).read()?, "config");
    json::to_rust(json::get(&json::get(&config, "level"), "number"))
}

pub fn menu(driver: &'static DriverHandle, assets: &'static Assets) -> Html {
    let (records, level, saved) = (Records::load(INFO.name), offered_level(assets), saved_level());
    let card = |mode, label, blurb, best, start| {
        ModeCard { driver, mode, label, blurb, best, start, is_main: mode == CAMPAIGN }.html()
    };
    // With a save, the main button continues that, and the other begins the level on offer.
    let is_practice = saves::saved_id(&INFO, CAMPAIGN).is_some_and(|it| it.contains(PRACTICE));
    let label = match saved {
        Some(saved) if is_practice => {
            format!("{} · {}", names::level(saved), t(T::PracticeGame)).into()
        }
        _ => names::level(saved.unwrap_or(level.number)),
    };
    let (blurb, name) = (t(names::ground(level.ground).0), names::level(level.number));
    let best =
        |number| Some(Board::Level(number).best(&records).score).filter(|&it| it > 0).map(count);
    let notice = match asked_level() {
        Some(Err(())) => Some(fill(T::NoSuchLevel, &[&count(LEVEL_COUNT)])),
        _ if level.number > progress::reached(&records) => Some(fill(T::LevelNotOpen, &[&name])),
        _ => saved.filter(|&it| it != level.number).map(|_| fill(T::NewGameIs, &[&name])),
    };
    let notice = notice.map(|it| text("notice", it));
    let totals = ui::facts(&[
        (T::Stars, count(progress::all_stars(&records))),
        (T::Wins, count(records.total(WINS))),
        (T::Losses, count(records.total(LOSSES))),
        (T::PlayTime, clock(records.total(TICKS))),
    ]);
    let campaign =
        card(CAMPAIGN, label, blurb, best(saved.unwrap_or(level.number)), records::start(level));
    let start = records::start(&assets.levels[0]);
    let endless = card(ENDLESS, t(T::Endless), t(T::EndlessBlurb), best(0), start);
    let start = Request::start(CLASSIC, &Config::default());
    let classic =
        card(CLASSIC, t(T::Classic), t(T::ClassicBlurb), records::classic_best(&records), start);
    let bests = classic_bests(assets, &records);
    // A saved game goes above the map, where a phone shows it without scrolling.
    let mut above_map = Vec::from_iter(notice.into_iter().chain([campaign]));
    let (mut below_map, mut class) = (Vec::new(), "modes next-level");
    for (mode, cards) in [(ENDLESS, vec![endless]), (CLASSIC, vec![classic, bests])] {
        if saves::saved_ticks(&INFO, mode).is_some() {
            above_map.extend(cards);
            class = "modes next-level with-saves";
        } else {
            below_map.extend(cards);
        }
    }
    below_map.push(totals);
    let met = progress::met(&records, &assets.levels);
    html! {
        <>
            { group(class, above_map) }
            <Almanac {assets} {met} />
            { map::map(driver, &assets.levels[1..], &records, saved) }
            { group("modes other-ways", below_map) }
        </>
    }
}

fn classic_bests(assets: &Assets, records: &Records) -> Html {
    let bests = progress::classic(records).into_iter().enumerate().filter(|it| it.1.score > 0);
    let entries = bests.map(|(index, best)| {
        let figures = fill(T::ScoreAndWaves, &[&count(best.score), &count(best.waves)]);
        entry(tombstones(&assets.puppets, index + 1), t(TOMBSTONES[index]), figures)
    });
    group("card entries", entries)
}
