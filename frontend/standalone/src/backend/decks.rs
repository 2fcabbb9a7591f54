//! The words of a game of Blocks, Link or Garden.

use platform::random;
use shared::api::{Card, Deck, NewDeck};
use shared::message::Message;
use shared::rng::Rng;
use shared::words::deck;

use super::bank::Bank;
use super::fault::Result;
use super::lists;
use super::other_words::{Dealt, sample};

/// How many of the list's other words are offered as wrong choices, and how many of the bank's.
const SPARES: usize = 60;

pub async fn deck(bank: &Bank, new: &NewDeck) -> Result<Deck> {
    let Some(name) = &new.list else {
        return Ok(build(bank, &Dealt::from_met(bank, &new.met).await?, new, String::new())?);
    };
    let list = lists::open(bank, name).await?;
    let (mut unit, mut tries) = (new.unit.unwrap_or(1), 1..deck::MOST_PARTS_TRIED);
    loop {
        let (places, part) = deck::part(list.entries.len() as u32, unit)?;
        match (
            build(
                bank,
                &Dealt::from_list(bank, list.clone(), places),
                new,
                list.name.as_str().into(),
            ),
            part,
        ) {
            (Err(_), Some(part)) if tries.next().is_some() => unit = part.next_unit,
            (deck, _) => return Ok(Deck { part, ..deck? }),
        }
    }
}

fn build(
    bank: &Bank,
    dealt: &Dealt,
    new: &NewDeck,
    name: String,
) -> std::result::Result<Deck, Message> {
    let (others, mut rng) = (dealt.other_words(bank), Rng::new(random::number()));
    let is_other = |card: &Card| dealt.cards.iter().all(|it| it.word != card.word);
    let spares = [others.peers, others.spares]
        .map(|cards| sample(cards.into_iter().filter(is_other), SPARES, &mut rng))
        .concat();
    let cards = Vec::from_iter(
        dealt
            .with_strengths(&new.met)
            .into_iter()
            .map(|(card, strength)| (card, strength.unwrap_or(0))),
    );
    deck::named(deck::deck(&cards, &spares, new.hearing, &mut rng), name)
}
