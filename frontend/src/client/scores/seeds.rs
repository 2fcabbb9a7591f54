//! Whose device this is, as far as it knows, and the seeds that it holds for their ranked runs.

use std::cell::{Cell, RefCell};

use gloo::timers::callback::Timeout;
use gloo::utils::window;
use shared::api::{Begun, SeedOwner, SeedRequest, Seeds, Ticket};

use super::{Errand, outbox, run_errand};
use crate::client::{decode, send_promptly, to_text};
use crate::engine::random;
use crate::engine::refresh::refresh;
use crate::engine::storage::Slot;
use crate::engine::{dom, json, saves};
use crate::games;

/// A run whose start cannot be reported within this long is being played offline.
const REPORT_WITHIN_MS: f64 = 35_000.0;
const REPORT_AGAIN_MS: u32 = 2500;

thread_local! {
    static ERRAND: Cell<Errand> = Cell::default();
    /// Those that the server has yet to hear of, and when each began.
    static BEGUN: RefCell<Vec<(Begun, f64)>> = RefCell::default();
    static HAS_FAILED: Cell<bool> = const { Cell::new(false) };
}

fn slot() -> Slot {
    Slot::new("seeds", 1)
}

fn held() -> Seeds {
    slot().read().and_then(json::to_rust).unwrap_or_default()
}

/// The account that was signed in when the server last answered.
pub fn owner() -> Option<SeedOwner> {
    held().owner
}

/// For signing out.
pub fn forget() {
    slot().remove();
}

/// Whether an account's seeds could not be topped up.
pub fn are_short() -> bool {
    HAS_FAILED.get() && owner().is_some()
}

/// An id for a run with no ticket, which says whose it is.
pub fn new_id() -> String {
    let owner = owner().map(|it| it.id + ".").unwrap_or_default();
    owner + &random::hex(2)
}

pub fn take() -> Option<Ticket> {
    let mut seeds = held();
    let ticket = seeds.items.pop_if(|_| window().navigator().on_line())?;
    slot().write(&json::from_rust(&seeds));
    Some(ticket)
}

pub fn report_begun(id: &str, save: String) {
    BEGUN.with_borrow_mut(|all| all.push((Begun { id: id.into(), save }, dom::now())));
    sync();
}

/// Learns who is signed in, tops their seeds up, and then sends their runs.
pub fn sync() {
    run_errand(&ERRAND, async || {
        let mut begun = BEGUN.take();
        begun.retain(|it| dom::now() - it.1 < REPORT_WITHIN_MS);
        let mut keep = Vec::from_iter(held().items.into_iter().map(|it| it.id));
        if !begun.is_empty() {
            keep.extend(outbox::ids());
            keep.extend(games::ALL.iter().flat_map(|&title| {
                title.modes.iter().filter_map(|mode| saves::saved_id(title, mode))
            }));
        }
        let request = SeedRequest { keep, begun: begun.iter().map(|it| it.0.clone()).collect() };
        let reply = send_promptly("POST", "seeds", to_text(&json::from_rust(&request)))
            .await
            .and_then(decode::<Seeds>);
        HAS_FAILED.set(reply.is_err());
        let Ok(mut seeds) = reply else {
            (!begun.is_empty()).then(|| Timeout::new(REPORT_AGAIN_MS, sync).forget());
            return BEGUN.with_borrow_mut(|all| all.extend(begun));
        };
        // One may have been taken meanwhile, in this tab or another.
        let before = held();
        seeds.items.retain(|it| !request.keep.contains(&it.id) || before.items.contains(it));
        if seeds != before {
            slot().write(&json::from_rust(&seeds));
        }
        if seeds.owner != before.owner {
            refresh();
        }
        // Starting a game is no time for anything else.
        if begun.is_empty() {
            outbox::flush();
        }
    });
}
