//! Decks, and players of the games with words.

use shared::api::{Card, Deck, Hearing};
use shared::bots::{BlocksBot, Bot, Pupil, WordsBot};
use shared::games::blocks::{self, BlocksWords};
use shared::games::garden::{self, GardenWords, Level};
use shared::games::link::words::{Options, WordLink};
use shared::quiz::{Command, Config, WithWords};
use shared::rng::Rng;
use shared::run::{Game, Session, ticks};
use shared::words::deck;

use super::campaign;

/// How long a child takes over a question, or over a pair.
pub const THINKING_TICKS: u32 = ticks(3500);

const FARM: &str = "cat 猫|dog 狗|pig 猪|cow 奶牛|horse 马|duck 鸭子|sheep 绵羊|rabbit 兔子|frog 青蛙|bee 蜜蜂|\
    rice 米饭|bread 面包|milk 牛奶|egg 鸡蛋|tree 树|river 河|gate 大门|tractor 拖拉机|butterfly 蝴蝶|get up 起床";

/// Cards from `word meaning|word meaning`. A meaning of `-` is none.
pub fn cards(entries: &str) -> Vec<Card> {
    let card = |entry: &str| {
        let (word, meaning) = entry.rsplit_once(' ').unwrap();
        let audio = Some(format!("/api/v1/audio/{word}.mp3"));
        let meaning_zh = (meaning != "-").then(|| meaning.into());
        Card { word: word.into(), meaning_zh, audio, ..Card::default() }
    };
    entries.split('|').map(card).collect()
}

/// A deck of new words, whose spares are those of [`farm`].
pub fn deck_of(entries: &str) -> Deck {
    let words = Vec::from_iter(cards(entries).into_iter().map(|it| (it, 0)));
    Deck {
        list: "Farm".into(),
        ..deck::deck(&words, &cards(FARM), Hearing::Recordings, &mut Rng::new(1))
    }
}

/// Twenty words.
pub fn farm() -> Deck {
    deck_of(FARM)
}

pub fn begin<G: Game<Config = Config<C>>, C>(game: C, words: Deck, seed: u32) -> Session<G> {
    Session::new("test".into(), Config { game, words }, seed).unwrap()
}

/// Plays to the end. `act` gives the commands before each tick.
pub fn play_out<G: Game, I: IntoIterator<Item = G::Command>>(
    session: &mut Session<G>,
    mut act: impl FnMut(&G) -> I,
) {
    while !session.is_over() {
        for command in act(session.game()) {
            session.command(command);
        }
        session.tick();
        while session.next_event().is_some() {}
    }
}

fn pupil(session: &Session<impl Game>, knows_percent: u32) -> Pupil {
    Pupil::new(knows_percent, THINKING_TICKS, session.run().seed)
}

/// With the weakest bot's hands: a piece in three seconds, and a third of them misplaced.
pub fn finish_blocks(session: &mut Session<WithWords<BlocksWords>>, knows_percent: u32) {
    let mut bot = WordsBot(BlocksBot::new(1, session.run().seed), pupil(session, knows_percent));
    play_out(session, |game| bot.act(game));
}

/// With the sensible gardener's hands. It asks for a question whenever it can.
pub fn finish_garden(session: &mut Session<WithWords<GardenWords>>, knows_percent: u32) {
    let (mut pupil, mut rng) = (pupil(session, knows_percent), Rng::new(session.run().seed));
    session.command(Command::Play(garden::Command::Begin));
    play_out(session, |game| match game.question() {
        Some(question) => Vec::from_iter(pupil.pick(question).map(Command::Pick)),
        None if game.offers_question() => vec![Command::Ask],
        None => campaign::commands(game.game(), &mut rng).into_iter().map(Command::Play).collect(),
    });
}

pub fn finish_link(session: &mut Session<WordLink>, knows_percent: u32) {
    let mut pupil = pupil(session, knows_percent);
    play_out(session, |game| pupil.pair(game));
}

pub fn blocks(knows_percent: u32, seed: u32) -> Session<WithWords<BlocksWords>> {
    let mut session = begin(blocks::Config::default(), farm(), seed);
    finish_blocks(&mut session, knows_percent);
    session
}

pub fn garden(level: &Level, knows_percent: u32, seed: u32) -> Session<WithWords<GardenWords>> {
    let mut session = begin(level.into(), farm(), seed);
    finish_garden(&mut session, knows_percent);
    session
}

pub fn link(knows_percent: u32, seed: u32) -> Session<WordLink> {
    let mut session = begin(Options::default(), farm(), seed);
    finish_link(&mut session, knows_percent);
    session
}
