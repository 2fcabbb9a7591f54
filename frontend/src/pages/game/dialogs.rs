//! What covers the stage while a game is not being played.

use yew::prelude::*;

use super::{help, online, tools, unsaved_notice};
use crate::engine::driver::{self, Driver, Phase, Sheet, View};
use crate::engine::input::bindings::BACK;
use crate::engine::scene::Outcome;
use crate::engine::title::Title;
use crate::engine::{dom, options};
use crate::i18n::{T, fill, t};
use crate::ui::settings::SettingsForm;
use crate::ui::{self, Button, Click};

/// The one dialog that belongs on screen, if any does.
pub fn current(title: &'static Title, view: &View) -> Option<Html> {
    Some(match (view.sheet, view.phase) {
        (Some(Sheet::Help), _) => sheet(T::Help, help::help(title)),
        (Some(Sheet::Settings), _) => {
            sheet(T::Settings, html! { <SettingsForm titles={vec![title]} /> })
        }
        (Some(Sheet::ConfirmRestart), _) => confirm_restart(view.is_daily),
        (None, Phase::Loading) => loading(view.progress),
        (None, Phase::Paused) => paused(title, view.is_daily),
        (None, Phase::Over) => result(view.outcome.as_ref()?, view.is_daily),
        (None, Phase::Menu | Phase::Playing | Phase::Replay) => return None,
    })
}

fn drive(action: fn(&mut Driver)) -> Click {
    ui::on(move || driver::with(action))
}

fn card(heading: T, mut content: Vec<Html>) -> Html {
    content.insert(0, ui::bar(Html::default(), heading, Html::default()));
    ui::dialog("small", heading, content)
}

fn sheet(heading: T, content: Html) -> Html {
    let close =
        Button::new("round", "close", T::Close).back().on(drive(|driver| driver.show(None)));
    ui::dialog("sheet", heading, vec![ui::bar(Html::default(), heading, close), content])
}

fn loading(percent: u32) -> Html {
    card(T::Loading, vec![ui::text("figure", format!("{percent}%").into())])
}

fn paused(title: &Title, is_daily: bool) -> Html {
    let leave = if options::AUTO_SAVE.is_on() { T::SaveAndLeave } else { T::Leave };
    let resumes_anywhere = title.actions.iter().any(|it| it.id == BACK);
    let hint = resumes_anywhere.then(|| ui::text("blurb", t(T::TapToResume)));
    let dialog = card(
        T::Paused,
        vec![
            if is_daily { ui::text("best", t(T::DailyChallenge)) } else { Html::default() },
            hint.unwrap_or_default(),
            unsaved_notice().map(|notice| ui::text("notice", notice)).unwrap_or_default(),
            Button::new("primary", "play", T::Resume).first().back().on(drive(Driver::resume)),
            Button::new("", "restart", T::Restart).on(drive(Driver::restart)),
            Button::new("", "back", leave).on(drive(Driver::leave)),
            tools(),
        ],
    );
    let onclick = resumes_anywhere.then(|| {
        Callback::from(|event: MouseEvent| {
            if dom::closest(&event, "button").is_none() {
                driver::with(Driver::resume);
            }
        })
    });
    html! { <div {onclick}>{ dialog }</div> }
}

fn confirm_restart(is_daily: bool) -> Html {
    card(
        T::RestartQuestion,
        vec![
            ui::text("blurb", t(if is_daily { T::RestartDailyWarning } else { T::RestartWarning })),
            Button::new("primary", "play", T::KeepPlaying).first().back().on(drive(Driver::resume)),
            Button::new("", "restart", T::Restart).on(drive(Driver::restart_now)),
        ],
    )
}

fn result(outcome: &Outcome, is_daily: bool) -> Html {
    let (label, figure) = outcome.result.clone();
    let label = if is_daily { T::DailyChallenge } else { label };
    let trophy = outcome.is_best.then(|| ui::group("logo trophy", [ui::icon("trophy")]));
    let best = match &outcome.best {
        Some(_) if outcome.is_best => ui::text("best new", t(T::NewBest)),
        Some(best) => ui::text("best", fill(T::BestIs, &[best])),
        None => ui::text("blurb", t(T::NoBestYet)),
    };
    let (onward, again) = match outcome.onward.clone() {
        Some((label, go)) => (
            Button::new("primary", "play", label).first().on(go),
            Button::new("", "restart", T::PlayAgain),
        ),
        None => (Html::default(), Button::new("primary", "restart", T::PlayAgain).first()),
    };
    card(
        outcome.headline,
        vec![
            outcome.stars.map(ui::stars).unwrap_or_default(),
            ui::group(
                "result",
                [ui::text("blurb", t(label)), ui::text("figure", figure.into()), best],
            ),
            trophy.unwrap_or_default(),
            ui::facts(&outcome.facts),
            online::fate(),
            onward,
            again.on(drive(Driver::restart)),
            Button::new("", "back", T::Menu).back().on(drive(Driver::leave)),
        ],
    )
}

/// A result in one line, for a screen reader.
pub fn summary(outcome: &Outcome) -> String {
    let best = if outcome.is_best { t(T::NewBest) } else { AttrValue::default() };
    format!("{} · {} {} {best}", t(outcome.headline), t(outcome.result.0), outcome.result.1)
}
