//! The page that a challenge's link opens.

use api::Failure;
use engine::challenges;
use platform::i18n::{ShareStrings, T, fill, t};
use platform::nav;
use platform::route::Route;
use ui::page::{art, titled};
use ui::{Button, group, on, text};
use yew::prelude::*;

use crate::challenge::Challenge;

pub fn page() -> Html {
    let content = match Challenge::from_fragment(&nav::fragment().unwrap_or_default()) {
        Ok(challenge) => card(challenge),
        Err(reason) => group(
            "status",
            [
                text("failure", Failure::from(&reason).text()),
                Button::new("", "back", T::Home).to(Route::Home),
            ],
        ),
    };
    titled("account", T::AChallenge, vec![content])
}

fn card(challenge: Challenge) -> Html {
    let (game, label, figure) = (challenge.game, challenge.label, challenge.figure.clone());
    let name = if challenge.deck().is_some() {
        format!("{} · {}", t(label), t(T::WithWords)).into()
    } else {
        t(label)
    };
    let measure = fill(T::YourFriendGot, &[&t(challenge.measure)]);
    let (about, play) = match &challenge.against {
        Some((own_measure, own)) => {
            let verdict = challenges::verdict((*own_measure, own), (challenge.measure, &figure));
            (fill(T::YouHadGot, &[&t(*own_measure), own, &t(verdict)]), T::PlayAgain)
        }
        None => (t(T::SameGame), T::Play),
    };
    let button = Button { test_id: Some("start".into()), ..Button::new("primary", "play", play) };
    html! {
        <section class="card padded invited">
            { art(game) }
            <h2>{ name }</h2>
            { text("blurb", measure) }
            { text("figure", figure.into()) }
            { text("", about) }
            { button.first().on(on(move || challenge.play())) }
        </section>
    }
}
