//! The markup that a game is drawn into. `static/assets/link/play.css` lays it out.

use engine::widgets::stage::{self, ScreenParts};
use platform::i18n::{LinkStrings, T, t};
use yew::prelude::*;

use super::info::INFO;

pub fn screen(parts: &ScreenParts) -> Html {
    let stats = [("pairs", T::Pairs), ("score", T::Score)];
    html! {
        <div class="link-game">
            <dl class="figures">
                { stage::stat("time", T::Time) }
                <div class="stat moves"><dt /><dd /></div>
                { for stats.map(|(name, label)| stage::stat(name, label)) }
            </dl>
            { parts.pause.clone() }
            <div class="fuse" />
            <div class="room">
                <div class="fit" />
                <div class="mat" role="group" aria-label={t(T::LinkBoard)}>
                    <canvas class="tiles" />
                </div>
                <div class="banners" />
            </div>
            <p class="about" />
            <div class="helps">
                { for ["hint", "shuffle", "undo"].map(|id| stage::action_button(&INFO, id)) }
                <button class="button" data-action="item" tabindex="-1">{ ui::icon("item") }<span /></button>
            </div>
            { parts.lesson.clone() }
        </div>
    }
}
