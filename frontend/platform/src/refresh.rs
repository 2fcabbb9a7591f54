//! Tells Yew that something outside it has changed: a setting, the page or a game's phase.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use yew::prelude::*;

thread_local! {
    static WATCHERS: RefCell<Vec<Weak<UseForceUpdateHandle>>> = const { RefCell::new(Vec::new()) };
}

/// Renders every watching component again, once the present event has been handled.
pub fn refresh() {
    WATCHERS
        .with_borrow(|all| all.iter().filter_map(Weak::upgrade).for_each(|it| it.force_update()));
}

/// Makes a component watch for [`refresh`], from its first render. An effect would be too late:
/// after a slow render Yew lets the browser run before effects, and a reply can arrive just then.
#[hook]
pub fn use_refresh() {
    let handle = use_force_update();
    use_memo((), |()| {
        let mine = Rc::new(handle);
        WATCHERS.with_borrow_mut(|all| {
            all.retain(|other| other.strong_count() > 0);
            all.push(Rc::downgrade(&mine));
        });
        mine
    });
}
