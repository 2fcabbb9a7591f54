//! Makes a game's runs, so that the driver need not know the game's types.

use platform::json;
use shared::api::Ticket;
use shared::run::{Replay, Session};
use wasm_bindgen::{JsValue, UnwrapThrowExt};

use crate::active_run::{self, ActiveRun};
use crate::replay_player::{self, ReplayPlayer};
use crate::save_loader::{Loader, SaveLoader};
use crate::scene::{Scene, SceneContext};

pub trait SceneFactory {
    /// Starts a run with a config that the game accepts.
    fn start(&self, config: JsValue, ticket: Ticket) -> Box<dyn ActiveRun>;
    /// The mode of a config, if the game accepts it.
    fn mode(&self, config: JsValue) -> Option<&'static str>;
    /// See [`Scene::is_practice`].
    fn is_practice(&self, config: JsValue) -> bool;
    /// Starts replaying a saved run. `None` if it is not one.
    fn load(&self, run: JsValue) -> Option<Box<dyn SaveLoader>>;
    /// Starts showing a finished run. `None` if it is not one.
    fn watch(&self, run: JsValue) -> Option<Box<dyn ReplayPlayer>>;
}

/// The factory of the game whose scene is `S`.
pub struct FactoryOf<S: Scene>(pub &'static SceneContext<S::Assets>);

impl<S: Scene> SceneFactory for FactoryOf<S> {
    fn start(&self, config: JsValue, Ticket { id, seed }: Ticket) -> Box<dyn ActiveRun> {
        let session = json::to_rust(config).and_then(|config| Session::new(id, config, seed).ok());
        active_run::show::<S>(self.0, session.unwrap_throw())
    }

    fn mode(&self, config: JsValue) -> Option<&'static str> {
        Some(S::mode(
            &Session::<S::Game>::new(String::new(), json::to_rust(config)?, 0).ok()?.run().config,
        ))
    }

    fn is_practice(&self, config: JsValue) -> bool {
        json::to_rust(config).is_some_and(|config| S::is_practice(&config))
    }

    fn load(&self, run: JsValue) -> Option<Box<dyn SaveLoader>> {
        Some(Box::new(Loader::<S> {
            context: self.0,
            replay: Replay::new(json::to_rust(run)?).ok()?,
        }))
    }

    fn watch(&self, run: JsValue) -> Option<Box<dyn ReplayPlayer>> {
        replay_player::open::<S>(self.0, run)
    }
}
