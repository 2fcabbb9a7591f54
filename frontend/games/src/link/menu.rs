//! The start screen: a tab for each mode, with its map of levels.

use engine::driver::DriverHandle;
use engine::records::{Records, TICKS, WINS};
use engine::request::Request;
use engine::saves;
use engine::widgets::mode_card::ModeCard;
use platform::format::{clock, count};
use platform::i18n::{LinkStrings, T, fill, t};
use platform::refresh::{refresh, use_refresh};
use platform::{assets, files, json};
use shared::games::link::{self, Config, Level, Mode, Rulebook};
use ui::{Button, group, icon, on, setting_row, text};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::assets::Assets;
use super::info::INFO;
use super::{file, levels, options, records};

const MODES: [(Mode, T); 4] = [
    (Mode::Levels, T::Levels),
    (Mode::Relaxed, T::Relaxed),
    (Mode::Custom, T::Custom),
    (Mode::Own, T::OwnLevels),
];

pub fn menu(driver: &'static DriverHandle, assets: &'static Assets) -> Html {
    let with_a_save = || MODES.into_iter().map(|it| it.0).find(|&it| saved_level(it).is_some());
    let open = assets.open_tab.get().or_else(with_a_save).unwrap_or_default();
    assets.open_tab.set(Some(open));
    let records = Records::load(INFO.name);
    let tabs = MODES.map(|(mode, label)| {
        let choose = on(move || {
            assets.open_tab.set(Some(mode));
            refresh();
        });
        Button { is_pressed: Some(mode == open), ..Button::new("option", "", label) }.on(choose)
    });
    let levels = levels::of(assets, open);
    // The first that has not been won, or else the last.
    let reached = levels.iter().position(|it| records::best(&records, open, it).is_none());
    let saved = saved_level(open);
    let next = levels.iter().find(|&it| Some(it) == saved.as_ref());
    let next = next.or(reached.map_or(levels.last(), |place| levels.get(place)));
    let card =
        next.map(|level| card(driver, open, level, saved.as_ref().unwrap_or(level), &records));
    let rest = match open {
        Mode::Custom => {
            group("card rows", options::GROUPS[0].settings.iter().map(|it| setting_row::row(it)))
        }
        Mode::Levels => map(driver, open, &levels, reached.unwrap_or(usize::MAX), next, &records),
        _ => map(driver, open, &levels, usize::MAX, next, &records),
    };
    let totals = (records.total(TICKS) > 0).then(|| {
        ui::facts(&[
            (T::Stars, count(records::stars(&records))),
            (T::Wins, count(records.total(WINS))),
            (T::PlayTime, clock(records.total(TICKS))),
        ])
    });
    let picker = (open == Mode::Own).then(|| html! { <Picker /> });
    html! { <><div class="link-modes">{ group("options tabs", tabs) }{ card }{ picker }{ totals }</div>{ rest }</> }
}

/// The level of a mode's saved game.
fn saved_level(mode: Mode) -> Option<Level> {
    let run = saves::slot(&INFO, mode.name()).read()?;
    json::to_rust(json::get(&run, "config")).map(|it: Config| it.level)
}

/// `named` is the saved level, if there is one, since that is what the main button opens.
fn card(
    driver: &'static DriverHandle,
    mode: Mode,
    level: &Level,
    named: &Level,
    records: &Records,
) -> Html {
    let blurb = match (mode, level.time_limit, level.max_steps) {
        (_, 0, 0) => fill(T::UnhurriedBlurb, &[&count(level.symbol_types)]),
        (_, seconds, moves) => {
            let limit = |text, it| (it > 0).then(|| fill(text, &[&count(it)]).to_string());
            let parts = [
                limit(T::KindCount, level.symbol_types),
                limit(T::Seconds, seconds),
                limit(T::MoveCount, moves),
            ];
            Vec::from_iter(parts.into_iter().flatten()).join(" · ").into()
        }
    };
    let (best, start) =
        (records::best(records, mode, named).map(|it| count(it.score)), levels::start(mode, level));
    let (label, mode) = (levels::name(mode, named), mode.name());
    ModeCard { driver, mode, label, blurb, best, start, is_main: true }.html()
}

