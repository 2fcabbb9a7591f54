//! The markup that a game is drawn into. `static/assets/link/play.css` lays it out.

use yew::prelude::*;

use super::TITLE;
use crate::i18n::{T, t};
use crate::ui::stage;

pub fn screen() -> Html {
    let stats = [("pairs", T::PairsLeft), ("score", T::Score)];
    let marks = ["hinted first", "hinted second", "chosen", "cursor"];
    html! {
        <div class="link-game">
            <dl class="figures">
                { stage::stat("time", T::Time) }
                <div class="stat moves"><dt /><dd /></div>
                { for stats.map(|(name, label)| stage::stat(name, label)) }
            </dl>
            { stage::pause_button() }
            <div class="fuse" />
            <div class="room">
                <div class="fit" />
                <div class="mat" role="group" aria-label={t(T::LinkBoard)}>
                    <canvas class="tiles" />
                    <div class="plane">
                        { for marks.map(|name| html! { <i class={format!("mark {name}")} /> }) }
                        <div class="pops" />
                        <div class="trail">{ for ["leg", "leg", "leg", "burst", "burst"].map(|class| html! { <i {class} /> }) }</div>
                        <div class="points" />
                    </div>
                </div>
                <div class="banners" />
            </div>
            <p class="about" />
            <div class="helps">{ for ["hint", "shuffle", "undo"].map(|id| stage::action_button(&TITLE, id)) }</div>
            { stage::lesson(&TITLE) }
        </div>
    }
}
