//! Tells Yew that something outside it has changed: a setting, the page or a game's phase.

use std::cell::RefCell;
use std::rc::Rc;

use yew::prelude::*;

thread_local! {
    static WATCHERS: RefCell<Vec<Rc<UseForceUpdateHandle>>> = const { RefCell::new(Vec::new()) };
}

/// Renders every watching component again, once the present event has been handled.
pub fn refresh() {
    WATCHERS.with_borrow(|all| all.iter().for_each(|watcher| watcher.force_update()));
}

/// Makes a component watch for [`refresh`].
#[hook]
pub fn use_refresh() {
    let handle = use_force_update();
    use_effect_with((), |()| {
        let mine = Rc::new(handle);
        WATCHERS.with_borrow_mut(|all| all.push(mine.clone()));
        move || WATCHERS.with_borrow_mut(|all| all.retain(|other| !Rc::ptr_eq(other, &mine)))
    });
}
