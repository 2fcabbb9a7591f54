//! The games with words, played by a pupil who knows most of them.

use shared::bots::{BlocksBot, Bot, Pupil, WordsBot};
use shared::games::blocks::{self, BlocksWords, Mode};
use shared::games::garden::{GardenWords, Twist};
use shared::games::link::words::{Options, WordLink};
use shared::quiz::{Command, Config, WithWords};
use shared::rng::Rng;
use shared::run::{Session, ticks};

use crate::recorder::record;
use crate::support::{campaign, words};

const KNOWS_PERCENT: u32 = 70;
const SHORT: &str = "horse 马|sheep 绵羊|rabbit 兔子|get up 起床|numbat -|big 大的|large 大的";
const WAYS: [&str; 6] = [
    "right ChooseMeaning",
    "right ChooseWord",
    "right Tiles",
    "missed ChooseMeaning",
    "missed ChooseWord",
    "missed Tiles",
];

pub fn record_all() {
    let blocks = |mode| Config { game: blocks::Config { mode }, words: words::deck_of(SHORT) };
    let wanted = [&WAYS[..], &["earned Row", "earned Bomb", "command Unpick"]].concat();
    record::<WithWords<BlocksWords>>("marathon", blocks(Mode::Marathon), &wanted, play_blocks);
    record::<WithWords<BlocksWords>>(
        "versus",
        blocks(Mode::Versus),
        &["earned Blast"],
        |session, _| {
            let mut pupil = Pupil::new(100, 10, 1);
            words::play_out(session, |game| match game.question() {
                Some(question) => pupil.pick(question).map(Command::Pick),
                None if game.is_held() => Some(Command::Start),
                None => Some(Command::Play(blocks::Command::HardDrop)),
            });
        },
    );

    let levels = campaign::levels();
    let belt = levels.iter().find(|it| it.twist == Twist::Belt).unwrap();
    let wanted = [&WAYS[..], &["earned Sun", "earned RareCard", "command Ask"]].concat();
    for (name, level, wanted) in
        [("belt", belt, &["earned Card"][..]), ("lawn", &levels[2], &wanted)]
    {
        let config = Config { game: level.into(), words: words::deck_of(SHORT) };
        record::<WithWords<GardenWords>>(name, config, wanted, |session, _| {
            words::finish_garden(session, KNOWS_PERCENT)
        });
    }

    let long = words::deck_of(&format!("{SHORT}|internationalization 国际化"));
    for (name, is_on, words) in [("easy-by-ear", true, long), ("paths", false, words::farm())] {
        let config = Config { game: Options { by_ear: is_on, easy: is_on }, words };
        record::<WordLink>(
            name,
            config,
            if is_on { &["Missed"] } else { &["Missed", "Blocked"] },
            |session, _| {
                session.game().sheet().pair(0).map(|it| session.command(it));
                words::finish_link(session, KNOWS_PERCENT);
            },
        );
    }
}

/// It takes a letter back now and then.
fn play_blocks(session: &mut Session<WithWords<BlocksWords>>, rng: &mut Rng) {
    let mut bot = WordsBot(
        BlocksBot::new(3, rng.below(1000)),
        Pupil::new(KNOWS_PERCENT, ticks(1000), rng.below(1000)),
    );
    words::play_out(session, |game| {
        bot.act(game).or((rng.below(400) == 0).then_some(Command::Unpick))
    });
}
