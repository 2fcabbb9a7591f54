//! The markup that a game is drawn into. `static/assets/blocks/play.css` lays it out.

use yew::prelude::*;

use super::{TITLE, options};
use crate::i18n::{T, t};
use crate::ui::stage;

pub fn screen() -> Html {
    let stats = [
        ("score", T::Score),
        ("time", T::Time),
        ("level", T::Level),
        ("lines", T::Lines),
        ("left", T::LinesLeft),
        ("pace", T::Pace),
    ];
    html! {
        <div class="blocks" data-hand={options::BUTTONS.text()}>
            <div class="fit" />
            <div class="table">
                <dl class="hud">{ for stats.map(|(name, label)| stage::stat(name, label)) }</dl>
                { stage::pause_button() }
                <div class="well">
                    <div class="layers" role="group" aria-label={t(T::BlocksField)}>
                        { canvas("board") }
                        { stage::lesson(&TITLE) }
                        { for ["ghost", "piece", "particles"].map(canvas) }
                    </div>
                    <div class="gauge" />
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
    let buttons = actions.iter().map(|action| stage::action_button(&TITLE, action));
    html! { <div class={format!("buttons {class}")}>{ for buttons }</div> }
}
