//! A player's level, and the XP that leads to the next.

use platform::format::count;
use platform::i18n::{T, WordStrings, fill};
use shared::api::User;
use shared::level::Experience;
use ui::rows::span;
use yew::prelude::*;

pub fn bar(user: &User) -> Html {
    let (to_go, whole) = Experience { xp: user.xp, level: user.level }.to_next_level();
    let about = fill(T::ToNextLevel, &[&count(to_go), &count(user.level + 1)]);
    let filled = format!("width:{}%", whole.saturating_sub(to_go) * 100 / whole);
    html! {
        <div class="level">
            { span("best", fill(T::LevelShort, &[&count(user.level)])) }
            <span class="meter" role="img" aria-label={&about}><i style={filled} /></span>
            { span("meaning", about) }
        </div>
    }
}

/// The XP just gained or lost, and the level if it is a new one.
pub fn xp_change(xp: i32, new_level: Option<u32>) -> Vec<Html> {
    let signed = format!("{}{}", if xp < 0 { '−' } else { '+' }, count(xp.unsigned_abs()));
    let xp = (xp != 0)
        .then(|| span(if xp < 0 { "prize lost" } else { "prize" }, fill(T::XpChange, &[&signed])));
    let level = new_level.map(|it| span("prize new-level", fill(T::ReachedLevel, &[&count(it)])));
    [xp, level].into_iter().flatten().collect()
}
