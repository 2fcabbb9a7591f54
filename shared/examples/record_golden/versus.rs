//! One seat of a match: a bot plays it, and attacks come at random.

use shared::api::MatchSetup;
use shared::bots::Bot;
use shared::games::blocks::Blocks;
use shared::games::link::Link;
use shared::run::ticks;
use shared::versus::Versus;

use crate::recorder::record;
use crate::trace::Observed;

pub fn record_all() {
    let blocks = ["garbage raised", "attack in overtime", "command Parry", "command Handicap"];
    record_seat::<Blocks>("versus", 4, true, &[1, 1, 2, 4], &blocks);
    let items =
        ["used Hint", "used Bomb", "used Freeze", "hit Freeze", "hit Mirror", "hit PutBack"];
    record_seat::<Link>("race-items", 3, true, &[2, 3, 4], &items);
    record_seat::<Link>("race-plain", 3, false, &[2], &[]);
}

fn record_seat<G: Versus + Observed>(
    name: &str,
    level: u8,
    items: bool,
    attacks: &[u8],
    wanted: &[&str],
) {
    let config =
        G::config(&MatchSetup { rules: G::RULES, items, ..MatchSetup::default() }).unwrap();
    record::<G>(name, config, wanted, |session, rng| {
        let mut bot = G::Bot::new(level, rng.below(1000));
        session.game().opening(1, rng).into_iter().for_each(|it| _ = session.command(it));
        while !session.is_over() {
            let now = session.run().ticks;
            let gap = if now < ticks(200_000) { ticks(8000) } else { ticks(500) };
            let attack = attacks[rng.below(attacks.len() as u32) as usize];
            let hit = G::hit(attack, now + 30, rng).filter(|_| rng.below(gap) == 0);
            let parry = G::parry(1).filter(|_| hit.is_some() && rng.below(4) == 0);
            hit.into_iter()
                .chain(parry)
                .chain(bot.act(session.game()))
                .for_each(|it| _ = session.command(it));
            session.tick();
        }
    });
}
