//! The pieces that screens are made of. Most are plain functions, since a component
//! compiles to more wasm.

pub mod account;
pub mod children;
pub mod collection;
pub mod copy;
mod double_tap;
pub mod focus;
pub mod form;
pub mod gate;
pub mod homes;
pub mod list_chooser;
pub mod page;
pub mod picture;
pub mod qr;
pub mod rows;
pub mod search;
pub mod setting_row;
mod signed_out;
pub mod speech;
pub mod start;
pub mod status;
pub mod work;

use platform::i18n::{T, fill, t};
use platform::{nav, settings};
use yew::prelude::*;

/// What a button does.
pub type Click = Callback<MouseEvent>;

/// A click handler that needs neither the event nor the result.
pub fn on<R>(action: impl Fn() -> R + 'static) -> Click {
    Callback::from(move |_| _ = action())
}

/// A picture from `static/icons.svg`.
pub fn icon(name: &str) -> Html {
    html! { <svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><@{"use"} href={format!("#i-{name}")} /></svg> }
}

/// The description of a button. [`Self::on`], [`Self::to`] or [`Self::away`] turns it into markup.
#[derive(Clone, Default, PartialEq)]
pub struct Button {
    /// `primary`, `round` (which shows only the icon), or a class of the caller's.
    pub class: &'static str,
    pub icon: &'static str,
    pub label: AttrValue,
    pub test_id: Option<AttrValue>,
    /// Whether it takes the focus when its screen opens.
    pub is_first: bool,
    /// Whether Esc, or B on a gamepad, presses it.
    pub is_back: bool,
    /// For one of a set of choices, whether it is the chosen one.
    pub is_pressed: Option<bool>,
    pub is_disabled: bool,
}

impl Button {
    pub fn new(class: &'static str, icon: &'static str, label: T) -> Self {
        Self { class, icon, label: t(label), ..Self::default() }
    }

    pub fn first(self) -> Self {
        Self { is_first: true, ..self }
    }

    pub fn back(self) -> Self {
        Self { is_back: true, ..self }
    }

    pub fn on(self, onclick: Click) -> Html {
        self.html("button", None, Some(onclick))
    }

    /// A link to a page of the app: a route, or an address made from one.
    pub fn to(self, page: impl AsRef<str>) -> Html {
        self.link(page.as_ref())
    }

    fn link(self, href: &str) -> Html {
        self.html("", Some(href.to_owned()), Some(follow(href)))
    }

    /// A link that the browser follows itself: to a download, or to what the API serves.
    pub fn away(self, href: &str) -> Html {
        self.html("", Some(href.to_owned()), None)
    }

    /// The button that sends its form.
    fn submit(self) -> Html {
        self.html("submit", None, None)
    }

    fn html(self, kind: &'static str, href: Option<String>, onclick: Option<Click>) -> Html {
        let (tag, kind) = if href.is_some() { ("a", None) } else { ("button", Some(kind)) };
        let tooltip = self.class.starts_with("round").then(|| self.label.clone());
        html! {
            <@{tag} class={format!("button {}", self.class)} type={kind} {href} {onclick}
                title={tooltip} disabled={self.is_disabled}
                data-testid={self.test_id} aria-pressed={self.is_pressed.map(aria_bool)}
                data-autofocus={self.is_first.then_some("")} data-back={self.is_back.then_some("")}>
                if !self.icon.is_empty() { { icon(self.icon) } }
                <span>{ self.label }</span>
            </@>
        }
    }
}

/// A boolean as ARIA spells it.
fn aria_bool(value: bool) -> &'static str {
    if value { "true" } else { "false" }
}

/// Follows a link without loading a page, unless a modifier key asks for a new tab or window.
pub fn follow(href: &str) -> Click {
    let href = href.to_owned();
    Callback::from(move |event: MouseEvent| {
        if !(event.ctrl_key() || event.meta_key() || event.shift_key()) {
            event.prevent_default();
            nav::go(&href);
        }
    })
}

pub fn switch(label: T, is_on: bool, onclick: Click) -> Html {
    html! { <button type="button" class="switch" role="switch" aria-checked={aria_bool(is_on)} aria-label={t(label)} {onclick} /> }
}

pub fn language_button() -> Html {
    let switch = on(|| settings::LANGUAGE.set(t(T::OtherLanguageCode).as_str().into()));
    Button::new("round", "language", T::OtherLanguage).on(switch)
}

pub fn mute_button() -> Html {
    let is_on = settings::SOUND.is_on();
    let (icon, label) = if is_on { ("sound", T::Mute) } else { ("muted", T::Unmute) };
    Button::new("round", icon, label).on(on(move || settings::SOUND.set((!is_on).into())))
}

/// The top of a page or a dialog: a heading between two sets of buttons.
pub fn bar(before: Html, heading: T, after: Html) -> Html {
    html! { <header class="bar">{ before }<h1>{ t(heading) }</h1>{ after }</header> }
}

/// A paragraph with a class.
pub fn text(class: &'static str, text: AttrValue) -> Html {
    html! { <p {class}>{ text }</p> }
}

/// A `div` with a class.
pub fn group(class: &'static str, children: impl IntoIterator<Item = Html>) -> Html {
    fn boxed(class: &'static str, children: Vec<Html>) -> Html {
        html! { <div {class}>{ children }</div> }
    }
    boxed(class, children.into_iter().collect())
}

/// A heading over a card of rows.
pub fn section(heading: T, rows: Vec<Html>) -> Html {
    html! { <section><h2>{ t(heading) }</h2>{ group("card rows", rows) }</section> }
}

/// Values side by side, each above its label.
pub fn facts(facts: &[(T, String)]) -> Html {
    let fact = |(label, value): &(T, String)| html! { <div><dt>{ t(*label) }</dt><dd>{ value.clone() }</dd></div> };
    html! { <dl class="facts">{ for facts.iter().map(fact) }</dl> }
}

/// Three stars, of which some are lit.
pub fn stars(lit: u32) -> Html {
    let star = |index| html! { <i class={(index < lit).then_some("lit")}>{ icon("star") }</i> };
    html! { <span class="stars" role="img" aria-label={fill(T::StarCount, &[&lit.to_string()])}>{ for (0..3).map(star) }</span> }
}

/// A modal dialog. [`focus`] keeps the focus inside it.
pub fn dialog(class: &'static str, label: T, content: Vec<Html>) -> Html {
    html! {
        <div class="scrim" key={label.0}>
            <div class={format!("dialog {class}")} role="dialog" aria-modal="true" aria-label={t(label)} tabindex="-1">
                { content }
            </div>
        </div>
    }
}
