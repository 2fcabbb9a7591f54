//! A game's scene, wearing the layer.

use engine::audio;
use engine::canvas::Layer;
use engine::driver::DriverHandle;
use engine::game_info::GameInfo;
use engine::game_module::GameModule;
use engine::hud::Pops;
use engine::input::Input;
use engine::miniature::Miniature;
use engine::records::{Records, Totals};
use engine::scene::{CommandSink, ConfigOf, ResultCard, Scene, SceneContext};
use engine::widgets::stage::ScreenParts;
use gloo::events::EventListener;
use platform::refresh::refresh;
use shared::api::{self, WORDS};
use shared::quiz::{Command, Event, OpenQuestion, WithWords, WordGame};
use shared::run::{Game, Session};
use shared::words::Asked;
use wasm_bindgen::JsValue;
use yew::prelude::*;

use crate::host::Host;
use crate::learner::Learner;
use crate::panel::{self, ASK, Gesture, Panel, Status};
use crate::{keys, menu};

/// A question that breaks into play takes no answer for this long, or a tap meant for the game would be one.
const SETTLING_MS: f64 = 400.0;

type WordsOf<H> = WithWords<<H as Host>::Rules>;

pub struct Assets<A> {
    own: A,
    panel: Panel,
}

pub struct WordScene<H: Host> {
    host: H,
    panel: &'static Panel,
    learner: Learner,
    prizes: Pops,
    cursor: Option<u8>,
    /// When a question last closed, and from when the open one takes an answer.
    closed_at: f64,
    settles_at: f64,
    /// The question that has been spoken, as the number of answers and whether it had its verdict.
    spoken: Option<(u32, bool)>,
    /// Whether the game stood still at the last input.
    was_held: bool,
    _keys: EventListener,
}

/// Gives the host's commands to the layer.
struct OwnCommands<'a, S, H>(&'a mut S, std::marker::PhantomData<H>);

impl<H: Host, S: CommandSink<WordsOf<H>>> CommandSink<H::Game> for OwnCommands<'_, S, H> {
    fn game(&self) -> &H::Game {
        self.0.game().game()
    }

    fn command(&mut self, command: <H::Game as Game>::Command) -> bool {
        self.0.command(Command::Play(command))
    }
}

impl<H: Host> WordScene<H> {
    fn gesture_of(action: &str) -> Option<Gesture> {
        let pad = H::PAD;
        let other = [(pad.pick, Gesture::Confirm), (pad.unpick, Gesture::Unpick)];
        let step = pad.moves.iter().position(|&it| it == action).map(Gesture::Move);
        step.or(other.into_iter().find(|it| it.0 == action).map(|it| it.1))
    }

    /// The command that a gesture comes to, if any. The cursor starts nowhere, so that a stray press picks nothing.
    fn command(
        &mut self,
        question: &OpenQuestion,
        gesture: Gesture,
    ) -> Option<<WordsOf<H> as Game>::Command> {
        let (options, has_letters) = (
            question.options(),
            matches!(question.asked.question.input, api::Input::Arrange { .. }),
        );
        let count = options.len() as u8;
        match gesture {
            Gesture::Pick(option) => Some(Command::Pick(option)),
            Gesture::Unpick => Some(Command::Unpick),
            Gesture::Confirm => self.cursor.map(Command::Pick),
            Gesture::Letter(letter) => {
                let is_it = |&tile: &u8| {
                    options[usize::from(tile)]
                        .to_lowercase()
                        .starts_with(letter.to_ascii_lowercase())
                };
                (0..count)
                    .filter(|it| has_letters && !question.picks.contains(it))
                    .find(is_it)
                    .map(Command::Pick)
            }
            Gesture::Move(way) => {
                let steps =
                    if has_letters { [count - 1, 1, count - 1, 1] } else { [count - 1, 1, 2, 2] };
                self.cursor = Some(self.cursor.map_or(0, |it| (it + steps[way]) % count));
                None
            }
        }
    }

