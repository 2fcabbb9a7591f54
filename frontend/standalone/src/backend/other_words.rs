//! The words of a round or a deck, and the others that their questions need: wrong choices, and answers that would
//! be just as right.

use std::ops::Range;

use platform::random;
use shared::api::{Card, Hearing, MetWord, SchoolLevel};
use shared::rng::Rng;
use shared::words::meaning::first_sense;
use shared::words::{Asker, Entry, PortableList, Word};

use super::bank::Bank;
use super::fault::Result;
use super::lists;

/// How many words are taken at random from a list, and twice as many from the bank.
const SAMPLE: usize = 30;
/// The most words of one list that are taken for sharing a sense with a round's.
const MOST_ALIKE: usize = 300;

#[derive(Default)]
pub struct Dealt {
    pub cards: Vec<Card>,
    /// The lists that they came from.
    lists: Vec<PortableList>,
}

pub struct OtherWords {
    pub peers: Vec<Card>,
    unquoted: Vec<Card>,
    pub spares: Vec<Card>,
}

impl Dealt {
    pub fn from_list(bank: &Bank, list: PortableList, places: Range<u32>) -> Self {
        let cards =
            list.entries[places.start as usize..places.end as usize].iter().map(|it| bank.card(it));
        Self { cards: cards.collect(), lists: vec![list] }
    }

    /// Those of a player's words that are still there, each as its list has it if that is still there too.
    pub async fn from_met(bank: &Bank, met: &[MetWord]) -> Result<Self> {
        let mut dealt = Self::default();
        bank.load_common().await?;
        for MetWord { word, list, .. } in met {
            let is_its_list = |it: &PortableList| Some(it.name.as_str()) == list.as_deref();
            if let Some(name) = list.as_ref().filter(|_| !dealt.lists.iter().any(is_its_list)) {
                dealt.lists.extend(lists::open_if_there(bank, name).await?);
            }
            let key = Word::search_key(word);
            let filed = dealt
                .lists
                .iter()
                .filter(|it| is_its_list(it))
                .flat_map(|it| &it.entries)
                .find(|it| it.word.key() == key);
            if filed.is_none() && bank.row(&key).is_none() {
                bank.load_all().await?;
            }
            dealt.cards.extend(filed.map(|it| bank.card(it)).or_else(|| bank.card_of(word)));
        }
        Ok(dealt)
    }

    /// Each card with its strength, unless it is new to the player.
    pub fn with_strengths(&self, met: &[MetWord]) -> Vec<(Card, Option<u8>)> {
        let strength = |card: &Card| {
            met.iter()
                .find(|it| Word::search_key(&it.word) == Word::search_key(&card.word))
                .map(|it| it.strength)
        };
        self.cards.iter().map(|it| (it.clone(), strength(it))).collect()
    }

    pub fn other_words(&self, bank: &Bank) -> OtherWords {
        let (mut rng, mut others) = (Rng::new(random::number()), self.cards.clone());
        let senses =
            Vec::from_iter(self.cards.iter().filter_map(|it| first_sense(it.meaning_zh.as_ref()?)));
        let is_alike = |entry: &&Entry| {
            let built_in = || bank.row(&entry.word.key()).map(|it| it.glosses[1]);
            let meaning = entry.meaning_zh.as_deref().or_else(built_in).unwrap_or_default();
            senses.iter().any(|sense| sense.chars().all(|it| meaning.contains(it)))
                || entry.meaning_en.is_some()
                    && self.cards.iter().any(|it| it.meaning_en == entry.meaning_en)
        };
        for list in &self.lists {
            let alike = list.entries.iter().filter(is_alike).take(MOST_ALIKE);
            for entry in alike.chain(sample(list.entries.iter(), SAMPLE, &mut rng)) {
                let is_new = others.iter().all(|it| it.word != entry.word.as_str());
                others.extend(is_new.then(|| bank.card(entry)));
            }
        }
        let (unquoted, peers) = others
            .into_iter()
            .partition(|it| bank.row(&Word::search_key(&it.word)).is_some_and(|row| row.is_adult));

        let has_phrases = self.cards.iter().any(|it| it.word.contains(' '));
        let primary = Vec::from_iter(
            bank.common_rows().filter(|it| it.level == SchoolLevel::Primary && !it.is_adult),
        );
        let short = sample(
            primary.iter().filter(|it| matches!(it.band, Some(4..=6))),
            2 * SAMPLE,
            &mut rng,
        );
        let phrases = primary.iter().filter(|it| has_phrases && it.word.contains(' '));
        OtherWords {
            peers,
            unquoted,
            spares: short
                .into_iter()
                .chain(phrases)
                .filter_map(|it| bank.card_of(it.word))
                .collect(),
        }
    }
}

impl OtherWords {
    pub fn asker(&self, hearing: Hearing) -> Asker<'_> {
        Asker {
            peers: &self.peers,
            unquoted: &self.unquoted,
            spares: &self.spares,
            hearing,
            rng: Rng::new(random::number()),
        }
    }
}

/// Up to `count` of some items, at random.
pub fn sample<T>(items: impl Iterator<Item = T>, count: usize, rng: &mut Rng) -> Vec<T> {
    let mut items = Vec::from_iter(items);
    rng.shuffle(&mut items);
    items.truncate(count);
    items
}
