//! Blocks with words.

use engine::audio;
use engine::game_info::GameInfo;
use engine::records::Records;
use engine::scene::ResultCard;
use platform::format::count;
use platform::i18n::{QuizStrings, T, fill, t};
use quiz::menu::{self, Offer};
use quiz::{Host, PadActions, results};
use shared::api::{Deck, WORDS};
use shared::games::blocks::{Blocks, BlocksPrize, BlocksWords, Config, Ending, Mode};
use shared::quiz::{WithWords, WordGame};
use shared::run::Session;
use yew::{AttrValue, Html};

use super::info::INFO;
use super::records::SCORING;
use super::scene::BlocksScene;

static WORDS_INFO: GameInfo = GameInfo {
    modes: &[WORDS],
    has_words: true,
    guide: &[T::BlocksWordsGuide, T::QuestionsGuide, T::BlocksGuideGoal],
    scoring: SCORING,
    ..INFO
};

impl Host for BlocksScene {
    type Rules = BlocksWords;

    const WORDS_INFO: &GameInfo = &WORDS_INFO;
    const WORDS_STRINGS: &[&str] = &["lang", "blocks/lang", "quiz/lang"];
    const PURPOSE: T = T::AnswersClearRows;
    const PAD: PadActions = PadActions {
        moves: ["left", "right", "hardDrop", "softDrop"],
        pick: "rotate",
        unpick: "rotateBack",
    };

    fn offer((): &(), deck: &Deck) -> Offer {
        Offer {
            start: menu::start(Config { mode: Mode::Marathon }, deck),
            blurb: T::BlocksWordsBlurb,
            best: results::best(&Records::load(INFO.name), deck).map(|it| it.0),
            options: Html::default(),
        }
    }

    fn show_prize(&mut self, _: &Blocks, prize: BlocksPrize, _: f64) -> Option<AttrValue> {
        self.view.new_piece();
        let (sound, news) = match prize {
            BlocksPrize::Row(row, blocks, points) => {
                self.effects.sweep(row, blocks, 1);
                ("blocks.clear", fill(T::RowCleared, &[&count(points)]))
            }
            BlocksPrize::Bomb(0) => ("quiz.prize", t(T::BombArmed)),
            BlocksPrize::Bomb(points) => ("quiz.prize", fill(T::BombCharged, &[&count(points)])),
            BlocksPrize::Blast(rows) => {
                rows.into_iter().for_each(|(row, blocks)| self.effects.sweep(row, blocks, 4));
                ("blocks.quad", t(T::BombWentOff))
            }
        };
        audio::play(sound);
        Some(news)
    }

    fn meters(game: &WithWords<BlocksWords>) -> [(&'static str, u32, u32); 2] {
        let questions = match game.game().mode() {
            Mode::Versus => ("book", 0, 0),
            _ => ("book", game.answers().count(), BlocksWords::QUESTIONS),
        };
        [questions, ("bomb", game.rules().bombs, 0)]
    }

    fn stake(game: &WithWords<BlocksWords>) -> Option<(&'static str, u32)> {
        Some(match game.game().mode() {
            Mode::Versus => ("bomb", 1),
            _ => ("star", BlocksWords::points(game.answers().streak + 1)),
        })
    }

    fn record_with_words(records: &Records, session: &Session<WithWords<BlocksWords>>) {
        results::record(records, session);
    }

    fn result_with_words(&self, session: &Session<WithWords<BlocksWords>>) -> ResultCard {
        let is_finished = session.game().game().ending() == Some(Ending::Finished);
        results::card(session, if is_finished { T::Finished } else { T::GameOver }, is_finished)
    }
}
