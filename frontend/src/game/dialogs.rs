//! What covers the stage while a game is not being played.

use engine::driver::{DriverHandle, Phase, View};
use engine::input::bindings::BACK;
use engine::request::{NewGame, Request, Sheet};
use engine::scene::{Note, ResultCard};
use engine::widgets::settings_form::SettingsForm;
use platform::i18n::{T, fill, t};
use platform::{dom, settings};
use ui::Button;
use yew::prelude::*;

use super::context::GameContext;
use super::tools::{tools, unsaved_notice};
use super::{friend, help, online};

/// The one dialog that belongs on screen, if any does.
pub fn current(context: &GameContext, view: &View) -> Option<Html> {
    let driver = context.driver;
    Some(match (&view.sheet, view.phase) {
        (Some(Sheet::Help), _) => sheet(driver, T::Help, help::help(driver)),
        (Some(Sheet::Settings), _) => {
            let form =
                html! { <SettingsForm devices={driver.devices} games={vec![driver.info]} /> };
            sheet(driver, T::Settings, form)
        }
        (Some(Sheet::ConfirmRestart), _) => {
            confirm_restart(driver, view.is_daily && !view.is_practice)
        }
        (Some(Sheet::ConfirmNewGame(game)), _) => confirm_new_game(driver, game),
        (None, Phase::Loading) => loading(view.progress),
        (None, Phase::Paused) => paused(driver, view),
        (None, Phase::Over) => result(context, view.result.as_ref()?, view),
        (None, Phase::Menu | Phase::Playing | Phase::Replay) => return None,
    })
}

fn card(heading: T, content: Vec<Html>) -> Html {
    card_of("small", heading, content)
}

fn card_of(class: &'static str, heading: T, mut content: Vec<Html>) -> Html {
    content.insert(0, ui::bar(Html::default(), heading, Html::default()));
    ui::dialog(class, heading, content)
}

fn sheet(driver: &'static DriverHandle, heading: T, content: Html) -> Html {
    let close =
        Button::new("round", "close", T::Close).back().on(driver.on_click(Request::Show(None)));
    ui::dialog("sheet", heading, vec![ui::bar(Html::default(), heading, close), content])
}

fn loading(percent: u32) -> Html {
    card(T::Loading, vec![ui::text("figure", format!("{percent}%").into())])
}

/// What sets a run apart from an ordinary one.
fn kind(view: &View) -> Option<T> {
    match (view.is_daily, view.is_practice) {
        (true, true) => Some(T::DailyPractice),
        (true, false) => Some(T::DailyChallenge),
        (false, true) => Some(T::PracticeGame),
        (false, false) => None,
    }
}

fn paused(driver: &'static DriverHandle, view: &View) -> Html {
    let leave = if settings::AUTO_SAVE.is_on() { T::SaveAndLeave } else { T::Leave };
    let resumes_anywhere = driver.info.actions.iter().any(|it| it.id == BACK);
    let hint = resumes_anywhere.then(|| ui::text("blurb", t(T::TapToResume)));
    let dialog = card(
        T::Paused,
        vec![
            kind(view).map(|it| ui::text("best", t(it))).unwrap_or_default(),
            ui::group("game-notes", view.pause_notes.iter().map(|it| ui::text("", it.clone()))),
            hint.unwrap_or_default(),
            unsaved_notice().map(|notice| ui::text("notice", notice)).unwrap_or_default(),
            Button::new("primary", "play", T::Resume)
                .first()
                .back()
                .on(driver.on_click(Request::Resume)),
            Button::new("", "restart", T::Restart).on(driver.on_click(Request::Restart)),
            Button::new("", "back", leave).on(driver.on_click(Request::Leave)),
            tools(driver),
        ],
    );
    let onclick = resumes_anywhere.then(|| {
        Callback::from(|event: MouseEvent| {
            if dom::closest(&event, "button").is_none() {
                driver.send(Request::Resume);
            }
        })
    });
    html! { <div {onclick}>{ dialog }</div> }
}

