use alloc::collections::{BTreeMap, BTreeSet};
use alloc::vec::Vec;

/// The gap in level that a player accepts at once. It doubles with each step of waiting.
const NEAR: u32 = 2;
const STEP_MS: u64 = 500;
/// After this long any opponent will do.
const PATIENCE_MS: u64 = 2000;
/// After this long with no opponent, a player is alone.
const ALONE_MS: u64 = 3000;

/// Whom a player wants to battle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wish {
    /// Whoever is nearest in level.
    Anyone,
    /// The player with this id, who must ask for the same battle or for any.
    Player(i64),
    /// The bot.
    Bot,
}

/// A player and their opponent. `None` is the bot.
pub type Pairing = (i64, Option<i64>);

#[derive(Clone, Copy)]
struct Ticket {
    wish: Wish,
    level: u32,
    since: u64,
    is_alone: bool,
}

/// The players who wait, each at most once.
#[derive(Clone, Default)]
pub struct Matchmaker(BTreeMap<i64, Ticket>);

impl Matchmaker {
    /// Adds a player to the queue. Repeating the same wish keeps the player's position.
    pub fn join(&mut self, player: i64, level: u32, wish: Wish, now: u64) {
        if self.wish(player) != Some(wish) {
            self.0.insert(player, Ticket { wish, level, since: now, is_alone: false });
        }
    }

    /// Takes a player out of the queue, and returns what they were waiting for.
    pub fn leave(&mut self, player: i64) -> Option<Wish> {
        self.0.remove(&player).map(|ticket| ticket.wish)
    }

    /// What a player is waiting for.
    pub fn wish(&self, player: i64) -> Option<Wish> {
        self.0.get(&player).map(|ticket| ticket.wish)
    }

    /// Whether a player has waited so long that there can be nobody else.
    pub fn is_alone(&self, player: i64) -> bool {
        self.0.get(&player).is_some_and(|ticket| ticket.is_alone)
    }

    /// Everyone who waits.
    pub fn players(&self) -> impl Iterator<Item = i64> {
        self.0.keys().copied()
    }

    /// Pairs the players who can battle now, and takes them out of the queue.
    pub fn pair(&mut self, now: u64) -> Vec<Pairing> {
        let (mut pairings, mut open, mut wanted) = (Vec::new(), Vec::new(), BTreeSet::new());
        for (&player, &ticket) in &self.0 {
            match ticket.wish {
                Wish::Anyone => open.push((player, ticket)),
                Wish::Bot => pairings.push((player, None)),
                Wish::Player(other)
                    if player < other && self.wish(other) == Some(Wish::Player(player)) =>
                {
                    pairings.push((player, Some(other)));
                }
                Wish::Player(other)
                    if self.wish(other) == Some(Wish::Anyone) && wanted.insert(other) =>
                {
                    pairings.push((player, Some(other)));
                }
                Wish::Player(_) => {}
            }
        }
        open.retain(|(player, _)| !wanted.contains(player));
        open.sort_unstable_by_key(|&(player, ticket)| (ticket.level, ticket.since, player));
        let mut passed_over = Vec::<(i64, Ticket)>::new();
        for (player, ticket) in open {
            let is_near = |(_, below): &mut (i64, Ticket)| {
                ticket.level - below.level <= ticket.accepted_gap(now).max(below.accepted_gap(now))
            };
            match passed_over.pop_if(is_near) {
                Some((other, _)) => pairings.push((other, Some(player))),
                None => passed_over.push((player, ticket)),
            }
        }
        for player in pairings.iter().flat_map(|&(one, other)| [Some(one), other]).flatten() {
            self.0.remove(&player);
        }
        pairings
    }

    /// The players for whom [`Self::is_alone`] has become true since the last call.
    pub fn newly_alone(&mut self, now: u64) -> Vec<i64> {
        let lonely = self.0.iter_mut().filter(|(_, it)| !it.is_alone && now >= it.since + ALONE_MS);
        let mark = |(&player, ticket): (&i64, &mut Ticket)| {
            ticket.is_alone = true;
            player
        };
        lonely.map(mark).collect()
    }
}

impl Ticket {
    /// The widest gap in level that this player accepts by now.
    fn accepted_gap(self, now: u64) -> u32 {
        match now - self.since {
            PATIENCE_MS.. => u32::MAX,
            waited => NEAR << (waited / STEP_MS),
        }
    }
}
