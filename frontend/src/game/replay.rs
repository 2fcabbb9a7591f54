//! Watching a run that the server keeps: `?replay=` and its number.

use api::{Api, ApiResult, Failure, use_api};
use engine::driver::{DriverHandle, Phase, ReplayView};
use engine::request::Request;
use platform::i18n::{T, t};
use platform::refresh::use_refresh;
use platform::route::Route;
use platform::url::encode;
use platform::{json, nav};
use shared::api::{RunResult, WORDS};
use ui::{Button, copy, group, on, text};
use wasm_bindgen::JsValue;
use yew::prelude::*;

use crate::boards::{board_address, figure, mode_name, replay_address};
use crate::transport::Transport;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub driver: &'static DriverHandle,
    pub number: String,
}

/// Whose it is, and what it came to.
type Credits = (String, RunResult);

async fn open(api: &Api, driver: &DriverHandle, number: &str) -> ApiResult<Credits> {
    let reply = api.send("GET", &format!("runs/{}", encode(number)), JsValue::NULL).await?;
    let result: RunResult = api::decode(json::get(&reply, "result"))?;
    let has_words = result.mode.starts_with(WORDS);
    if result.game != driver.info.name || has_words != driver.info.has_words {
        nav::replace(
            &(replay_address(&result.game, result.run) + if has_words { "&words" } else { "" }),
        );
    } else {
        driver.send(Request::Watch(json::get(&reply, "run")));
        if driver.phase() != Phase::Replay {
            return Err(Failure::Local(T::BadReply));
        }
    }
    Ok((json::get(&reply, "nickname").as_string().unwrap_or_default(), result))
}

#[component]
pub fn Player(&Props { driver, ref number }: &Props) -> Html {
    use_refresh();
    let (api, credits, tries) = (use_api(), use_state(|| None), use_state(|| 0));
    let setter = credits.setter();
    use_effect_with((number.clone(), *tries), move |(number, _)| {
        let number = number.clone();
        wasm_bindgen_futures::spawn_local(async move {
            setter.set(Some(open(api, driver, &number).await))
        });
    });
    let content = match &*credits {
        Some(Ok(credits)) if driver.phase() == Phase::Replay => {
            return controls(driver, credits);
        }
        Some(Err(failure)) => {
            let again =
                Button::new("", "restart", T::TryAgain).on(on(move || tries.set(*tries + 1)));
            group("status", [text("failure", failure.text()), again])
        }
        _ => ui::status::waiting(),
    };
    let back = Button::new("round", "back", T::Back).back().away(driver.info.name);
    group("menu", [group("page", [ui::bar(back, T::Replay, Html::default()), content])])
}

fn controls(driver: &'static DriverHandle, (nickname, result): &Credits) -> Html {
    let (info, ReplayView { is_playing, seconds, speed_in_halves }) =
        (driver.info, driver.view().replay);
    let transport = Transport {
        is_playing,
        seconds,
        speed_in_halves,
        toggle: driver.on_click(Request::SetReplayPlaying(!is_playing)),
        seek: Callback::from(|second| driver.send(Request::SeekToSecond(second))),
        change_speed: driver.on_click(Request::ChangeReplaySpeed),
    };
    let back = if result.ranked {
        board_address(info.name, &result.mode)
    } else {
        Route::Profile.as_ref().into()
    };
    let about = format!(
        "{} · {}",
        mode_name(info, &result.mode),
        figure(info, &result.mode, result.score, result.ticks)
    );
    transport.html(vec![
        Button::new("round", "back", T::Back).back().to(back),
        group("names", [text("name", nickname.clone().into()), text("blurb", about.into())]),
        group("share", result.ranked.then(|| html! { <Share /> })),
    ])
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