fn confirm_restart(driver: &'static DriverHandle, is_daily: bool) -> Html {
    // Over a victory there is no pause to end, only this question.
    let keep_playing = ui::on(|| {
        driver.send(Request::Show(None));
        driver.send(Request::Resume);
    });
    card(
        T::RestartQuestion,
        vec![
            ui::text("blurb", t(if is_daily { T::RestartDailyWarning } else { T::RestartWarning })),
            Button::new("primary", "play", T::KeepPlaying).first().back().on(keep_playing),
            Button::new("", "restart", T::Restart).on(driver.on_click(Request::RestartNow)),
        ],
    )
}

fn confirm_new_game(driver: &'static DriverHandle, game: &NewGame) -> Html {
    let go_on = driver.on_click(Request::Continue(game.mode));
    card(
        T::NewGameQuestion,
        vec![
            ui::text("blurb", t(T::NewGameWarning)),
            Button::new("primary", "play", T::ContinueSaved).first().on(go_on),
            Button::new("", "restart", T::ReplaceSave)
                .on(driver.on_click(Request::StartNow(game.clone()))),
            Button::new("", "back", T::Cancel).back().on(driver.on_click(Request::Show(None))),
        ],
    )
}

fn result(context: &GameContext, outcome: &ResultCard, view: &View) -> Html {
    let driver = context.driver;
    let (label, figure) = outcome.result.clone();
    let label = kind(view).filter(|_| view.is_daily).unwrap_or(label);
    let trophy = outcome.is_best.then(|| ui::group("logo trophy", [ui::icon("trophy")]));
    let comparison = friend::theirs(driver).map(|it| friend::comparison(&outcome.result, &it));
    let is_reply = comparison.is_some();
    let best = match &outcome.best {
        _ if is_reply => comparison.unwrap_or_default(),
        _ if view.is_practice => ui::text("blurb", t(T::PracticeSetsNoBest)),
        Some(_) if outcome.is_best => ui::text("best new", t(T::NewBest)),
        Some(best) => ui::text("best", fill(T::BestIs, &[best])),
        None => ui::text("blurb", t(T::NoBestYet)),
    };
    // The seed of a daily challenge would let a friend rehearse it.
    let mut challenge = (!view.is_daily)
        .then(|| friend::challenge_button(driver, outcome.result.clone(), is_reply));
    let (onward, again) = match outcome.onward.clone().filter(|_| !is_reply) {
        Some((label, go)) => (
            Button::new("primary", "play", label).first().on(driver.on_click(go)),
            Button::new("", "restart", T::PlayAgain),
        ),
        None => (
            challenge.take_if(|_| is_reply).unwrap_or_default(),
            Button::new("primary", "restart", T::PlayAgain).first(),
        ),
    };
    let menu = Button::new("to-menu", "back", T::Menu).back().on(driver.on_click(Request::Leave));
    let go_on = [onward, again.on(driver.on_click(Request::Restart))];
    // The words need room, so there these two may share a row.
    let (class, go_on) = match driver.info.has_words {
        true => ("small with-words", ui::group("go-on", go_on)),
        false => ("small", Html::from_iter(go_on)),
    };
    card_of(
        class,
        outcome.headline,
        vec![
            outcome.stars.map(ui::stars).unwrap_or_default(),
            ui::group(
                "result",
                [ui::text("blurb", t(label)), ui::text("figure", figure.into()), best],
            ),
            trophy.unwrap_or_default(),
            ui::group("game-notes", outcome.notes.iter().map(note)),
            ui::facts(&outcome.facts),
            outcome.extra.clone(),
            online::delivery(&context.app.scores.outbox),
            go_on,
            ui::group("actions way-out", [menu].into_iter().chain(challenge)),
        ],
    )
}

fn note((kind, text): &(Note, AttrValue)) -> Html {
    let (icon, label) = match kind {
        Note::GoalMet => ("check", Some(T::GoalMet)),
        Note::GoalMissed => ("close", Some(T::GoalMissed)),
        Note::Tip => ("hint", None),
        Note::Reward => ("item", None),
    };
    html! { <p class={format!("is-{icon}")}>{ ui::icon(icon) }<span class="unseen">{ label.map(t) }</span>{ text }</p> }
}

/// A result in one line, for a screen reader.
pub fn summary(outcome: &ResultCard) -> String {
    let best = if outcome.is_best { t(T::NewBest) } else { AttrValue::default() };
    format!("{} · {} {} {best}", t(outcome.headline), t(outcome.result.0), outcome.result.1)
}
