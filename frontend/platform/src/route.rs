//! Every page's path below the base. A game's page is at the game's name.
//!
//! Each entry point has an enum of its own, so that it carries no other's paths.

use strum::{AsRefStr, EnumString};

use crate::url::with_query;

/// The arcade's pages.
#[derive(Clone, Copy, PartialEq, Eq, AsRefStr, EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Route {
    #[strum(to_string = "./", serialize = "", serialize = "index.html")]
    Home,
    Settings,
    SignIn,
    SignUp,
    Account,
    Leaderboards,
    Profile,
}

/// WordHunter's pages.
#[derive(Clone, Copy, PartialEq, Eq, AsRefStr, EnumString)]
pub enum WordsRoute {
    #[strum(serialize = "words")]
    Lobby,
    #[strum(serialize = "words/practice")]
    Practice,
    #[strum(serialize = "words/review")]
    Review,
    #[strum(serialize = "words/battle")]
    Battle,
    #[strum(serialize = "words/set")]
    SetWords,
    #[strum(serialize = "words/rankings")]
    Rankings,
    #[strum(serialize = "words/profile")]
    Profile,
    /// Keeps the list that its fragment carries, and goes to it.
    #[strum(serialize = "list")]
    SentList,
}

/// The pages for what is sent in a message.
#[derive(Clone, Copy, PartialEq, Eq, AsRefStr, EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum ShareRoute {
    /// The result of the list that `?list=` names, or else of the game that has just ended.
    Share,
    /// The challenge that its fragment carries.
    Challenge,
}

/// The pages that only a site with no server has.
#[derive(Clone, Copy, PartialEq, Eq, AsRefStr, EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum DeviceRoute {
    Lists,
    Progress,
}

/// The pages of rooms and matches.
#[derive(Clone, Copy, PartialEq, Eq, AsRefStr, EnumString)]
pub enum RoomRoute {
    /// The room that `?code=` names, or else the way in.
    #[strum(to_string = "room", serialize = "words/room")]
    Room,
    /// Opens a room at once.
    #[strum(serialize = "room/new")]
    New,
    /// Chooses a word race's rules, and then opens a room.
    #[strum(serialize = "words/host")]
    NewWordRace,
    #[strum(serialize = "room/bot")]
    Bot,
    #[strum(serialize = "room/quick")]
    Quick,
    /// The match that `?id=` names, or else all of them.
    #[strum(serialize = "room/matches")]
    Matches,
    #[strum(serialize = "room/ratings")]
    Ratings,
}

impl RoomRoute {
    pub fn of_game(self, game: &str) -> String {
        [self.as_ref(), "?game=", game].concat()
    }
}

/// The pages for setters and admins.
#[derive(Clone, Copy, PartialEq, Eq, AsRefStr, EnumString)]
pub enum AdminRoute {
    #[strum(serialize = "admin")]
    Home,
    #[strum(serialize = "admin/setup")]
    Setup,
    #[strum(serialize = "admin/words")]
    Words,
    #[strum(serialize = "admin/import")]
    Import,
    #[strum(serialize = "admin/lists")]
    Lists,
    #[strum(serialize = "admin/users")]
    Users,
    #[strum(serialize = "admin/users/roster")]
    Roster,
    #[strum(serialize = "admin/join")]
    Join,
    #[strum(serialize = "admin/live")]
    Live,
    #[strum(serialize = "admin/backup")]
    Backup,
    #[strum(serialize = "admin/tokens")]
    Tokens,
}

/// The pages of teachers and pupils. `?id=` names a class, or for the last five an assignment.
#[derive(Clone, Copy, PartialEq, Eq, AsRefStr, EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum SchoolRoute {
    Teach,
    Class,
    Card,
    Present,
    Print,
    Send,
    #[strum(serialize = "teach/new")]
    NewClass,
    #[strum(serialize = "teach/class")]
    Overview,
    #[strum(serialize = "teach/pupils")]
    Pupils,
    #[strum(serialize = "teach/pupil")]
    Pupil,
    #[strum(serialize = "teach/rules")]
    Rules,
    #[strum(serialize = "teach/cards")]
    Cards,
    #[strum(serialize = "teach/set")]
    SetWork,
    #[strum(serialize = "teach/report")]
    Report,
    #[strum(serialize = "teach/mark")]
    Mark,
    #[strum(serialize = "teach/slips")]
    Slips,
    #[strum(serialize = "teach/corrections")]
    Corrections,
    #[strum(serialize = "class/work")]
    Work,
}

impl SchoolRoute {
    pub fn of(self, id: u32) -> String {
        format!("{}?id={id}", self.as_ref())
    }
}

/// Where an assignment's words are used: `page` is a game's name, or a route that takes words.
pub fn homework_address(page: &str, id: u32) -> String {
    format!("{page}?homework={id}")
}

/// Where a list is practised, which is the link that a teacher shares.
pub fn practice_address(list: &str) -> String {
    with_query(WordsRoute::Practice.as_ref(), &[("list", list)])
}

/// Where a list's result is made into a picture.
pub fn result_address(list: &str) -> String {
    with_query(ShareRoute::Share.as_ref(), &[("list", list)])
}

/// Where a game is played with a list's words. A long list starts at `unit`, or else where the player has got to.
pub fn game_address(game: &str, list: &str, unit: Option<u32>) -> String {
    with_query(
        game,
        &[("list", list), ("unit", &unit.map(|it| it.to_string()).unwrap_or_default())],
    )
}

/// Where the words to play a game with are chosen.
pub fn words_address(game: &str) -> String {
    [game, "?words"].concat()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_home_page_is_linked_to_relatively_and_found_under_both_of_its_names() {
        assert_eq!(Route::Home.as_ref(), "./");
        assert!(["", "index.html"].iter().all(|path| path.parse() == Ok(Route::Home)));
    }
}
