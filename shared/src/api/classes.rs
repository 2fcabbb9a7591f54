use alloc::string::String;
use alloc::vec::Vec;

use super::{Pupil, Skipped, Work};

/// The most classes that one account is in, not counting archived ones.
pub const MAX_CLASSES: usize = 20;
/// How many pictures there are for a child to sign in by.
pub const PICTURES: u32 = 12;
/// How many right answers in a day open the plain games, under [`Games::AfterWords`].
pub const DAILY_WORDS: u32 = 20;
/// A page reports play each time that this many seconds of it have passed.
pub const PLAY_REPORT_SECONDS: u32 = 10;

super::bodies! {
    /// A class to make.
    #[serde(deny_unknown_fields)]
    pub struct NewClass {
        /// Up to 60 characters.
        #[cfg_attr(feature = "schema", schema(min_length = 1))]
        pub name: String,
        /// Its roster, as `POST /users` takes one, or a list of names. Pupils' numbers are kept.
        #[serde(default)]
        pub names: Names,
    }

    /// Some people's names.
    #[serde(untagged)]
    pub enum Names {
        /// As they were pasted.
        Text(String),
        /// One in each item.
        Each(Vec<String>),
    }

    /// Pupils to add to a class.
    #[derive(Default)]
    #[serde(default, deny_unknown_fields)]
    pub struct NewPupils {
        /// A roster. Whoever is in the class already is skipped, so it can be sent again.
        pub names: Names,
        /// Players who have accounts. A teacher can name only pupils of their own classes.
        pub usernames: Vec<String>,
    }

    /// What came of a roster.
    pub struct Enrolment {
        /// The class's.
        pub id: u32,
        /// The new accounts, with their passwords.
        pub created: Vec<Pupil>,
        /// The lines that made none.
        pub skipped: Vec<Skipped>,
    }

    /// When a class's pupils may play the games without words.
    #[derive(Copy, Debug, Default, strum::EnumString, strum::IntoStaticStr)]
    #[serde(rename_all = "snake_case")]
    #[strum(serialize_all = "snake_case")]
    pub enum Games {
        /// At any time.
        #[default]
        All,
        /// Once their homework is done.
        AfterHomework,
        /// Once their homework is done, and they have had 20 words right that day.
        AfterWords,
        /// Never.
        WordsOnly,
    }

    /// A class, as its teachers see it.
    pub struct Class {
        /// It never changes.
        pub id: u32,
        /// What it is called.
        pub name: String,
        /// How many pupils it has.
        pub size: u32,
        /// How many are waiting to be let in.
        pub waiting: u32,
        /// What pupils type to ask to join, or null while nobody can.
        pub join_code: Option<String>,
        /// Whether it is put away. Its pupils then see nothing of it, and their cards stop working.
        pub archived: bool,
        /// Whether pupils see who has had most words right this week.
        pub leaderboard: bool,
        /// When the plain games are open.
        pub games: Games,
        /// How long each pupil may play in a day. 0 is no limit.
        pub daily_minutes: u32,
    }

    /// A class with its people.
    pub struct ClassDetail {
        /// The class itself.
        pub class: Class,
        /// Its teachers.
        pub teachers: Vec<Pupil>,
        /// In the order of their numbers. It includes those who are waiting.
        pub pupils: Vec<Member>,
        /// On a family's server, how many devices its children can sign in on by their pictures.
        pub devices: u32,
        /// In the server's time zone, as in 2027-01-31.
        pub today: String,
    }

    /// What to change about a class.
    #[derive(Default)]
    #[serde(default, deny_unknown_fields)]
    pub struct ClassChange {
        /// Up to 60 characters.
        pub name: Option<String>,
        /// Whether it has a join code. Switching it on again gives a new one.
        pub joinable: Option<bool>,
        /// As in a class.
        pub archived: Option<bool>,
        /// As in a class.
        pub leaderboard: Option<bool>,
        /// As in a class.
        pub games: Option<Games>,
        /// Up to 600, or 0 for no limit.
        pub daily_minutes: Option<u32>,
    }

    /// A pupil in a class.
    pub struct Member {
        /// Their account's.
        pub username: String,
        /// What the class calls them.
        pub name: String,
        /// Their number (学号), or blank.
        pub number: String,
        /// From 0 to 11.
        pub picture: u32,
        /// False while they wait to be let in.
        pub approved: bool,
        /// Whether a class made the account. It is then deleted when it leaves its last class.
        pub managed: bool,
        /// Whether they have a card that works.
        pub has_card: bool,
    }

    /// What to change about a pupil.
    #[derive(Default)]
    #[serde(default, deny_unknown_fields)]
    pub struct MemberChange {
        /// Up to 32 characters.
        pub name: Option<String>,
        /// Up to 20 characters.
        pub number: Option<String>,
        /// From 0 to 11. It cannot be another pupil's while any is free. A move to a class that has it gives the next.
        pub picture: Option<u32>,
        /// True lets in a pupil who is waiting.
        pub approved: bool,
        /// Moves them to this class, which must be the caller's too.
        pub class: Option<u32>,
    }

    /// A pupil's card.
    pub struct SignInCard {
        /// Whose it is.
        pub pupil: Member,
        /// It signs them in at `/card`, and its QR code is `/card#CODE`.
        pub code: String,
    }

    /// An invitation.
    #[serde(deny_unknown_fields)]
    pub struct SecretCode {
        /// What its link has after the `#`.
        pub code: String,
    }

    /// Signing in by a card.
    #[serde(deny_unknown_fields)]
    pub struct CardSignIn {
        /// Case, spaces and hyphens do not matter.
        pub code: String,
        /// Whether it lasts 90 days. If not, it ends when the browser closes, or after two idle hours.
        #[serde(default)]
        pub keep_signed_in: bool,
    }

    /// An account.
    #[serde(deny_unknown_fields)]
    pub struct Somebody {
        /// Its username.
        pub username: String,
    }

    /// Asking to join a class.
    #[serde(deny_unknown_fields)]
    pub struct Application {
        /// The class's join code.
        pub code: String,
        /// The name that its teacher knows the pupil by.
        pub name: String,
    }

    /// Taking up an invitation to teach.
    #[serde(deny_unknown_fields)]
    pub struct NewTeacher {
        /// The invitation's.
        pub code: String,
        /// For a new account. A caller who is signed in leaves out this and the next two.
        #[serde(default)]
        pub username: String,
        /// What pupils call the teacher.
        #[serde(default)]
        pub nickname: String,
        /// At least eight characters.
        #[serde(default)]
        pub password: String,
    }

    /// What a pupil did in a day or a week.
    #[derive(Copy, Default)]
    pub struct Effort {
        /// How many questions they answered.
        pub answers: u32,
        /// How many of those were right.
        pub right: u32,
        /// How many of the right ones came from play, and not from tests or paper.
        pub played: u32,
        /// How long they played Blocks, Link and Garden. It is counted only for a family, or under a daily limit.
        pub seconds: u32,
    }

    /// One pupil's week.
    pub struct PupilWeek {
        /// Whose it is.
        pub pupil: Member,
        /// The last seven days, ending today.
        pub days: Vec<Effort>,
    }

    /// How a pupil has got on.
    pub struct PupilRecord {
        /// Whose it is.
        pub pupil: Member,
        /// The last twelve weeks, each with the date of its Monday. The present one is last.
        pub weeks: Vec<(String, Effort)>,
        /// Their latest assignments, the last due first.
        pub work: Vec<Work>,
    }

    /// A class, as a pupil sees it. While they wait to be let in, it has only its name.
    pub struct MyClass {
        /// What it is called.
        pub name: String,
        /// Whether they have been let in.
        pub approved: bool,
        /// The teachers' nicknames.
        pub teachers: Vec<String>,
        /// Every pupil's name.
        pub classmates: Vec<String>,
        /// If the teacher has switched it on: the first ten names, each with its right answers in the last seven days.
        pub leaderboard: Option<Vec<(String, u32)>>,
        /// Their latest assignments, the last due first.
        pub work: Vec<Work>,
    }

    /// Why someone cannot start a game.
    #[derive(Copy, Debug)]
    #[serde(rename_all = "snake_case")]
    pub enum Bar {
        /// Guests cannot play on this server.
        SignIn,
        /// Today's minutes are used up.
        TimeUp,
        /// Their class plays only with words.
        WordsOnly,
        /// They have homework to do.
        HomeworkFirst,
        /// They have not yet had today's words right.
        WordsFirst,
    }

    /// What the caller may play.
    #[derive(Copy, Default)]
    pub struct Allowance {
        /// Null if every game is open.
        pub bar: Option<Bar>,
        /// Null if there is no limit.
        pub minutes_left: Option<u32>,
        /// Whether pages should report the time that they play.
        pub timed: bool,
        /// Whether a class has a say, so that all this may change.
        pub in_class: bool,
    }
}

impl Default for Names {
    fn default() -> Self {
        Self::Text(String::new())
    }
}

impl Names {
    /// As a roster.
    pub fn text(&self) -> String {
        match self {
            Self::Text(text) => text.clone(),
            Self::Each(names) => names.join("\n"),
        }
    }
}

impl Allowance {
    /// What stands in the way of a game of Blocks, Link or Garden.
    pub fn bar_to(self, has_words: bool) -> Option<Bar> {
        self.bar.filter(|bar| !has_words || matches!(bar, Bar::SignIn | Bar::TimeUp))
    }
}
