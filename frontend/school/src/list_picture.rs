//! A list as one picture, with the code of its link if it has one.

use platform::i18n::{SchoolStrings, T, fill, t};
use shared::api::ListLink;
use ui::picture::{self, Picture, Row};
use ui::work;
use yew::prelude::*;

use crate::home_link;
use crate::widgets::meaning;
use crate::words::Words;

#[derive(Clone, PartialEq, Properties)]
pub struct Props {
    pub words: Words,
    pub link: Option<ListLink>,
}

#[component]
pub fn ListPicture(props: &Props) -> Html {
    platform::refresh::use_refresh();
    let address =
        use_memo((props.clone(), t(T::ScanToPractise)), |(props, caption)| draw(props, caption));
    picture::show(&address, &props.words.title, t(T::SavePicture))
}

fn draw(Props { words, link }: &Props, caption: &str) -> Option<AttrValue> {
    let mut picture = Picture::titled(&words.title)?;
    words.due.iter().for_each(|day| picture.caption(&fill(T::FinishBy, &[&work::short_date(day)])));
    picture.rows(words.cards.iter().zip(1..).map(|(card, number): (_, u32)| Row {
        sign: number.to_string(),
        sign_colour: None,
        word: card.word.clone(),
        below: card.phonetic.as_ref().map(|it| format!("/{it}/")),
        meaning: meaning(card),
    }));
    link.iter().filter_map(home_link::code).for_each(|code| picture.qr(code, caption));
    picture.finish()
}
