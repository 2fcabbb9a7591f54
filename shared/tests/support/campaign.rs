//! A sensible player of Garden's campaign. It knows no level: it reads the wave that is coming,
//! favours the cards that answer it, and plants along the zombies' way.

use shared::games::garden::PlantKind::*;
use shared::games::garden::{
    Command, Config, Cover, Garden, GroundKind, Heading, Level, PlantKind, Point, Stage, Twist,
    Upgrade, Zombie,
};
use shared::rng::Rng;
use shared::run::{Session, ticks};

use super::garden::free_ground;

/// It acts this often.
const REACTION_TICKS: u32 = ticks(300);
/// It buys at most one plant in this time. Like a player, it stands still for a third of it to do so.
const TURN_TICKS: u32 = 9 * REACTION_TICKS;
const SUNFLOWERS: usize = 6;
/// The length of a step along a zombie's way.
const STRIDE: i32 = 20;

/// The endless game, and then the campaign, so that a level's number is its index.
pub fn levels() -> Vec<Level> {
    serde_json::from_str(include_str!("../../../static/assets/garden/campaign.json")).unwrap()
}

/// The cards that a level suggests.
pub fn suggested(level: &Level) -> Vec<PlantKind> {
    level.plants.iter().copied().take(6).collect()
}

/// Chooses those of `hand` that the level offers, if it has a choice, and ends the setup.
pub fn choose(session: &mut Session<Garden>, hand: &[PlantKind]) {
    let held = session.game().hand.cards.clone();
    let (unwanted, missing) =
        (held.iter().filter(|it| !hand.contains(it)), hand.iter().filter(|it| !held.contains(it)));
    for &kind in unwanted.chain(missing) {
        session.command(Command::Toggle(kind));
    }
    session.command(Command::Begin);
}

pub fn begin(level: &Level, hand: &[PlantKind], seed: u32) -> Session<Garden> {
    let mut session = Session::new("test".into(), Config::from(level), seed).unwrap();
    choose(&mut session, hand);
    session
}

/// Plays until the end, or until `is_done`, which is asked before each tick.
pub fn play_until(session: &mut Session<Garden>, mut is_done: impl FnMut(&Garden) -> bool) {
    let mut rng = Rng::new(session.run().seed);
    while !session.is_over() && !is_done(session.game()) {
        act(session, &mut rng);
        session.tick();
        while session.next_event().is_some() {}
    }
}

pub fn play(level: &Level, hand: &[PlantKind], seed: u32) -> Garden {
    let mut session = begin(level, hand, seed);
    play_until(&mut session, |_| false);
    session.game().clone()
}

/// To be called before each tick.
pub fn act(session: &mut Session<Garden>, rng: &mut Rng) {
    for command in commands(session.game(), rng) {
        session.command(command);
    }
}

/// What it does before a tick.
pub fn commands(game: &Garden, rng: &mut Rng) -> Vec<Command> {
    if let Stage::Upgrade(offer) = game.stage {
        use Upgrade::*;
        let liking = [Attack, Rapid, Frost, Sunshine, Range, Thorns, Walls, Burst];
        return vec![Command::Choose(liking.into_iter().find(|it| offer.contains(it)).unwrap())];
    } else if !game.elapsed.is_multiple_of(REACTION_TICKS) {
        return Vec::new();
    }
    let at = game.gardener.at;
    let goal = errand(game)
        .filter(|it| !it.is_within(40, at) && game.elapsed % TURN_TICKS >= TURN_TICKS / 3);
    let walk = Command::Walk(goal.map(|it| Heading::of(it - at)));
    let splash = is_splash_worthwhile(game).then_some(Command::Splash);
    let purchase = game.elapsed.is_multiple_of(TURN_TICKS).then(|| purchase(game, rng));
    purchase.flatten().into_iter().chain(splash).chain([walk]).collect()
}

/// Whether a zombie calls for the watering can.
fn is_urgent(game: &Garden, zombie: &Zombie) -> bool {
    zombie.stats.is_boss() && zombie.windup.is_some() || zombie.at.is_within(90, game.brain.at)
}

/// Where the gardener is most needed.
fn errand(game: &Garden) -> Option<Point> {
    let nearest = |places: &mut dyn Iterator<Item = Point>| {
        places.min_by_key(|it| it.distance_squared(game.gardener.at))
    };
    let (zombies, plants) = (|| game.zombies.iter(), || game.plants.iter());
    let can_splash = game.splash_wait() == Some(0);
    nearest(&mut zombies().filter(|it| it.is_thief()).map(|it| it.at))
        .or_else(|| {
            nearest(&mut zombies().filter(|it| can_splash && is_urgent(game, it)).map(|it| it.at))
        })
        .or_else(|| {
            nearest(&mut plants().filter(|it| it.is_drooping(game.elapsed)).map(|it| it.at))
        })
        .or_else(|| nearest(&mut game.suns.iter().map(|it| it.at)))
        .or_else(|| (game.twist() == Twist::Escort).then_some(game.brain.at))
        .or_else(|| nearest(&mut zombies().filter(|it| it.chewing.is_some()).map(|it| it.at)))
}

fn is_splash_worthwhile(game: &Garden) -> bool {
    let near = || game.zombies.iter().filter(|it| it.at.is_within(130, game.gardener.at));
    near().any(|it| is_urgent(game, it)) || near().filter(|it| it.chewing.is_some()).count() >= 3
}