    /// Says a word as it is asked, unless that would give it away, and again with its verdict.
    fn speak(&mut self, game: &WordsOf<H>) {
        let Some(question) = game.question() else { return };
        let moment = Some((game.answers().count(), question.verdict.is_some()));
        if std::mem::replace(&mut self.spoken, moment) == moment {
            return;
        }
        let (prompt, panel) = (&question.asked.question.prompt, self.panel);
        let is_said_first = prompt.meaning_zh.is_none() && prompt.meaning_en.is_none();
        if question.verdict.map_or(is_said_first, |it| !it.is_right || !is_said_first) {
            panel::speech(question).say_or(|| {
                panel.is_silent.set(true);
                refresh();
            });
        }
        let coming = game.coming().iter().take(Asked::AHEAD - 1);
        Learner::fetch_ahead(&game.answers().deck, [&question.word].into_iter().chain(coming));
    }
}

impl<H: Host> Scene for WordScene<H> {
    type Game = WordsOf<H>;
    type Assets = Assets<H::Assets>;

    fn new(
        &SceneContext { ref stage, assets, devices }: &SceneContext<Self::Assets>,
        game: &Self::Game,
    ) -> Self {
        let panel = &assets.panel;
        panel.gestures.take();
        panel.question.take();
        panel.status.take();
        Learner::fetch_ahead(&game.answers().deck, game.coming().iter().take(Asked::AHEAD - 1));
        Self {
            host: H::new(
                &SceneContext { stage: stage.clone(), assets: &assets.own, devices },
                game.game(),
            ),
            panel,
            learner: Learner::new(game.answers()),
            prizes: Pops::find(stage, ".prizes"),
            cursor: None,
            closed_at: f64::MIN,
            settles_at: 0.0,
            spoken: None,
            was_held: false,
            _keys: keys::listen(panel),
        }
    }

    fn mode(_: &ConfigOf<Self>) -> &'static str {
        WORDS
    }

    fn configure(&mut self) {
        audio::load("quiz");
        self.host.configure();
    }

    fn input(&mut self, sink: &mut impl CommandSink<Self::Game>, input: Input, now: f64) {
        let is_held = sink.game().is_held();
        // Whatever is down as a question opens may come up unseen.
        let has_just_opened = is_held && !std::mem::replace(&mut self.was_held, is_held);
        self.was_held = is_held;
        let mut gestures = self.panel.gestures.take();
        match input {
            _ if has_just_opened => self.host.input(
                &mut OwnCommands::<_, H>(sink, Default::default()),
                Input::Reset,
                now,
            ),
            Input::Press(action) if is_held => gestures.extend(Self::gesture_of(action)),
            Input::Press(ASK) => {
                self.closed_at = now;
                sink.command(Command::Ask);
            }
            _ if is_held => {}
            _ => self.host.input(&mut OwnCommands::<_, H>(sink, Default::default()), input, now),
        }
        for gesture in gestures {
            let question = sink.game().question().filter(|_| now >= self.settles_at);
            question.and_then(|it| self.command(it, gesture)).map(|it| sink.command(it));
        }
        self.learner.note(sink.game().answers());
        if !matches!(input, Input::Reset) {
            self.speak(sink.game());
        }
    }

    fn cancel(&mut self) -> bool {
        self.host.cancel()
    }

    fn is_practice(config: &ConfigOf<Self>) -> bool {
        H::is_practice(&config.game)
    }

    fn resume(&mut self, game: &Self::Game, now: f64) {
        if !game.is_held() {
            self.host.resume(game.game(), now);
        }
    }

    fn music(game: &Self::Game) -> &'static str {
        H::music(game.game())
    }

    fn pace(&self, game: &Self::Game) -> u32 {
        if game.is_held() { 1 } else { self.host.pace(game.game()) }
    }

    fn react(&mut self, game: &Self::Game, event: Event<H::Rules>, now: f64) {
        match event {
            Event::Game(own) => self.host.react(game.game(), own, now),
            Event::Asked => {
                self.cursor = None;
                self.panel.is_silent.set(false);
                if self.closed_at != now {
                    self.settles_at = now + SETTLING_MS;
                    audio::play("quiz.ask");
                }
            }
            Event::Picked => audio::play("quiz.tile"),
            Event::Answered(true) => {
                audio::play_at("quiz.right", 1.0 + 0.04 * game.answers().streak.min(8) as f32)
            }
            Event::Answered(false) => audio::play("quiz.miss"),
            Event::Closed => self.closed_at = now,
            Event::Earned(prize) => {
                let news = self.host.show_prize(game.game(), prize, now);
                news.inspect(|text| self.prizes.add("word-prize", "", text));
            }
        }
    }

    fn jump(&mut self, game: &Self::Game, now: f64) {
        self.host.jump(game.game(), now);
    }

    fn draw(&mut self, game: &Self::Game, now: f64) {
        self.host.draw(game.game(), now);
        let question = game.question();
        let status = Status {
            progress: (
                game.answers().count(),
                question.map_or(0, |it| it.picks.len()),
                question.is_some(),
            ),
            questions_left: game.questions_left(),
            cursor: self.cursor,
            is_settling: now < self.settles_at,
            offers_question: game.offers_question(),
            waits_for_others: game.is_held() && question.is_none(),
            meters: H::meters(game),
            purpose: question
                .filter(|it| game.answers().count() == u32::from(it.verdict.is_some()))
                .map(|_| H::PURPOSE),
            stake: H::stake(game),
        };
        if self.panel.status.replace(status) != status {
            self.panel.question.replace(question.cloned());
            refresh();
        }
    }

    fn describe(&self, game: &Self::Game, state: &JsValue) {
        self.host.describe(game.game(), state);
    }

    fn totals(game: &Self::Game) -> Totals {
        H::totals(game.game())
    }

    fn record(records: &Records, session: &Session<Self::Game>) {
        H::record_with_words(records, session);
    }

    fn result_card(&self, session: &Session<Self::Game>) -> ResultCard {
        self.host.result_with_words(session)
    }

    fn is_worth_keeping(game: &Self::Game) -> bool {
        game.answers().count() > 0
    }

    fn has_taught(&self) -> Option<bool> {
        self.host.has_taught()
    }

    fn pause_notes(game: &Self::Game) -> Vec<AttrValue> {
        H::pause_notes(game.game())
    }

    fn phase(&self, game: &Self::Game) -> Option<&'static str> {
        game.question().map(|_| "question").or_else(|| self.host.phase(game.game()))
    }
}

