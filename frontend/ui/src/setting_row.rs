//! The form control for each kind of setting.

use platform::i18n::{T, fill, t};
use platform::settings::{Kind, Range, Setting, Unit};
use wasm_bindgen::JsValue;
use web_sys::HtmlInputElement;
use yew::prelude::*;

use crate::{Button, Click, aria_bool, on, switch};

pub fn row(setting: &'static Setting) -> Html {
    let label = t(setting.label);
    let control = match setting.kind {
        Kind::Toggle(_) => {
            switch(setting.label, setting.is_on(), set(setting, (!setting.is_on()).into()))
        }
        Kind::Number(ref range) => slider(setting, range),
        Kind::Choice(choices) => {
            options(setting, choices.iter().map(|&it| choice(setting, it)).collect())
        }
        Kind::Color(colors) => {
            let mut swatches = vec![choice(setting, ("auto", T::Auto))];
            swatches.extend(colors.iter().map(|color| swatch(setting, color)));
            options(setting, swatches)
        }
    };
    html! { <div class="row" data-setting={setting.key}>{ super::text("label", label) }{ control }</div> }
}

fn set(setting: &'static Setting, value: JsValue) -> Click {
    on(move || setting.set(value.clone()))
}

fn options(setting: &Setting, options: Vec<Html>) -> Html {
    html! { <div class="options" role="group" aria-label={t(setting.label)}>{ options }</div> }
}

fn choice(setting: &'static Setting, (value, label): (&str, T)) -> Html {
    let is_pressed = Some(setting.value() == value);
    Button { is_pressed, ..Button::new("option", "", label) }.on(set(setting, value.into()))
}

fn swatch(setting: &'static Setting, color: &'static str) -> Html {
    let (pressed, onclick) = (aria_bool(setting.value() == color), set(setting, color.into()));
    html! { <button class="swatch" style={format!("color:{color}")} aria-label={color} aria-pressed={pressed} {onclick} /> }
}

fn slider(setting: &'static Setting, range: &Range) -> Html {
    // If the setting can be "auto", that is one step below the minimum on the slider.
    let lowest = range.min - if range.default.is_none() { range.step } else { 0 };
    let value = setting.number().max(lowest);
    let shown = match range.unit {
        _ if value < range.min => t(T::Auto),
        Unit::Delay if value == 0 => t(T::Instant),
        Unit::Delay => fill(T::Milliseconds, &[&value.to_string()]),
        Unit::Seconds => fill(T::Seconds, &[&(value / 1000).to_string()]),
        Unit::Count => value.to_string().into(),
        Unit::Percent => format!("{value}%").into(),
        Unit::Pixels => format!("{value} px").into(),
        Unit::PerSecond => format!("{value} fps").into(),
    };
    let oninput = Callback::from(move |event: InputEvent| {
        let number = event.target_unchecked_into::<HtmlInputElement>().value_as_number().into();
        setting.set(if setting.accepts(&number) { number } else { "auto".into() });
    });
    let filled = format!("--filled:{}%", (value - lowest) * 100 / (range.max - lowest));
    let [min, max, step, value] = [lowest, range.max, range.step, value].map(|it| it.to_string());
    html! {
        <>
            { super::text("value", shown.clone()) }
            <input type="range" {min} {max} {step} {value} {oninput} style={filled}
                aria-label={t(setting.label)} aria-valuetext={shown} />
        </>
    }
}
