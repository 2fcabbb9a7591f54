//! The bar that says, over any page or game, that the sign-in has ended.

use api::use_api;
use platform::i18n::{T, t};
use platform::nav;
use platform::refresh::use_refresh;
use platform::route::Route;
use yew::prelude::*;

use crate::{Button, on, text};

#[derive(PartialEq, Properties)]
pub struct Props {
    /// Pauses the game, if one is running, so that the bar can be read.
    pub pause: Callback<()>,
}

#[component]
pub fn SignedOutBar(Props { pause }: &Props) -> Html {
    use_refresh();
    let api = use_api();
    let is_shown =
        api.has_sign_in_ended() && !matches!(nav::route(), Some(Route::SignIn | Route::SignUp));
    use_effect_with((is_shown, pause.clone()), |(is_shown, pause)| {
        _ = is_shown.then(|| pause.emit(()))
    });
    html! {
        if is_shown {
            <div class="signed-out" role="alert">
                { text("", t(T::SignInEnded)) }
                { Button::new("primary", "", T::SignInAgain).away(&nav::with_return(Route::SignIn)) }
                { Button::new("round", "close", T::Close).on(on(|| api.carry_on_as_guest())) }
            </div>
        }
    }
}
