//! Watching a run that the server keeps: `?replay=` and its number.

use shared::api::RunResult;
use shared::run::TICKS_PER_SECOND;
use wasm_bindgen::JsValue;
use yew::prelude::*;

use crate::client::{self, Failure, Outcome};
use crate::engine::driver::{self, Driver, Phase};
use crate::engine::json;
use crate::engine::refresh::use_refresh;
use crate::engine::title::Title;
use crate::format::clock;
use crate::i18n::{T, t};
use crate::nav;
use crate::ui::scores::{board_address, figure, mode_name, replay_address};
use crate::ui::search::on_value;
use crate::ui::{self, Button, copy, group, on, text};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub title: &'static Title,
    pub number: String,
}

/// Whose it is, and what it came to.
type Credits = (String, RunResult);

async fn open(title: &Title, number: &str) -> Outcome<Credits> {
    let reply =
        client::send("GET", &format!("runs/{}", client::encode(number)), JsValue::NULL).await?;
    let result: RunResult = client::decode(json::get(&reply, "result"))?;
    if result.game != title.name {
        nav::replace(&replay_address(&result.game, result.run));
    } else if driver::with(|driver| driver.watch(json::get(&reply, "run"))) != Some(true) {
        return Err(Failure::Local(T::BadReply));
    }
    Ok((json::get(&reply, "nickname").as_string().unwrap_or_default(), result))
}

#[component]
pub fn Player(&Props { title, ref number }: &Props) -> Html {
    use_refresh();
    let (credits, tries) = (use_state(|| None), use_state(|| 0));
    let setter = credits.setter();
    use_effect_with((number.clone(), *tries), move |(number, _)| {
        let number = number.clone();
        wasm_bindgen_futures::spawn_local(
            async move { setter.set(Some(open(title, &number).await)) },
        );
    });
    let content = match &*credits {
        Some(Ok(credits)) if driver::view().phase == Phase::Replay => {
            return controls(title, credits);
        }
        Some(Err(failure)) => {
            let again =
                Button::new("", "restart", T::TryAgain).on(on(move || tries.set(*tries + 1)));
            group("status", [text("failure", failure.text()), again])
        }
        _ => ui::status::waiting(),
    };
    let back = Button::new("round", "back", T::Back).back().away(title.name);
    group("menu", [group("page", [ui::bar(back, T::Replay, Html::default()), content])])
}

fn controls(title: &Title, (nickname, result): &Credits) -> Html {
    let playback = driver::view().playback;
    let (is_playing, [second, last]) = (playback.is_playing, playback.seconds);
    let (icon, label) = if is_playing { ("pause", T::Pause) } else { ("play", T::Resume) };
    let toggle = on(move || driver::with(|driver| driver.set_playing(!is_playing)));
    let oninput = on_value(|value: String| {
        _ = driver::with(|driver| driver.seek(value.parse().unwrap_or_default()))
    });
    let speed = match playback.speed_in_halves() {
        1 => "½×".into(),
        halves => format!("{}×", halves / 2),
    };
    let [now, length] = [second, last].map(|it| clock(it * TICKS_PER_SECOND));
    let back =
        if result.ranked { board_address(title.name, &result.mode) } else { "profile".into() };
    let about = format!(
        "{} · {}",
        mode_name(title, &result.mode),
        figure(title, &result.mode, result.score, result.ticks)
    );
    html! {
        <div class="player" role="group" aria-label={t(T::Replay)}>
            { Button::new("round", "back", T::Back).back().to(&back) }
            { group("names", [text("name", nickname.clone().into()), text("blurb", about.into())]) }
            { group("share", result.ranked.then(|| html! { <Share /> })) }
            { Button::new("round toggle", icon, label).first().on(toggle) }
            <input type="range" max={last.to_string()} step="1" value={second.to_string()} style={format!("--filled:{}%", second * 100 / last.max(1))} aria-label={t(T::Position)} aria-valuetext={now.clone()} {oninput} />
            <p class="time">{ format!("{now} / {length}") }</p>
            <button class="button speed" title={t(T::Speed)} onclick={on(|| driver::with(Driver::change_speed))}>{ speed }</button>
        </div>
    }
}

/// Lighter than [`copy::button`], which would bring the forms into every game's download.
#[component]
fn Share() -> Html {
    let news = use_state(|| None);
    let setter = news.setter();
    let share = on(move || {
        let address = nav::link();
        setter.set(Some(if copy::copy(&address) { T::Copied } else { T::CannotCopy }));
    });
    html! { <>{ Button::new("round", "copy", T::CopyLink).on(share) }<div role="status">{ news.map(|it| text("", t(it))) }</div></> }
}
