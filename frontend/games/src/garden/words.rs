//! Garden with words.

use engine::audio;
use engine::game_info::GameInfo;
use engine::records::Records;
use engine::scene::{Note, ResultCard};
use platform::format::count;
use platform::i18n::{GardenStrings, QuizStrings, T, fill, t};
use platform::nav;
use quiz::menu::{self, Offer};
use quiz::{Host, PadActions, results};
use shared::api::{Deck, WORDS};
use shared::games::garden::{Config, Garden, GardenPrize, GardenWords, Level};
use shared::quiz::{WithWords, WordGame};
use shared::run::{Game, Session};
use ui::search::select;
use yew::{AttrValue, Html};

use super::assets::Assets;
use super::character::Character;
use super::info::INFO;
use super::menu::offered_level;
use super::progress::{self, Board};
use super::scene::GardenScene;
use super::{names, records};

static WORDS_INFO: GameInfo = GameInfo {
    modes: &[WORDS],
    has_words: true,
    guide: &[T::GardenWordsGuide, T::QuestionsGuide, T::GardenGuideZombies, T::GardenGuideGardener],
    scoring: records::SCORING,
    ..INFO
};

fn board(game: &Garden) -> Board {
    Board::Words(game.level.as_ref().map_or(0, |it| it.number))
}

/// The choice among the levels that are open.
fn levels(offered: &Level, records: &Records) -> Html {
    let reached = progress::reached(records);
    let numbers = (1..=reached).chain((offered.number > reached).then_some(offered.number));
    let option = |number: u32| {
        let stars = "★".repeat(progress::stars(records, number) as usize);
        (number.to_string(), format!("{} {stars}", names::level(number)).into())
    };
    let choice = select(
        T::GardenLevel,
        &offered.number.to_string(),
        numbers.map(option).collect(),
        |number| nav::set_query("level", &number),
    );
    let notice = (offered.number > reached)
        .then(|| ui::text("notice", fill(T::LevelNotOpen, &[&names::level(offered.number)])));
    Html::from_iter([choice].into_iter().chain(notice))
}

impl Host for GardenScene {
    type Rules = GardenWords;

    const WORDS_INFO: &GameInfo = &WORDS_INFO;
    const WORDS_STRINGS: &[&str] = &["lang", "garden/lang", "quiz/lang"];
    const PURPOSE: T = T::AnswersPay;
    const PAD: PadActions =
        PadActions { moves: ["left", "right", "up", "down"], pick: "confirm", unpick: "putAway" };

    fn offer(assets: &Assets, deck: &Deck) -> Offer {
        let (level, records) = (offered_level(assets), Records::load(INFO.name));
        let best = Board::Words(level.number).best(&records).score;
        Offer {
            start: menu::start(Config::from(level), deck),
            blurb: T::GardenWordsBlurb,
            best: (progress::stars_in(best) > 0).then_some(best),
            options: levels(level, &records),
        }
    }

    fn show_prize(&mut self, _: &Garden, prize: GardenPrize, _: f64) -> Option<AttrValue> {
        let (sound, news) = match prize {
            GardenPrize::Sun(sun) => ("garden.sun", fill(T::SunEarned, &[&count(sun)])),
            GardenPrize::Card => ("quiz.prize", t(T::CardEarned)),
            GardenPrize::RareCard(kind) => {
                ("quiz.prize", fill(T::RareCardEarned, &[&t(Character::Plant(kind).name())]))
            }
        };
        audio::play(sound);
        Some(news)
    }

    fn meters(game: &WithWords<GardenWords>) -> [(&'static str, u32, u32); 2] {
        [("item", game.answers().streak % GardenWords::STREAK, GardenWords::STREAK), ("book", 0, 0)]
    }

    fn stake(game: &WithWords<GardenWords>) -> Option<(&'static str, u32)> {
        let (garden, streak) = (game.game(), game.answers().streak + 1);
        Some(if garden.hand.is_belt {
            ("item", 1)
        } else {
            ("sun", GardenWords::pay(garden, streak))
        })
    }

    fn record_with_words(records: &Records, session: &Session<WithWords<GardenWords>>) {
        let game = session.game().game();
        progress::meet(records, game);
        let score = if session.is_over() { game.score() } else { 0 };
        board(game).offer(records, score, game.waves_cleared(), &session.run().id);
    }

    fn result_with_words(&self, session: &Session<WithWords<GardenWords>>) -> ResultCard {
        let (game, answers) = (session.game().game(), session.game().answers());
        let start = |level: &Level| menu::start(Config::from(level), &answers.deck);
        let card = records::card(game, &session.run().id, board(game), &self.assets.levels, &start);
        let advise = |(kind, text)| {
            (kind, if matches!(kind, Note::Tip) { t(T::GardenWordsTip) } else { text })
        };
        let notes = card.notes.iter().cloned().map(advise).collect();
        ResultCard {
            facts: Vec::new(),
            notes,
            extra: results::words(Garden::NAME, answers),
            ..card
        }
    }
}
