//! The map of the campaign: a road across each ground, with a stop for each level.

use engine::driver::DriverHandle;
use engine::records::Records;
use engine::request::Request;
use platform::assets;
use platform::format::count;
use platform::i18n::{T, fill, t};
use shared::games::garden::{Level, Rulebook};
use ui::{group, icon};
use yew::prelude::*;

use super::art::FOLDERS;
use super::assets::folder_of;
use super::records::{self, CAMPAIGN};
use super::{names, progress};

/// The stop of the `saved` level continues it.
pub fn map(
    driver: &'static DriverHandle,
    levels: &'static [Level],
    records: &Records,
    saved: Option<u32>,
) -> Html {
    let reached = progress::reached(records);
    let stop = |level: &'static Level| {
        let (stars, is_locked) = (progress::stars(records, level.number), level.number > reached);
        let text = if is_locked { T::LevelLocked } else { T::LevelStars };
        let label = fill(text, &[&names::level(level.number), &count(stars)]);
        // A request holds a copy of its level, so it is made only when it is wanted.
        let onclick = ui::on(move || {
            let is_saved = saved == Some(level.number);
            driver.send(if is_saved { Request::Continue(CAMPAIGN) } else { records::start(level) })
        });
        let is_next = (level.number == reached).then_some("true");
        html! {
            <button class="button" disabled={is_locked} aria-label={label} aria-current={is_next} {onclick}>
                if level.has_boss(Rulebook::CAMPAIGN) { { icon("crown") } } else { <b>{ level.number }</b> }
                if is_locked { { group("locked", [icon("lock")]) } } else { { ui::stars(stars) } }
            </button>
        }
    };
    let ground = |levels: &'static [Level]| {
        let ground = levels[0].ground;
        let picture = assets::url(&format!("{}/map.svg", FOLDERS[folder_of(ground)]));
        let stops = levels.iter().map(stop);
        html! { <section><img src={picture} alt="" loading="lazy" /><h2>{ t(names::ground(ground).0) }</h2>{ for stops }</section> }
    };
    group("garden-map", levels.chunk_by(|one, other| one.ground == other.ground).map(ground))
}
