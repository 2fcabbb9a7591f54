//! The entry point, and the choice of page.

use engine::input::Devices;
use engine::{audio, challenges, console};
use platform::i18n::{self, T};
use platform::refresh::use_refresh;
use platform::route::WordsRoute;
use platform::{appearance, crash, keep_for_page, nav, settings};
use ui::{group, speech};
use yew::prelude::*;

use crate::context::{GameProps, WordHunter};
use crate::pages::{
    battle, homework, lobby, my_words, practice, profile, rankings, sent_list, set,
};
use crate::{NAME, hunt, progress};

/// Shows WordHunter's pages.
pub fn start() {
    ui::start::start(&["lang", "messages/lang", "words/lang"], async |api| {
        let game = WordHunter::new(api);
        game.live.battle.socket.listen(Box::new(|event| game.battle_event(event)));
        crash::on_crash(|| {
            game.hunt.note_crash();
            audio::shut_down();
        });
        settings::watch(|| {
            appearance::apply();
            audio::configure();
        });
        keep_for_page(Devices::default()).notice_use();
        console::install(|| game.hunt.state(), || game.hunt.stats(), &[]);
        Ok(html! { <Root {game} /> }.into())
    });
}

#[component]
fn Root(&GameProps { game }: &GameProps) -> Html {
    use_refresh();
    use_memo((), |()| game.hunt.listen_for_back());
    use_effect_with(settings::SOUND.is_on(), |&is_on| _ = (!is_on).then(speech::stop));
    use_effect_with((), move |()| {
        audio::load(NAME);
        if challenges::is_in_address() {
            game.hunt.accept_challenge();
        } else {
            game.hunt.resume_after_reload();
        }
        speech::watch_voices()
    });
    appearance::set_title(T::WordHunter);
    use_battle_socket(game);
    let page = battle::playing_elsewhere(game).unwrap_or_else(|| page(game));
    // The hunt's screen is always there, so that the tap that starts one can raise the keyboard.
    group("wordhunter", [group("", [page]), hunt::screen(&game.hunt)])
}

fn page(game: &'static WordHunter) -> Html {
    if game.hunt.is_open() {
        return Html::default();
    }
    match nav::route::<WordsRoute>() {
        Some(WordsRoute::Lobby) => html! { <lobby::Lobby {game} /> },
        Some(WordsRoute::Practice) => {
            match nav::query("homework").and_then(|it| it.parse::<u32>().ok()) {
                Some(id) => html! { <homework::Homework {game} {id} /> },
                None => html! { <practice::Practice {game} /> },
            }
        }
        Some(WordsRoute::Review) => html! { <my_words::MyWordsPage {game} /> },
        Some(WordsRoute::SentList) => html! { <sent_list::SentList /> },
        Some(WordsRoute::Battle) => battle::page(game),
        Some(WordsRoute::SetWords) => html! { <set::SetWords /> },
        // The rankings stay hidden behind a profile, so that Back finds them as they were.
        Some(route @ (WordsRoute::Rankings | WordsRoute::Profile)) => {
            let profile = (route == WordsRoute::Profile).then(|| html! { <profile::Profile /> });
            html! { <><div hidden={profile.is_some()}><rankings::Rankings /></div>{ group("", profile) }</> }
        }
        None => ui::page::not_found(),
    }
}

/// Keeps a player online for as long as WordHunter is open.
#[hook]
fn use_battle_socket(game: &'static WordHunter) {
    let player = game.api.user().filter(|_| progress::is_player(game.api)).map(|it| it.username);
    // The server is told a socket's language only as it opens.
    use_effect_with((player, i18n::language()), move |(player, _)| {
        game.reset_battle(player.as_deref());
        player.iter().for_each(|_| game.live.battle.connect());
        move || game.live.battle.socket.close()
    });
}
