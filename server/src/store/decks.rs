//! The words of a game of Blocks, Link or Garden: dealing its deck, and noting the answers of its run.

use shared::api::{Card, Deck, Hearing, ListPart, NewDeck, Way};
use shared::message::Code;
use shared::quiz::Answers;
use shared::rng::Rng;
use shared::words::lesson::units;
use shared::words::{Word, deck};

use super::audience::Audience;
use super::cards::{self, DealtCard, Pick, WordAnswer};
use super::db::{Db, Scope, Sql};
use super::error::{Result, StoreError};
use super::homework::{self, Occasion};
use super::lists::{self, StoredList};
use super::query::json;
use super::questions::OtherWords;
use super::reviews::{self, Choice};
use super::{Store, picking, practice, progress};
use crate::actor::Actor;
use crate::privacy::Viewer;

impl Store {
    pub async fn deck(&self, actor: Option<Actor>, new: &NewDeck) -> Result<Deck> {
        let (db, audience) = (&*self.begin(Scope::Reading).await?, Audience::playing(actor));
        if let Some(id) = new.homework {
            let actor = actor.ok_or(Code::SignInNeeded)?;
            let (title, mut words) = homework::words_to_play(db, actor, id, self.today()).await?;
            words.truncate(
                Deck::MOST_WORDS.min(
                    words.iter().filter(|it| !it.is_met).count().max(Deck::USUAL_WORDS as usize),
                ),
            );
            let (dealt, strengths): (Vec<_>, Vec<_>) =
                words.into_iter().map(|it| (it.dealt, it.strength)).unzip();
            let deck = build(db, audience, &dealt, &strengths, new.hearing, title).await?;
            return Ok(Deck { homework: Some(id), ..deck });
        }
        let Some(wanted) = &new.list else {
            let picks = own_words(db, actor, new).await?;
            return deal(db, actor, new, &picks, String::new()).await;
        };
        let viewer = Viewer { actor, ..Viewer::default() };
        let list = lists::playable(db, viewer, audience, wanted).await?;
        let (mut unit, mut tries) = (new.unit, 1..deck::MOST_PARTS_TRIED);
        loop {
            let (picks, part) = part_of_list(db, actor, &list, unit).await?;
            match deal(db, actor, new, &picks, list.name.clone()).await {
                Err(StoreError::Refused(_)) if part.is_some() && tries.next().is_some() => {
                    unit = part.map(|it| it.next_unit)
                }
                deck => return Ok(Deck { part, ..deck? }),
            }
        }
    }
}

async fn deal(
    db: &Db,
    actor: Option<Actor>,
    new: &NewDeck,
    picks: &[Pick],
    name: String,
) -> Result<Deck> {
    let audience = Audience::playing(actor);
    let dealt = cards::deal(db, audience, picks).await?;
    let strengths = progress::strengths(db, actor, &dealt, &new.met).await?;
    build(db, audience, &dealt, &strengths, new.hearing, name).await
}

/// A deck of those of `dealt` that can be played, in their order. A word with no strength is new.
pub(super) async fn build(
    db: &Db,
    audience: Audience,
    dealt: &[DealtCard],
    strengths: &[Option<u8>],
    hearing: Hearing,
    list: String,
) -> Result<Deck> {
    let spares = OtherWords::of(db, audience, dealt, Way::ChooseMeaning).await?.spares_for(dealt);
    let strength = |place: usize| strengths.get(place).copied().flatten().unwrap_or(0);
    let cards: Vec<(Card, u8)> =
        dealt.iter().enumerate().map(|(place, it)| (it.card.clone(), strength(place))).collect();
    let deck = deck::deck(&cards, &spares, hearing, &mut Rng::new(fastrand::u32(..)));
    Ok(deck::named(deck, list)?)
}

/// A short list whole, or else two of its units.
async fn part_of_list(
    db: &Db,
    actor: Option<Actor>,
    list: &StoredList,
    unit: Option<u32>,
) -> Result<(Vec<Pick>, Option<ListPart>)> {
    let size = lists::size(db, list.id).await?;
    let place =
        Sql::new("SELECT IIF(unit < $3, unit, $3) FROM places WHERE user_id = $1 AND list_id = $2");
    let place = place.bind(actor.map(|it| it.id)).bind(list.id).bind(units(size));
    let (range, part) = deck::part(size, unit.or(place.fetch_optional(db).await?).unwrap_or(1))?;
    let words = picking::in_range(db, list, range).await?;
    Ok((words.into_iter().map(|word| (word, Some(list.id))).collect(), part))
}

async fn own_words(db: &Db, actor: Option<Actor>, new: &NewDeck) -> Result<Vec<Pick>> {
    let picks = match actor {
        _ if new.met.len() > Deck::USUAL_WORDS as usize => {
            return Err(Code::Invalid
                .with(format!("met has at most {} words", Deck::USUAL_WORDS))
                .into());
        }
        Some(actor) => {
            reviews::pick(db, actor, Choice::Met, Deck::USUAL_WORDS).await.map(|it| it.0)
        }
        None => practice::guests_words(db, &new.met).await,
    };
    match picks {
        Err(StoreError::Refused(refusal)) if refusal.code == Code::NothingDue => Ok(Vec::new()),
        picks => picks,
    }
}

/// Notes a replayed run's answers, after the first `skipped`. The deck came from the player's device, so each word is
/// looked up afresh, and one that has since left the bank counts only for homework.
pub(super) async fn note_answers(
    db: &Db,
    actor: Actor,
    answers: &Answers,
    skipped: usize,
    occasion: Occasion<'_>,
) -> Result<()> {
    let (deck, audience) = (&answers.deck, Audience::playing(Some(actor)));
    let list = lists::find_linked(db, audience, &deck.list).await?.map(|it| it.id);
    let sql = Sql::new(format!(
        "SELECT (SELECT word_id FROM words CROSS JOIN list_words ON list_id = $2 AND word_id = id WHERE words.key = deck.atom LIMIT 1),
            COALESCE((SELECT word_id FROM words CROSS JOIN reviews ON user_id = $3 AND word_id = id WHERE words.key = deck.atom LIMIT 1), {})
        FROM json_each($1) AS deck ORDER BY deck.key",
        audience.word_id("deck.atom")
    ));
    let keys = json(&Vec::from_iter(deck.words.iter().map(|it| Word::search_key(&it.word))));
    let found: Vec<(Option<i64>, Option<i64>)> =
        sql.bind(keys).bind(list).bind(actor.id).fetch_all(db).await?;
    let noted = answers.given.iter().skip(skipped).map(|given| {
        let (filed, elsewhere) = found[given.word as usize];
        WordAnswer {
            word: filed.or(elsewhere).unwrap_or_default(),
            key: Word::search_key(&deck.words[given.word as usize].word),
            typed: given.typed.clone(),
            list: filed.and(list),
            way: given.way,
            is_right: given.correct,
        }
    });
    let noted = Vec::from_iter(noted);
    progress::note(db, actor.id, &noted, occasion).await?;
    reviews::tally(db, &noted).await?;
    match answers.unit_to_play_next() {
        _ if noted.is_empty() => Ok(()),
        Some(unit) => progress::move_place(db, Some(actor.id), list, Some(unit)).await,
        None => progress::touch_place(db, actor.id, list).await,
    }
}
