//! Text and flourishes over the canvas. They are DOM, changed directly and only when they differ.

use gloo::events::EventListener;
use platform::{dom, format};
use shared::run::TICKS_PER_SECOND;
use wasm_bindgen::UnwrapThrowExt;
use web_sys::{HtmlElement, Node};

/// A number on screen.
pub struct Readout {
    text: Node,
    format: fn(u32) -> String,
    shown: Option<u32>,
}

impl Readout {
    /// Takes over an element that the markup leaves empty.
    pub fn find(stage: &HtmlElement, selector: &str, format: fn(u32) -> String) -> Self {
        let element = dom::find(stage, selector);
        element.set_text_content(Some(" "));
        Self { text: element.first_child().unwrap_throw(), format, shown: None }
    }

    pub fn show(&mut self, value: u32) {
        if self.shown.replace(value) != Some(value) {
            self.text.set_node_value(Some(&(self.format)(value)));
        }
    }
}

/// A time whose hundredths are on a reel, which turns with no layout or paint.
pub struct Stopwatch {
    seconds: Readout,
    reel: HtmlElement,
    shown: Option<u32>,
}

impl Stopwatch {
    /// Takes over an element that the markup leaves empty.
    pub fn find(stage: &HtmlElement, selector: &str) -> Self {
        let seconds = Readout::find(stage, selector, format::clock);
        let (window, reel) = (dom::create("span"), dom::create("span"));
        let parts = (0..TICKS_PER_SECOND).map(|ticks| format::stopwatch(ticks).split_off(4) + "\n");
        dom::set_attribute(&reel, "data-reel", &String::from_iter(parts));
        dom::set_attribute(&window, "aria-hidden", "true");
        window
            .append_child(&reel)
            .and(dom::find(stage, selector).append_child(&window))
            .unwrap_throw();
        Self { seconds, reel, shown: None }
    }

    pub fn show(&mut self, ticks: u32) {
        let part = ticks % TICKS_PER_SECOND;
        self.seconds.show(ticks - part);
        if self.shown.replace(part) != Some(part) {
            let turn = format!("translateY(calc(-100% * {part} / {TICKS_PER_SECOND}))");
            dom::set_style(&self.reel, "transform", &turn);
        }
    }
}

/// A bar that the style sheet fills up to `--filled`.
pub struct Gauge {
    element: HtmlElement,
    shown: Option<u32>,
}

impl Gauge {
    pub fn find(stage: &HtmlElement, selector: &str) -> Self {
        Self { element: dom::find(stage, selector), shown: None }
    }

    pub fn show(&mut self, percent: u32) {
        if self.shown.replace(percent) != Some(percent) {
            dom::set_style(&self.element, "--filled", &format!("{percent}%"));
        }
    }
}

/// Short-lived elements that the style sheet animates, each removed when its animation ends.
pub struct Pops {
    parent: HtmlElement,
    _sweeper: EventListener,
}

impl Pops {
    /// Takes over an element that the markup leaves empty.
    pub fn find(stage: &HtmlElement, selector: &str) -> Self {
        let parent = dom::find(stage, selector);
        parent.set_text_content(None);
        let sweeper = dom::on(&parent, "animationend", |event| {
            dom::closest(event, ".pop").inspect(|pop| pop.remove());
        });
        Self { parent, _sweeper: sweeper }
    }

    pub fn add(&self, class: &str, style: &str, text: &str) {
        let pop = dom::create("div");
        pop.set_class_name(&format!("pop {class}"));
        dom::set_attribute(&pop, "style", style);
        pop.set_text_content(Some(text));
        self.parent.append_child(&pop).unwrap_throw();
    }

    /// Adds a pop in place of the last one of its class, so that two texts never overlap.
    pub fn replace(&self, class: &str, style: &str, text: &str) {
        dom::try_find(&self.parent, &format!(".{class}")).inspect(|last| last.remove());
        self.add(class, style, text);
    }
}
