//! A job that never runs twice at once.

use std::cell::Cell;

#[derive(Clone, Copy, Default, PartialEq)]
enum State {
    #[default]
    Idle,
    Running,
    WantedAgain,
}

#[derive(Default)]
pub struct SingleFlight(Cell<State>);

impl SingleFlight {
    /// Starts the job. If it is running already, it runs once more afterwards.
    pub fn run(&'static self, job: impl AsyncFn() + 'static) {
        if self.0.replace(State::WantedAgain) == State::Idle {
            wasm_bindgen_futures::spawn_local(async move {
                while self.0.replace(State::Running) == State::WantedAgain {
                    job().await;
                }
                self.0.set(State::Idle);
            });
        }
    }
}