impl<H: Host> GameModule for WordScene<H> {
    const INFO: &GameInfo = H::WORDS_INFO;
    const STRINGS: &[&str] = H::WORDS_STRINGS;

    async fn load() -> Result<Self::Assets, JsValue> {
        Ok(Assets { own: H::load().await?, panel: Panel::default() })
    }

    fn menu(driver: &'static DriverHandle, assets: &'static Self::Assets) -> Html {
        menu::menu(driver, |deck| H::offer(&assets.own, deck))
    }

    fn describe_menu(state: &JsValue, assets: &Self::Assets) {
        H::describe_menu(state, &assets.own);
        menu::describe(state);
    }

    /// A game keeps a place over its field for its lesson, and the layer's figures go there too.
    fn screen(parts: &ScreenParts, assets: &'static Self::Assets) -> Html {
        let lesson = html! { <>{ assets.panel.overlay() }{ parts.lesson.clone() }</> };
        let parts = ScreenParts { lesson, ..parts.clone() };
        html! { <>{ assets.panel.html() }{ H::screen(&parts, &assets.own) }</> }
    }
}

impl<H: Host + Miniature> Miniature for WordScene<H> {
    const ASPECT: f64 = H::ASPECT;

    type Sprites = H::Sprites;

    fn sprites(assets: &'static Self::Assets, width: u32) -> (H::Sprites, [u32; 2]) {
        H::sprites(&assets.own, width)
    }

    fn paint(layer: &Layer, sprites: &H::Sprites, game: &Self::Game) {
        H::paint(layer, sprites, game.game());
    }

    fn badge(game: &Self::Game) -> u32 {
        H::badge(game.game())
    }

    fn attack_label(power: u8) -> AttrValue {
        H::attack_label(power)
    }
}
