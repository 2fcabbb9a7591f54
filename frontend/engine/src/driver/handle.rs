//! The page's way to the driver.

use std::cell::{Cell, RefCell};

use gloo::utils::{document, window};
use platform::mailbox::Mailbox;
use platform::{crash, dom, json, keep_for_page};
use ui::Click;
use wasm_bindgen::JsValue;
use web_sys::HtmlElement;

use super::state::{Driver, Scorekeeper, State};
use super::{Phase, View};
use crate::clock::Clock;
use crate::frames::{Frames, Resizes};
use crate::game_info::GameInfo;
use crate::input::held::Held;
use crate::input::{DeviceEvent, Devices, InputTarget, pointer};
use crate::meter::{Meter, Stats};
use crate::request::Request;
use crate::scene::{Scene, SceneContext};
use crate::scene_factory::FactoryOf;

enum Message {
    Request(Request),
    Device(DeviceEvent),
    /// An animation frame, with its time.
    Frame(f64),
}

/// A game's page has one.
pub struct DriverHandle {
    pub info: &'static GameInfo,
    pub devices: &'static Devices,
    /// `None` until the stage has been rendered.
    driver: RefCell<Option<Driver>>,
    mailbox: Mailbox<Message>,
    /// After a crash the game must not play on or save.
    has_crashed: Cell<bool>,
}

platform::equal_only_to_itself!(DriverHandle);

impl DriverHandle {
    pub fn new(info: &'static GameInfo, devices: &'static Devices) -> &'static Self {
        let handle = keep_for_page(Self {
            info,
            devices,
            driver: RefCell::default(),
            mailbox: Mailbox::default(),
            has_crashed: Cell::new(false),
        });
        devices.send_events_to(handle);
        crash::on_crash(|| handle.has_crashed.set(true));
        handle
    }

    /// Opens the game at its menu, on a stage that holds its `screen`. It stays open while the page lives.
    pub fn open<S: Scene>(
        &'static self,
        stage: HtmlElement,
        assets: &'static S::Assets,
        scorekeeper: Box<dyn Scorekeeper>,
        fixed_seed: Option<u32>,
    ) {
        let Self { info, devices, .. } = *self;
        let pause = |_: &_| self.send(Request::Pause);
        std::mem::forget((
            pointer::listen(devices, &stage),
            dom::on(&window(), "blur", pause),
            dom::on(&window(), "pagehide", pause),
            dom::on(&document(), "visibilitychange", pause),
        ));
        self.driver.replace(Some(Driver {
            info,
            devices,
            scorekeeper,
            fixed_seed,
            state: State::Menu(None),
            entered_at: 0.0,
            sheet: None,
            shows_state_panel: false,
            bindings: info.action_set().bindings(),
            held: Held::default(),
            clock: Clock::default(),
            meter: Meter::default(),
            shows_stats: false,
            target_fps: 0,
            autosave_ms: 0.0,
            frames: Frames::new(|now| _ = self.deliver(Message::Frame(now))),
            resizes: Resizes::new(&dom::find(&stage, ".fit"), || self.send(Request::Configure)),
            factory: Box::new(FactoryOf::<S>(keep_for_page(SceneContext {
                stage,
                assets,
                devices,
            }))),
        }));
        self.send(Request::Configure);
    }

    /// Carries a request out at once, or if it comes from within the driver, as soon as that is free.
    pub fn send(&self, request: Request) {
        self.deliver(Message::Request(request));
    }

    /// A click handler that sends a request.
    pub fn on_click(&'static self, request: Request) -> Click {
        ui::on(move || self.send(request.clone()))
    }

    pub fn view(&self) -> View {
        self.read(Driver::view).unwrap_or_default()
    }

    pub fn phase(&self) -> Phase {
        self.read(|driver| driver.state.phase()).unwrap_or_default()
    }

    pub fn stats(&self) -> Stats {
        self.read(|driver| driver.meter.stats()).unwrap_or_else(|| Meter::default().stats())
    }

    /// A copy of the game's state, as a plain object.
    pub fn state(&self) -> JsValue {
        let state = state_outside_a_game();
        self.read(|driver| driver.describe(&state));
        state
    }

    /// The run that is on screen, as it would be saved.
    pub fn run(&self) -> Option<JsValue> {
        self.read(|driver| {
            if let State::InRun(play) = &driver.state { Some(play.run.to_json()) } else { None }
        })?
    }

    /// Yew renders only after the present event has been handled, so nothing reads a busy driver.
    fn read<R>(&self, read: impl FnOnce(&Driver) -> R) -> Option<R> {
        if self.has_crashed.get() { None } else { self.driver.borrow().as_ref().map(read) }
    }

    /// Returns whether a device's event was used.
    fn deliver(&self, message: Message) -> bool {
        let handle = |message| {
            match (self.driver.borrow_mut().as_mut(), message) {
                (None, _) => {}
                (Some(driver), Message::Request(request)) => carry_out(driver, request),
                (Some(driver), Message::Device(event)) => return driver.device_event(event),
                (Some(driver), Message::Frame(now)) => driver.frame(now),
            }
            false
        };
        !self.has_crashed.get() && self.mailbox.deliver(message, handle) == Some(true)
    }
}

impl InputTarget for DriverHandle {
    fn handle(&self, event: DeviceEvent) -> bool {
        self.deliver(Message::Device(event))
    }

    fn is_at_menu(&self) -> bool {
        self.read(|driver| driver.state.phase()) == Some(Phase::Menu)
    }
}

fn carry_out(driver: &mut Driver, request: Request) {
    driver.wake();
    match request {
        Request::Start(game) => driver.start(game),
        Request::StartNow(game) => driver.start_now(game),
        Request::Accept(challenge) => driver.accept(&challenge),
        Request::Continue(mode) => driver.continue_saved(mode),
        Request::Load(run) => driver.load(run),
        Request::Pause => driver.pause(),
        Request::Resume => driver.resume(),
        Request::Restart => driver.restart(),
        Request::RestartNow => driver.restart_now(),
        Request::PlayOn(action) => driver.play_on(action),
        Request::Leave => driver.leave(),
        Request::Show(sheet) => driver.show(sheet),
        Request::Watch(run) => driver.watch(run),
        Request::SetReplayPlaying(is_playing) => {
            driver.control_replay(|it| it.set_playing(is_playing))
        }
        Request::SeekToSecond(second) => driver.control_replay(|it| it.seek(second)),
        Request::ChangeReplaySpeed => driver.control_replay(|it| it.change_speed()),
        Request::Configure => driver.configure(),
    }
}

/// What `window.recess.state()` returns on a page with no game.
pub fn state_outside_a_game() -> JsValue {
    json::object(&[
        ("game", JsValue::NULL),
        ("phase", Phase::Menu.name().into()),
        ("tick", 0.into()),
        ("score", 0.into()),
    ])
}
