use alloc::vec::Vec;

use serde::Serialize;

use super::dealer::Dealer;
use super::{Answers, Command, Config, Event, OpenQuestion, Tally, Verdict, WordGame, WordRules};
use crate::api::Question;
use crate::run::{Game, RunError};

/// What dealing or judging a question costs, as [`Game::effort`] counts.
const QUESTION_EFFORT: u32 = 300;

/// A game with words. While a question is open the game stands still, so thinking costs nothing.
#[derive(Clone)]
pub struct WithWords<R: WordRules> {
    game: R::Game,
    rules: R,
    answers: Answers,
    dealer: Dealer,
    question: Option<OpenQuestion>,
    /// How many more questions come before the game goes on.
    questions_left: u32,
    waits_for_start: bool,
    /// That of the last step.
    effort: u32,
}

/// The game's own snapshot, with its words.
#[derive(Serialize)]
pub struct Snapshot<S> {
    #[serde(flatten)]
    game: S,
    words: Tally,
    /// The question that awaits its answer.
    question: Option<Question>,
}

impl<R: WordRules> WithWords<R> {
    /// The game underneath.
    pub fn game(&self) -> &R::Game {
        &self.game
    }

    /// The game's word rules, as they stand.
    pub fn rules(&self) -> &R {
        &self.rules
    }

    /// The question that is open, or whose verdict is showing.
    pub fn question(&self) -> Option<&OpenQuestion> {
        self.question.as_ref()
    }

    /// How many more questions follow that one at once.
    pub fn questions_left(&self) -> u32 {
        self.questions_left
    }

    /// The places of the words that come next if none is missed, so that their sounds can be fetched ahead.
    pub fn coming(&self) -> &[u8] {
        self.dealer.coming()
    }

    /// Whether the game stands still.
    pub fn is_held(&self) -> bool {
        self.question.is_some() || self.waits_for_start
    }

    /// Whether [`Command::Ask`] is possible.
    pub fn offers_question(&self) -> bool {
        !self.is_held() && !self.is_over() && self.rules.offers_question(&self.game)
    }

    /// Takes one of the game's own steps, which returns whether it was possible.
    fn step(
        &mut self,
        events: &mut Vec<Event<R>>,
        step: impl FnOnce(&mut R::Game, &mut Vec<<R::Game as Game>::Event>) -> bool,
    ) -> bool {
        let mut own = Vec::new();
        let is_taken = step(&mut self.game, &mut own);
        self.effort = self.game.effort(&own);
        events.extend(own.into_iter().map(Event::Game));
        if is_taken {
            self.questions_left += self.rules.follow(&mut self.game, &self.answers, events);
            self.ask_next(events);
        }
        is_taken
    }

    fn ask_next(&mut self, events: &mut Vec<Event<R>>) {
        if self.question.is_none() && self.questions_left > 0 && !self.is_over() {
            let (word, asked) = self.dealer.deal(&self.answers.deck);
            self.question = Some(OpenQuestion { word, asked, picks: Vec::new(), verdict: None });
            (self.questions_left, self.effort) = (self.questions_left - 1, QUESTION_EFFORT);
            events.push(Event::Asked);
        }
    }

    fn pick(&mut self, option: u8, events: &mut Vec<Event<R>>) -> bool {
        let Some(question) = &mut self.question else { return false };
        if !question.pick(option) {
            return false;
        }
        self.effort = QUESTION_EFFORT;
        events.push(question.verdict.map_or(Event::Picked, |it| Event::Answered(it.is_right)));
        if let Some(Verdict { is_right, .. }) = question.verdict {
            self.answers.add(
                question.word,
                question.asked.question.way,
                question.answer(),
                is_right,
            );
            self.dealer.take_back(question.word, is_right);
        }
        true
    }

    /// The reward comes as the question leaves, so that nothing covers it.
    fn close(&mut self, events: &mut Vec<Event<R>>) {
        let Some(question) = self.question.take() else { return };
        events.push(Event::Closed);
        if question.verdict.is_some_and(|it| it.is_right) {
            self.rules.reward(&mut self.game, &self.answers, events);
        }
        self.questions_left += self.rules.follow(&mut self.game, &self.answers, events);
        self.ask_next(events);
    }
}

impl<R: WordRules> WordGame for WithWords<R> {
    fn answers(&self) -> &Answers {
        &self.answers
    }
}

impl<R: WordRules> Game for WithWords<R> {
    const NAME: &'static str = R::Game::NAME;
    const RULES: u32 = R::Game::RULES;

    type Config = Config<<R::Game as Game>::Config>;
    type Command = Command<<R::Game as Game>::Command>;
    type Event = Event<R>;
    type Snapshot = Snapshot<<R::Game as Game>::Snapshot>;

    fn new(rules: u32, config: &Self::Config, seed: u32) -> Result<Self, RunError> {
        let (answers, game) = (Answers::new(&config.words)?, R::start(rules, &config.game, seed)?);
        let mut layer = Self {
            waits_for_start: R::waits_for_start(&game),
            game,
            rules: R::default(),
            answers,
            dealer: Dealer::new(&config.words, seed),
            question: None,
            questions_left: 0,
            effort: 0,
        };
        layer.step(&mut Vec::new(), |_, _| true);
        Ok(layer)
    }

    fn apply(&mut self, command: Self::Command, events: &mut Vec<Self::Event>) -> bool {
        match command {
            _ if self.is_over() => return false,
            Command::Play(own) if !self.is_held() || R::is_from_match(&own) => {
                return self.step(events, |game, events| game.apply(own, events));
            }
            Command::Pick(option) => return self.pick(option, events),
            Command::Unpick => {
                let open = self.question.as_mut().filter(|it| it.verdict.is_none());
                let Some(_) = open.and_then(|it| it.picks.pop()) else { return false };
                events.push(Event::Picked);
            }
            Command::Ask if self.offers_question() => {
                self.rules.take_offer(&self.game);
                self.questions_left = 1;
                self.ask_next(events);
            }
            Command::Start if self.waits_for_start => {
                (self.waits_for_start, self.questions_left) = (false, 0);
                self.close(events);
            }
            _ => return false,
        }
        true
    }

    fn tick(&mut self, events: &mut Vec<Self::Event>) {
        self.effort = 1;
        match self.question.as_mut().map(|it| &mut it.verdict) {
            Some(Some(Verdict { ticks_left: 1, .. })) => self.close(events),
            Some(Some(verdict)) => verdict.ticks_left -= 1,
            Some(None) => {}
            None if self.waits_for_start => {}
            None => {
                self.step(events, |game, events| {
                    game.tick(events);
                    true
                });
            }
        }
    }

    fn effort(&self, _: &[Self::Event]) -> u32 {
        self.effort
    }

    fn is_over(&self) -> bool {
        self.game.is_over() || self.answers.count() >= Answers::MOST
    }

    fn score(&self) -> u32 {
        self.game.score()
    }

    fn snapshot(&self) -> Self::Snapshot {
        let open = self.question.as_ref().filter(|it| it.verdict.is_none());
        let mut words = self.answers.tally();
        words.asked += u32::from(open.is_some());
        Snapshot {
            game: self.game.snapshot(),
            words,
            question: open.map(|it| it.asked.question.clone()),
        }
    }
}
