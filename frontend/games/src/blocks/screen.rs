//! The markup that a game is drawn into. `static/assets/blocks/play.css` lays it out.

use engine::widgets::stage::{self, ScreenParts};
use platform::i18n::{BlocksStrings, T, t};
use yew::prelude::*;

use super::info::INFO;
use super::options;

pub fn screen(parts: &ScreenParts) -> Html {
    let stats = [
        ("score", T::Score),
        ("time", T::Time),
        ("level", T::Level),
        ("lines", T::Lines),
        ("left", T::LinesLeft),
        ("attack", T::Attack),
        ("pace", T::Pace),
    ];
    html! {
        <div class="blocks" data-hand={options::BUTTONS.text()}>
            <div class="fit" />
            <div class="table">
                <dl class="hud">{ for stats.map(|(name, label)| stage::stat(name, label)) }</dl>
                { parts.pause.clone() }
                <div class="well">
                    <div class="layers" role="group" aria-label={t(T::BlocksField)}>
                        { canvas("board") }
                    </div>
                    // Under the piece, but outside the layers, which would clip it to the well.
                    { parts.lesson.clone() }
                    <div class="sprites">{ for ["ghost", "piece", "particles"].map(canvas) }</div>
                    <div class="gauge" />
                    <div class="incoming"><i /></div>
                    <div class="pops" />
                </div>
                { panel("hold", T::Hold) }
                { panel("next", T::Next) }
            </div>
            { buttons("steer", &["left", "right", "softDrop"]) }
            { buttons("act", &["hold", "halfTurn", "hardDrop", "rotateBack", "rotate"]) }
        </div>
    }
}

fn canvas(class: &'static str) -> Html {
    html! { <canvas {class} /> }
}

fn panel(name: &'static str, label: T) -> Html {
    let action = (name == "hold").then_some(name);
    html! {
        <div class={format!("panel {name}")} data-action={action}>
            <span>{ t(label) }</span>
            { canvas("pieces") }
        </div>
    }
}

fn buttons(class: &str, actions: &[&'static str]) -> Html {
    let buttons = actions.iter().map(|action| stage::action_button(&INFO, action));
    html! { <div class={format!("buttons {class}")}>{ for buttons }</div> }
}
