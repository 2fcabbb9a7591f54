//! Moles in the browser. It is the example of `docs/developers/adding-a-game.md`, and is not in the manifest.

use engine::audio;
use engine::canvas::Layer;
use engine::driver::DriverHandle;
use engine::game_info::{GameInfo, Scoring};
use engine::game_module::GameModule;
use engine::hud::Readout;
use engine::input::Input;
use engine::input::bindings::{Action, PAUSE};
use engine::records::{Records, TICKS, Totals};
use engine::request::Request;
use engine::scene::{CommandSink, ResultCard, Scene, SceneContext};
use engine::widgets::mode_card::ModeCard;
use engine::widgets::stage::{self, ScreenParts};
use platform::format::{clock, count};
use platform::i18n::{T, t};
use shared::api::DAILY;
use shared::games::moles::{Config, Moles};
use shared::run::{Game, Session};
use wasm_bindgen::JsValue;
use yew::prelude::*;

const HOLES: [&str; 3] = ["left", "up", "right"];
const MODE: &str = "sprint";
const BEST: &str = "best";

pub static INFO: GameInfo = GameInfo {
    name: Moles::NAME,
    rules: Moles::RULES,
    label: T::Moles,
    blurb: T::MolesBlurb,
    modes: &[MODE, DAILY],
    has_words: false,
    actions: &[
        Action { id: HOLES[0], label: T::MoveLeft, controls: "ArrowLeft Pad14" },
        Action { id: HOLES[1], label: T::MoveUp, controls: "ArrowUp Pad12" },
        Action { id: HOLES[2], label: T::MoveRight, controls: "ArrowRight Pad15" },
        Action { id: PAUSE, label: T::Pause, controls: "Escape Pad9" },
    ],
    lessons: &[],
    guide: &[T::MolesBlurb],
    settings: &[],
    best,
    scoring: Scoring {
        boards: || vec![(MODE.into(), t(T::Sprint))],
        timed: None,
        tally: (T::Score, |stats| stats.tally),
        adopt: |records, stats| stats.bests.iter().for_each(|it| records.raise(BEST, it.score)),
    },
};

fn best() -> Option<String> {
    Records::load(INFO.name).get(BEST).map(count)
}

impl GameModule for MolesScene {
    const INFO: &GameInfo = &INFO;

    async fn load() -> Result<(), JsValue> {
        Ok(())
    }

    fn menu(driver: &'static DriverHandle, _: &()) -> Html {
        let start = Request::start(MODE, &Config {});
        let (label, blurb, best) = (t(T::Sprint), t(T::MolesBlurb), best());
        ModeCard { driver, mode: MODE, label, blurb, best, start, is_main: true }.html()
    }

    /// The engine watches `.fit`, and calls `configure` when its size changes.
    fn screen(parts: &ScreenParts, _: &()) -> Html {
        html! {
            <div class="moles">
                <dl class="figures">{ stage::stat("score", T::Score) }{ stage::stat("time", T::Time) }</dl>
                { parts.pause.clone() }
                <div class="holes"><div class="fit" /><canvas role="img" aria-label={t(T::Moles)} /></div>
                { ui::group("mallets", HOLES.map(|it| stage::action_button(&INFO, it))) }
            </div>
        }
    }
}

pub struct MolesScene {
    field: Layer,
    score: Readout,
    time: Readout,
    drawn: Option<u32>,
}

impl Scene for MolesScene {
    type Game = Moles;
    type Assets = ();

    fn new(SceneContext { stage, .. }: &SceneContext<()>, _: &Moles) -> Self {
        let score = Readout::find(stage, ".score dd", count);
        let time = Readout::find(stage, ".time dd", clock);
        Self { field: Layer::find(stage, "canvas"), score, time, drawn: None }
    }

    fn mode(_: &Config) -> &'static str {
        MODE
    }

    fn configure(&mut self) {
        self.field.resize_to_box();
        self.drawn = None;
    }

    fn input(&mut self, sink: &mut impl CommandSink<Moles>, input: Input, _now: f64) {
        if let Input::Press(action) = input {
            sink.command(HOLES.iter().take_while(|&&it| it != action).count() as u32);
        }
    }

    fn react(&mut self, _: &Moles, is_hit: bool, _now: f64) {
        audio::play(if is_hit { "moles.hit" } else { "shell.click" });
    }

    fn draw(&mut self, game: &Moles, _now: f64) {
        self.score.show(game.score());
        self.time.show(game.ticks_left());
        if self.drawn.replace(game.hole) != Some(game.hole) {
            let side = f64::from(self.field.canvas.width()) / 3.0;
            let corner = [f64::from(game.hole) * side, 0.0];
            self.field.clear();
            self.field.fill_rounded(corner, [side, side], side / 2.0, "#a9713f");
        }
    }

    fn totals(game: &Moles) -> Totals {
        Totals(vec![(TICKS, game.elapsed)])
    }

    fn record(records: &Records, session: &Session<Moles>) {
        if session.game().score() > records.total(BEST) {
            records.set(BEST, &session.game().score());
            records.set("run", &session.run().id);
        }
    }

    fn result_card(&self, session: &Session<Moles>) -> ResultCard {
        ResultCard {
            headline: T::TimeUp,
            result: (T::Score, count(session.game().score())),
            best: best(),
            is_best: Records::load(INFO.name).get("run") == Some(session.run().id.clone()),
            facts: Vec::new(),
            stars: None,
            notes: Vec::new(),
            extra: Default::default(),
            onward: None,
        }
    }

    fn is_worth_keeping(_: &Moles) -> bool {
        false
    }
}
