//! A challenge, in a link. Its fragment carries `{"game", "rules", "seed", "config", "measure", "figure"}` as JSON.
//! A reply also has `against`: the `measure` and `figure` of the challenge that it answers.

use engine::challenges;
use js_sys::JSON;
use platform::i18n::T;
use platform::route::{ShareRoute, words_address};
use platform::url::with_query;
use platform::{json, nav};
use shared::api::{RoomGame, WORDS};
use shared::fragment;
use shared::message::{Code, Message};
use wasm_bindgen::prelude::*;

const FIELDS: [&str; 7] = ["game", "rules", "seed", "config", "measure", "figure", "against"];
/// What a figure can be, by its name in a link. The first is the usual one.
const MEASURES: [(&str, T); 4] =
    [("score", T::Score), ("time", T::Time), ("lines", T::Lines), ("waves", T::WavesCleared)];
const LONGEST_FIGURE: usize = 16;

pub struct Challenge {
    pub game: &'static str,
    pub label: T,
    /// Digits and their punctuation, so that a stranger's link can say nothing else.
    pub figure: String,
    pub measure: T,
    /// In a reply, what the first player got.
    pub against: Option<(T, String)>,
    /// WordHunter has its questions in place of one.
    seed: Option<u32>,
    /// Only the game's own page can check its config.
    data: JsValue,
}

fn result(of: &JsValue) -> Option<(T, String)> {
    let is_figure = |text: &String| {
        text.len() <= LONGEST_FIGURE
            && text.chars().all(|it| it.is_ascii_digit() || ",.:/ ".contains(it))
    };
    let (_, measure) = MEASURES.into_iter().find(|it| json::get(of, "measure") == it.0)?;
    Some((measure, json::get(of, "figure").as_string().filter(is_figure)?))
}

impl Challenge {
    /// The one that a game's page has left to be sent.
    pub fn to_send() -> Option<Self> {
        let run = challenges::to_send().read()?;
        let measure =
            MEASURES.iter().find(|it| json::get(&run, "label") == it.1.0).unwrap_or(&MEASURES[0]);
        json::set(&run, "measure", &measure.0.into());
        if let Some(theirs) = challenges::answered_by(&run) {
            let against = ["measure", "figure"].map(|name| (name, json::get(&theirs, name)));
            json::set(&run, "against", &json::object(&against));
        }
        Self::of(&run)
    }

    fn of(run: &JsValue) -> Option<Self> {
        let game = RoomGame::ALL.into_iter().find(|it| json::get(run, "game") == it.name())?;
        let label = ui::page::game_name(game);
        let (measure, figure) = result(run)?;
        let against = match json::get(run, "against") {
            none if none.is_undefined() => None,
            against => Some(result(&against)?),
        };
        let data = json::object(&FIELDS.map(|name| (name, json::get(run, name))));
        let seed = match game {
            RoomGame::Words => None,
            _ => Some(json::to_rust(json::get(run, "seed"))?),
        };
        let challenge = Self { game: game.name(), label, figure, measure, against, seed, data };
        // The friend has neither the list nor the homework that the words came from.
        if let Some(deck) = challenge.deck() {
            json::set(&deck, "list", &"".into());
            ["homework", "part", "left_out"].iter().for_each(|it| {
                _ = js_sys::Reflect::delete_property::<JsValue>(deck.unchecked_ref(), &(*it).into())
            });
        }
        Some(challenge)
    }

    pub fn from_fragment(fragment: &str) -> Result<Self, Message> {
        JSON::parse(&fragment::unpack(fragment)?)
            .ok()
            .as_ref()
            .and_then(Self::of)
            .ok_or(Code::LinkDamaged.into())
    }

    /// The link to it on the site at this address, and whether a QR code can hold that.
    pub fn link(&self, site: &str) -> Result<(String, bool), Message> {
        let fragment = fragment::pack(&json::text(&self.data))?;
        Ok((
            format!("{site}{}/#{fragment}", ShareRoute::Challenge.as_ref()),
            fragment.len() <= fragment::LONGEST_IN_QR,
        ))
    }

    /// Hands it to the game's page, and goes there.
    pub fn play(&self) {
        json::set(&self.data, "label", &self.measure.0.into());
        challenges::received().write(&self.data);
        let seeded = |seed: u32| with_query(&self.page(), &[("seed", &seed.to_string())]);
        let page = self.seed.map_or_else(|| self.page(), seeded);
        nav::load(&format!("{page}#{}", challenges::FRAGMENT));
    }

    /// Its game's start screen.
    pub fn page(&self) -> String {
        if self.deck().is_some() { words_address(self.game) } else { self.game.into() }
    }

    pub fn deck(&self) -> Option<JsValue> {
        Some(json::get(&json::get(&self.data, "config"), WORDS)).filter(JsValue::is_object)
    }
}
