//! The sound of each event.

use engine::audio;
use shared::games::garden::PlantKind::{Glowcap, Nut, Sunflower, TallNut};
use shared::games::garden::{Event, Move, Stage};

use super::character::Character;

/// A crowd makes one sound no more often than this.
const GAP_MS: f64 = 90.0;
/// Suns that are gathered in quick succession climb these notes.
const SCALE: [f32; 6] = [1.0, 1.122, 1.26, 1.498, 1.682, 2.0];
const STREAK_MS: f64 = 800.0;

#[derive(Default)]
pub struct Sounds {
    /// When each sound was last played.
    played: Vec<(&'static str, f64)>,
    /// How many suns came in a row before the last, and when that was.
    streak: (usize, f64),
}

fn name(event: Event) -> Option<&'static str> {
    Some(match event {
        Event::Entered(Stage::Setup | Stage::Upgrade(_)) | Event::Escaped(_) => return None,
        Event::Entered(Stage::Rest(_)) => "choose",
        Event::Entered(Stage::Wave) | Event::Rush => "wave",
        Event::Entered(Stage::Cheer(_)) => "cleared",
        Event::Entered(Stage::Victory) => "won",
        Event::Entered(Stage::Defeat) => "lost",
        Event::Planted(..) => "plant",
        Event::Dug(..) => "dig",
        Event::Eaten(..) => "gulp",
        Event::Burst(_) | Event::Brainwave | Event::Moved(Move::Smash(_), _) => "burst",
        Event::Gathered(_) => "sun",
        Event::Worked(kind, ..) => Character::Plant(kind).id(),
        Event::Hit { is_blocked: true, .. } => "clank",
        Event::Hit { .. } | Event::Landed(_) => "splat",
        Event::Spawned(breed, _) | Event::Unmasked(breed, _) | Event::Enraged(breed) => {
            Character::Zombie(breed).id()
        }
        Event::ArmourLost(..) => "clatter",
        Event::Killed(..) => "fall",
        Event::Bitten(..) => "bite",
        Event::BrainBitten => "alarm",
        Event::Dealt => "dealt",
        Event::Splashed(_) => "splash",
        Event::Thirsty | Event::Moved(Move::Lull(_), _) => "thirsty",
        Event::Tended(_) | Event::Moved(Move::Heal(_), _) => "tended",
        Event::Robbed(..) => "robbed",
        Event::Caught(..) => "caught",
        Event::WindingUp(..) => "windup",
        Event::Foiled(_) => "foiled",
        Event::Gust | Event::Moved(..) => "gust",
    })
}

impl Sounds {
    pub fn react(&mut self, event: Event, now: f64) {
        // These never attack, so this is when they are heard.
        if let Event::Planted(kind @ (Sunflower | Nut | TallNut | Glowcap), _) = event {
            self.play(Character::Plant(kind).id(), now);
        }
        if let Event::Gathered(_) = event {
            let (count, last) = self.streak;
            self.streak = (if now - last < STREAK_MS { count + 1 } else { 0 }, now);
            audio::play_at("garden.sun", SCALE[self.streak.0.min(SCALE.len() - 1)]);
        } else if let Some(name) = name(event) {
            self.play(name, now);
        }
    }

    fn play(&mut self, name: &'static str, now: f64) {
        self.played.retain(|it| now - it.1 < GAP_MS);
        if self.played.iter().all(|it| it.0 != name) {
            self.played.push((name, now));
            audio::play_at(
                &["garden.", name].concat(),
                0.96 + 0.08 * js_sys::Math::random() as f32,
            );
        }
    }
}