/// The steps of a walk to the brain, from the brain's end.
fn lane(game: &Garden, mut from: Point) -> Vec<Point> {
    let mut steps = vec![from];
    while !from.is_within(STRIDE, game.brain.at) && steps.len() < 150 {
        from = from + (game.ground.way(from, game.brain.at) - from).stretched(STRIDE);
        steps.push(from);
    }
    steps.reverse();
    steps
}

fn purchase(game: &Garden, rng: &mut Rng) -> Option<Command> {
    let holds = |kind| game.hand.is_ready(kind, game.elapsed);
    if let Some(at) = crowd(game).filter(|_| holds(Popcorn))
        && let Some(at) = free_ground(game, Popcorn, at, rng).filter(|it| it.is_within(70, at))
    {
        return Some(Command::Plant(Popcorn, at.spot()));
    }
    let (brain, tombstones) = (game.brain.at, game.ground.tombstones());
    let first = game.zombies.iter().map(|it| it.at).min_by_key(|it| it.distance_squared(brain));
    let threat = first.unwrap_or(tombstones[rng.below(tombstones.len() as u32) as usize]);
    let kind = if let Some(&gift) = game.hand.gifts.first().filter(|&&it| it != Popcorn) {
        gift
    } else if game.hand.is_belt {
        *game.hand.cards.iter().find(|&&it| it != Popcorn)?
    } else {
        wanted(game, threat)?
    };
    let ahead = match kind {
        Sunflower => -70,
        Leek => 20,
        Burr => 260,
        Nut | TallNut => 250,
        Turnip | Lotus | Glowcap => 205,
        Mint | Gourd | Aloe => 180,
        _ => 120,
    };
    let near = match (ahead, game.level.as_ref()?.route.get(game.brain.stops)) {
        // The tortoise walks on, so whatever can stand anywhere goes where it will be.
        (..=120, Some(&next)) => brain + (Point::from(next) - brain).stretched(130),
        (..0, None) => brain + (threat - brain).stretched(ahead),
        _ => {
            let steps = lane(game, threat);
            steps[(steps.len() - 1).min((ahead / STRIDE) as usize)]
        }
    };
    free_ground(game, kind, near, rng).map(|at| Command::Plant(kind, at.spot()))
}

/// A place where a blast would be worth its price.
fn crowd(game: &Garden) -> Option<Point> {
    let worth = |at: Point| -> u32 {
        let near = game
            .zombies
            .iter()
            .filter(|it| it.at.is_within(95, at) && it.cover != Some(Cover::Stealth));
        near.map(|it| (it.health + it.armour).min(650)).sum()
    };
    let is_belt_full = game.hand.is_belt && game.hand.cards.len() > 3;
    let places = game.zombies.iter().map(|it| it.at).filter(|it| it.is_within(420, game.brain.at));
    places
        .max_by_key(|&it| worth(it))
        .filter(|&it| worth(it) >= if is_belt_full { 200 } else { 650 })
}

/// Whether this wave or the next has a zombie that a plant is the answer to.
fn is_coming(game: &Garden, kind: PlantKind) -> bool {
    let waves = game.wave..=(game.wave + 1).min(game.last_wave().unwrap_or(u32::MAX));
    waves.flat_map(|it| game.packs(it)).any(|it| it.0.answer == Some(kind))
}

/// The card to save up for.
fn wanted(game: &Garden, threat: Point) -> Option<PlantKind> {
    let count = |kind| game.plants.iter().filter(|it| it.kind == kind).count();
    let attackers = game.plants.iter().filter(|it| it.stats.weapon().is_some()).count();
    let holds = |kind| game.hand.is_ready(kind, game.elapsed);
    let is_dark = game.ground_kind() == GroundKind::Orchard || is_coming(game, Glowcap);
    let is_threatened = attackers > 1 && threat.is_within(480, game.brain.at);
    let needs_wall = is_threatened && count(Nut) + count(TallNut) <= game.wave as usize / 2;
    let is_late = game.last_wave().is_some_and(|it| game.wave == it);
    let support = [
        (Sunflower, !is_late && count(Sunflower) < SUNFLOWERS.min(2 + attackers)),
        (Glowcap, is_dark && count(Glowcap) < 3.min(attackers.div_ceil(3))),
        (TallNut, needs_wall && (game.wave > 1 || is_coming(game, TallNut))),
        (Nut, needs_wall),
        (Aloe, count(Aloe) < 2.min(attackers / 4)),
    ];
    let share = |kind| match kind {
        Shooter | Double | Lotus | Tomato | Bamboo => 6,
        Turnip | Leek | Dandelion => 3,
        Mint | Gourd | Burr => 1,
        _ => 0,
    } * if kind != Shooter && is_coming(game, kind) { 2 } else { 1 };
    let spent = |kind| (2 * count(kind) as u32 + 1) * game.cost(kind) * 12 / share(kind);
    let weapons = game.hand.cards.iter().copied().filter(|&it| share(it) > 0 && holds(it));
    let needed = support.into_iter().find(|&(kind, is_needed)| is_needed && holds(kind));
    needed.map(|it| it.0).or(weapons.min_by_key(|&it| spent(it)))
}
