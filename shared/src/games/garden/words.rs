//! Garden with words. Answers pay for the plants.

use alloc::vec::Vec;

use super::{Config, Event, Garden, Goal, GroundKind, PlantKind, Rulebook, Stage, Twist, Upgrade};
use crate::quiz::{self, Answers, WordRules};
use crate::run::{self, RunError, ticks};

/// How many questions come before each wave.
const QUESTIONS: u32 = 4;
/// How much of the usual first sun there is, in per cent.
const FIRST_SUN_PERCENT: u32 = 35;
/// What a right answer pays, and what each sunflower adds to that, up to so many.
const PAY: u32 = 50;
const PAY_A_SUNFLOWER: u32 = 10;
const MOST_SUNFLOWERS: usize = 5;
/// How much of that the first answer of a streak gets, the second, and each later one. A lucky guess is worth little.
const STREAK_PERCENTS: [u32; 3] = [40, 80, 100];
/// A player with less sun than this, or fewer cards than this on a belt, may ask for a question.
const SHORT_OF_SUN: u32 = 200;
const SHORT_OF_CARDS: usize = 3;
/// The fight goes on for this long between one question and the next that is asked for, so that guessing over
/// and over earns no more than knowing does.
const ASK_TICKS: u32 = ticks(10_000);

type Events = Vec<quiz::Event<GardenWords>>;

/// When Garden asks, and what it pays.
#[derive(Clone, Default)]
pub struct GardenWords {
    /// The last wave whose questions have come.
    wave: u32,
    /// The tick of play at the last question.
    asked_at: u32,
    /// The cards that have been earned for a belt, and wait for room on it.
    cards_owed: u32,
    rare_cards: usize,
}

/// What answers earn in Garden.
#[derive(Debug)]
pub enum GardenPrize {
    /// This much sun.
    Sun(u32),
    /// A card for the belt.
    Card,
    /// A free plant, for a streak.
    RareCard(PlantKind),
}

impl GardenWords {
    /// Each time that a streak grows by this many, it earns a rare card.
    pub const STREAK: u32 = 5;

    /// The sun that a right answer pays now, if it makes a streak this long.
    pub fn pay(game: &Garden, streak: u32) -> u32 {
        let sunflowers = game.plants.iter().filter(|it| it.kind == PlantKind::Sunflower);
        let bonus = sunflowers.take(MOST_SUNFLOWERS).count() as u32 * PAY_A_SUNFLOWER;
        let percent = STREAK_PERCENTS[(streak as usize).clamp(1, STREAK_PERCENTS.len()) - 1];
        ((PAY + game.upgrades.raise(bonus, Upgrade::Sunshine)) * percent / 100).next_multiple_of(5)
    }

    /// The strongest plants whose art a game's ground has.
    pub fn rare_plants(game: &Garden) -> &'static [PlantKind] {
        use PlantKind::{Bamboo, Double, Leek, Popcorn, Tomato};
        match game.ground_kind() {
            _ if game.level.is_none() || game.twist() == Twist::Lesson => &[Double],
            GroundKind::Lawn => &[Double, Tomato, Popcorn],
            GroundKind::Pond => &[Bamboo, Double, Popcorn],
            GroundKind::Orchard | GroundKind::Crags => &[Leek, Bamboo, Popcorn],
        }
    }
}

impl WordRules for GardenWords {
    type Game = Garden;
    type Prize = GardenPrize;

    fn start(rules: u32, config: &Config, seed: u32) -> Result<Garden, RunError> {
        let mut game =
            Garden::with_rulebook(run::rulebook(Rulebook::WITH_WORDS, rules)?, config, seed)?;
        game.sun = game.sun * FIRST_SUN_PERCENT / 100;
        Ok(game)
    }

    fn follow(&mut self, game: &mut Garden, _: &Answers, events: &mut Events) -> u32 {
        let has_room = game.hand.cards.len() < game.rules.level.hand_size;
        if let Some(level) = game.level.as_ref().filter(|_| self.cards_owed > 0 && has_room) {
            game.hand.deal(level, &mut game.rng);
            self.cards_owed -= 1;
            events.push(quiz::Event::Game(Event::Dealt));
        }
        // An escort's waves may follow one another with no rest.
        if !matches!(game.stage, Stage::Rest(_) | Stage::Wave) || self.wave == game.wave {
            return 0;
        }
        (self.wave, self.asked_at) = (game.wave, game.elapsed);
        QUESTIONS
    }

    fn reward(&mut self, game: &mut Garden, answers: &Answers, events: &mut Events) {
        let pay = if game.hand.is_belt { 0 } else { Self::pay(game, answers.streak) };
        game.deeds.count(Goal::Suns);
        (game.sun, self.cards_owed) = (game.sun + pay, self.cards_owed + u32::from(pay == 0));
        events.push(quiz::Event::Earned(if pay == 0 {
            GardenPrize::Card
        } else {
            GardenPrize::Sun(pay)
        }));
        if answers.streak.is_multiple_of(Self::STREAK) {
            let plants = Self::rare_plants(game);
            let kind = plants[self.rare_cards % plants.len()];
            self.rare_cards += 1;
            game.hand.gifts.push(kind);
            events.push(quiz::Event::Earned(GardenPrize::RareCard(kind)));
        }
    }

    fn offers_question(&self, game: &Garden) -> bool {
        let is_short = match game.hand.is_belt {
            true => game.hand.cards.len() < SHORT_OF_CARDS,
            false => game.sun < SHORT_OF_SUN,
        };
        is_short && game.is_clock_running() && game.elapsed >= self.asked_at + ASK_TICKS
    }

    fn take_offer(&mut self, game: &Garden) {
        self.asked_at = game.elapsed;
    }
}