/// Levels after the one at `reached` are locked. One that has a save continues it.
fn map(
    driver: &'static DriverHandle,
    mode: Mode,
    levels: &[Level],
    reached: usize,
    next: Option<&Level>,
    records: &Records,
) -> Html {
    let saved = saved_level(mode);
    let stop = |(place, level): (usize, &Level)| {
        let (stars, is_locked) =
            (records::best(records, mode, level).map_or(0, |it| it.stars), place > reached);
        let label = fill(
            if is_locked { T::LevelLocked } else { T::LevelStars },
            &[&levels::name(mode, level), &count(stars)],
        );
        let is_next = (next == Some(level)).then_some("true");
        let request = if saved.as_ref() == Some(level) {
            Request::Continue(mode.name())
        } else {
            levels::start(mode, level)
        };
        html! {
            <button class="button stop" disabled={is_locked} aria-label={label} aria-current={is_next} onclick={driver.on_click(request)}>
                { thumbnail(level) }<b>{ level.level }</b>
                if is_locked { { icon("lock") } } else { { ui::stars(stars) } }
            </button>
        }
    };
    group("map", levels.iter().enumerate().map(stop))
}

/// A level's shape: a dash for each tile, and a darker one for each stone.
fn thumbnail(level: &Level) -> Html {
    let Ok(board) = level.blank_board(Rulebook::LATEST) else { return Html::default() };
    let dashes = |is_meant: fn(link::Cell) -> bool| {
        let places = board.places().filter(|&place| is_meant(board[place]));
        places
            .map(|(row, col)| format!("M{} {}h.8", i32::from(col), i32::from(row)))
            .collect::<String>()
    };
    html! {
        <svg class="shape" viewBox={format!("0 -.5 {} {}", level.cols, level.rows)} aria-hidden="true">
            <path d={dashes(|it| matches!(it, link::Cell::Tile(_)))} />
            <path d={dashes(|it| it == link::Cell::Stone)} />
        </svg>
    }
}

/// Takes a `levels.json`. A bad one changes nothing.
#[component]
fn Picker() -> Html {
    use_refresh();
    let news = use_state(Html::default);
    let setter = news.setter();
    let onchange = Callback::from(move |event: Event| {
        let (input, setter): (HtmlInputElement, _) =
            (event.target_unchecked_into(), setter.clone());
        let Some(chosen) = input.files().and_then(|all| all.get(0)) else { return };
        // So that choosing the same file again, once it is mended, is a change too.
        input.set_value("");
        setter.set(text("blurb", t(T::CheckingLevels)));
        wasm_bindgen_futures::spawn_local(async move {
            setter.set(take(&chosen).await.unwrap_or_else(|why| text("failure", why)));
            refresh();
        });
    });
    html! {
        <section class="card padded own-levels">
            { text("blurb", t(T::OwnLevelsBlurb)) }
            <div class="actions">
                <label>
                    <input class="unseen" type="file" accept=".json,.txt,application/json" {onchange} />
                    <span class="button">{ icon("upload") }{ t(T::ChooseLevels) }</span>
                </label>
                <a class="button" href={assets::url("link/levels.json")} download="levels.json">{ icon("download") }{ t(T::Example) }</a>
            </div>
            <div role="alert">{ (*news).clone() }</div>
        </section>
    }
}

async fn take(chosen: &web_sys::File) -> Result<Html, AttrValue> {
    if chosen.size() > f64::from(file::MAX_KILOBYTES * 1000) {
        return Err(fill(T::LevelsTooLarge, &[&count(file::MAX_KILOBYTES)]));
    }
    let file::Reading { levels, ignored } =
        file::read(&files::text(chosen).await.ok_or(t(T::CannotReadFile))?).await?;
    levels::keep_own(&levels);
    let ignored = (!ignored.is_empty())
        .then(|| text("notice", fill(T::FieldsIgnored, &[&ignored.join(", ")])));
    Ok(
        html! { <>{ text("success", fill(T::LevelsLoaded, &[&count(levels.len() as u32)])) }{ ignored }</> },
    )
}
