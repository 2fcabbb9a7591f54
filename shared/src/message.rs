//! Everything that the server tells people, as a stable code and the values that go with it.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::{self, Display};

use strum::{EnumMessage, IntoStaticStr, VariantArray};

/// What a message says. Each variant's one line of documentation is its English text, and its name
/// in snake case is its `code` in the API and its key in the other languages' files.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumMessage, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Code {
    // Requests
    /// There is nothing at this address.
    NotFound,
    /// This address does not take that method.
    MethodNotAllowed,
    /// The request cannot be read: {0}.
    Malformed,
    /// The request is not valid: {0}.
    Invalid,
    /// {0} must be from {1} to {2}.
    OutOfRange,
    /// The request is larger than {0}.
    RequestTooLarge,
    /// Another site cannot make changes here.
    CrossSite,
    /// The server cannot reach its database. What has been saved is safe. Try again in a moment.
    DatabaseUnavailable,
    /// The server's disk is full, so this was not saved. Try again once room has been made on it.
    DiskFull,
    /// The request took more than {0} s to arrive.
    RequestTooSlow,
    /// Too many requests. Try again in {0} s.
    TooManyRequests,
    /// The server is busy. Try again in a moment.
    ServerBusy,
    /// Something went wrong in the server. Its log has the cause.
    ServerFault,

    // Who may do what
    /// Please sign in first.
    SignInNeeded,
    /// Only setters and admins can do this.
    SettersOnly,
    /// Only admins can do this.
    AdminsOnly,
    /// This belongs to someone else.
    NotYours,

    // Runs
    /// There is no such game.
    GameNotFound,
    /// A run's id has 1 to {0} letters, digits, or - _ and full stops.
    RunIdInvalid,
    /// Another run already has this id or its seed.
    RunIdUsed,
    /// This server does not know version {0} of the rules.
    UnknownRules,
    /// The run is longer than any game can be.
    RunTooLong,
    /// The run would take too long to check.
    RunTooCostly,
    /// The server is too busy to check the run. Try again later.
    RefereeBusy,
    /// The run's inputs are damaged.
    RunDamaged,
    /// The run has an impossible input, or goes on after its end.
    RunImpossible,
    /// The run stops before its game is over.
    RunUnfinished,
    /// The run was not played on the seed that was issued for it.
    WrongSeed,
    /// The run has come sooner than it can be played. Try again in {0} s.
    RunTooSoon,
    /// There is no such run.
    RunNotFound,
    /// An admin has removed this run.
    RunRemoved,
    /// Only its player can watch this run.
    RunPrivate,
    /// Today's challenge can be watched once the day is over.
    DailyPrivate,
    /// This account's runs have reached its limit of {0} MB, so this one was not kept.
    TooManyRuns,

    // Accounts
    /// A username has 1 to {0} letters, digits or Chinese characters, and may have _ - or . inside.
    UsernameInvalid,
    /// The username {0} is taken.
    UsernameTaken,
    /// A nickname has 1 to {0} characters.
    NicknameInvalid,
    /// That username cannot be used here. Try another, such as {0}.
    UsernameRefused,
    /// That nickname cannot be used here. Try another, such as {0}.
    NicknameRefused,
    /// A password has {0} to {1} characters.
    PasswordInvalid,
    /// The username or the password is wrong.
    WrongCredentials,
    /// That is not your present password.
    WrongPassword,
    /// Too many wrong passwords. Try again in {0} s.
    TooManyAttempts,
    /// This account has been banned.
    Banned,
    /// Sign-up is closed. Ask your teacher for an account.
    SignUpClosed,
    /// The role must be player or setter.
    RoleInvalid,
    /// This link no longer works. Sign in, or use the link that the server printed when it last started.
    SetupExpired,
    /// There is no account called {0}.
    UserNotFound,
    /// This is the only admin. Make another first, with the command: recess user create
    LastAdmin,
    /// You cannot do this to your own account here.
    OwnAccount,
    /// The built-in admin cannot be changed.
    BuiltInAccount,
    /// A token's name has 1 to {0} characters.
    TokenNameInvalid,
    /// There is no such token.
    TokenNotFound,
    /// An account has at most {0} tokens. Revoke one first.
    TooManyTokens,
    /// No name was found in the roster.
    RosterEmpty,
    /// A roster has at most {0} names.
    RosterTooLong,
    /// More than one column could be the names. Paste only that column, or put “name” above it.
    RosterAmbiguous,
    /// {0} has an account already. For another pupil of that name, add a number to it.
    RosterNameTaken,

    // Words and lists
    /// No word was found in it.
    WordEmpty,
    /// A word has at most {0} characters.
    WordTooLong,
    /// A word cannot contain “{0}”.
    WordCharacter,
    /// A word cannot have punctuation there.
    WordPunctuation,
    /// A phonetic or a meaning has at most {0} characters.
    GlossTooLong,
    /// “{0}” is already in the bank.
    WordExists,
    /// “{0}” is not in the bank.
    WordNotFound,
    /// “{0}” is not in this list.
    WordNotInList,
    /// Someone else's list, {0}, uses this word, so only an admin can respell or delete it.
    WordInUse,
    /// The bank has no words to play with. A setter or an admin can add some.
    BankEmpty,
    /// A list's name has 1 to {0} characters, and a letter or digit among them.
    ListNameInvalid,
    /// A list cannot be called that here. Try another name, such as {0}.
    ListNameRefused,
    /// There is already a list called {0}.
    ListExists,
    /// There is no list called {0}.
    ListNotFound,
    /// The list {0} belongs to someone else. Choose another name.
    ListNotYours,
    /// An account may add at most {0} words. Delete some, or ask an admin to add these.
    TooManyWords,
    /// An account has at most {0} lists. Delete one first.
    TooManyLists,
    /// An account's lists hold at most {0} words in all. Delete a list first.
    TooManyListWords,
    /// A recording must be an MP3, M4A or WAV file.
    ClipUnplayable,
    /// This link is cut short or damaged. Scan the code again, or ask for the whole link.
    LinkDamaged,
    /// This link was made by a newer Recess than this site has.
    LinkTooNew,
    /// This is more than a link can carry.
    LinkTooLong,
    /// A link carries at most {0} words. Send a few units at a time.
    LinkTooManyWords,
    /// That is not the address of a site. Give one such as https://school.example/recess/
    SiteInvalid,
    /// No static site has been named for links to lead to.
    SiteNotNamed,
    /// A list on this device has at most {0} words.
    ListTooLong,
    /// This browser has no room for it, or keeps nothing. Delete a list, or leave private browsing.
    DeviceFull,
    /// This needs a Recess server, and this site has none.
    NeedsAServer,
    /// There is no such recording or picture.
    MediaNotFound,
    /// An account's recordings take at most {0} MB in all. Delete some first.
    TooManyClips,

    // WordHunter
    /// Your next stage is {0}.
    WrongStage,
    /// This round is no longer kept. Please start another.
    AttemptNotFound,
    /// That is not the word to answer now.
    WrongIndex,
    /// An answer has at most {0} characters.
    AnswerTooLong,
    /// That is Chinese. Switch your keyboard to English, and type the word again.
    SwitchKeyboard,
    /// The list {0} has no words yet.
    ListEmpty,
    /// Other people can play the list {0} once an admin approves its owner.
    ListPending,
    /// No word is due for review.
    NothingDue,
    /// A game needs {0} words that each have a meaning or a recording, and the list {1} has {2}. Add words to it, or add their meanings.
    TooFewWords,
    /// A game needs {0} words that you have met. Play or practise a list first.
    TooFewMet,

    // Battles
    /// Only player accounts can battle.
    PlayersOnly,
    /// You are in a battle already.
    InBattle,
    /// You are in no battle.
    NotInBattle,
    /// Your opponent has moved on.
    OpponentLeft,
    /// The server is stopping.
    Stopping,
    /// This socket does not take that message.
    WrongSocket,

    // Rooms
    /// There is no room {0}. Check the code, or ask whether it has closed.
    RoomNotFound,
    /// The room is full. It takes {0} players.
    RoomFull,
    /// The host has locked the room.
    RoomLocked,
    /// The host has removed you from this room.
    RemovedFromRoom,
    /// A name has 1 to {0} characters.
    NameInvalid,
    /// That name cannot be used here. Try another, such as {0}.
    NameRefused,
    /// Someone here is called {0} already. Add a number or a letter.
    NameTaken,
    /// You have not joined this room.
    NotSeated,
    /// There is no such player in the room.
    SeatNotFound,
    /// No player is here yet.
    RoomEmpty,
    /// A round is under way.
    RoundRunning,
    /// This game needs two players. Wait for a friend, join in yourself, or add a bot.
    RivalNeeded,
    /// A room takes at most {0} bots.
    TooManyBots,
    /// No guest here is called {0}, or someone else has asked for that seat.
    NothingToClaim,
    /// The host has not given you that seat.
    ClaimRefused,
    /// On this server, a room's host needs an account.
    GuestHostsOff,
    /// There is no such match, or it is no longer kept.
    MatchNotFound,
    /// The server was interrupted, so that round does not count. You can play again.
    RoundLost,
    /// The server could not store this round. It keeps trying for an hour: look for it under Past matches.
    MatchNotStored,
    /// You can have at most {0} rooms open. Close one first.
    TooManyRooms,
    /// The server has {0} rooms open, which is all that it takes. Try again later.
    NoRoomLeft,

    // Files that cannot be imported
    /// The file is larger than {0} MB.
    FileTooLarge,
    /// The file unpacks to more than {0} MB.
    FileUnpacksTooLarge,
    /// The file has more than {0} rows.
    TooManyRows,
    /// The workbook has too much text to read at once. Split it into smaller files.
    TooMuchText,
    /// The file has more than {0} cells.
    TooManyCells,
    /// The file is a PDF. Save the words as xlsx, docx, CSV or plain text, or paste them.
    FileIsPdf,
    /// The file is a picture, or something else that is not text. Use xlsx, docx, CSV or plain text.
    FileIsNotText,
    /// The file is a kind of document or archive that cannot be read. Save it as docx or xlsx, or paste the words.
    FileIsDocument,
    /// The file is an old or password-protected Office document. Save it as xlsx or docx, with no password.
    FileIsOldOffice,
    /// The workbook is damaged: {0}.
    WorkbookDamaged,
    /// The document is damaged: {0}.
    DocumentDamaged,
    /// The file is not valid JSON: {0}.
    JsonDamaged,
    /// The file is empty.
    FileEmpty,
    /// The file has no usable word.
    NothingUsable,
    /// There is no charset called {0}.
    UnknownCharset,
    /// The separator “{0}” is nowhere in the file.
    UnknownSeparator,
    /// There is no column {0}; the file has {1}.
    UnknownColumn,
    /// There is no sheet {0}; the workbook has {1}.
    UnknownSheet,
    /// There is no row {0} to leave out.
    UnknownRow,
    /// The file is not a workbook, so it has no sheets.
    NoSheets,
    /// The sheet “{0}” cannot give its name to a list. Rename it, or use a shorter name for the list.
    SheetNameUnusable,

    // Lines that an import skips
    /// It is a title or a heading.
    Heading,
    /// It repeats line {0}.
    Repeated,
    /// It has bytes that do not fit the file's encoding.
    BadBytes,
    /// No name was found in it.
    NoName,
    /// It was left out, as you asked.
    LeftOut,

    // Signs that a whole file was misread
    /// {0} of {1} lines were skipped. The encoding is probably wrong: state the file's charset.
    MostlyBadBytes,
    /// {0} of {1} lines were skipped, most for having “{2}”. If that separates the columns, give it as the separator.
    MostlyUnsplit,
    /// {0} of {1} lines were skipped, most for being too long. The separator or the word column is probably wrong.
    MostlyTooLong,
    /// {0} of {1} lines were skipped, most for having no English word where one was expected. The word column is probably wrong.
    MostlyWordless,
    /// {0} of {1} lines were skipped, most for having a digit. Write numbers out in words, or check the word column.
    MostlyDigits,
    /// {0} of {1} lines repeat an earlier word, most often “{2}”. The word column or the separator is probably wrong.
    MostlyRepeated,
    /// The whole file became one entry, “{0}”. If it has more, put each on a line of its own.
    OneEntry,

    // Guesses that an import asks its caller to check
    /// Some of the file is not valid {0}. State its charset.
    DoubtfulCharset,
    /// Some phonetics have ? where the file lost their symbols. Save it as xlsx, or set the phonetic column to none.
    LostSymbols,
    /// “{0}” and “{1}” differ only in capitals, so they are one entry with both meanings. To keep them apart, put them in different lists.
    CapitalsJoined,
    /// Is this a word with its meaning, or several words? Put a colon before a meaning, or each word on a line of its own.
    MeaningOrList,
    /// The table's cells at line {0} have different numbers of lines, so words cannot be matched with meanings. Give each word a row of its own.
    UnevenCells,
    /// “{1}” takes the place of “{0}” in pupils' reviews too. If “{0}” is a typo, delete it from the bank.
    TypoCorrected,
    /// A whole line was taken as one phrase. If it is several words, put commas between them.
    OnePhrase,
    /// {0} sheets were read. Line numbers start again in each.
    SeveralSheets,
    /// The sheet “{0}” looks like pupils' names, so it was left out.
    SheetOfNames,
    /// The sheet “{0}” looks like notes, so it was left out.
    SheetOfNotes,
    /// A quote on line {0} takes in the lines after it.
    LongQuote,
    /// Column {0} was taken as the English meaning.
    GuessedEnglish,
    /// Column {0} was taken as the English meaning. If it is more words, set the word column to all.
    EnglishOrWords,
    /// Any of columns {0} could be the English meaning, so none was taken. Choose one to use it.
    AmbiguousEnglish,
    /// Any of columns {0} could be the Chinese meaning. The first was taken.
    AmbiguousChinese,

    // Classes
    /// Only teachers can do this.
    TeachersOnly,
    /// A card cannot do this. Sign in with the password, or ask your teacher.
    PasswordNeeded,
    /// You have no such class.
    ClassNotFound,
    /// A name has from 1 to {0} characters.
    ClassNameInvalid,
    /// This class is archived. Bring it back first.
    ClassArchived,
    /// A class has at most {0} pupils, and as many who are waiting.
    ClassFull,
    /// An account can be in at most {0} classes. Archive one first.
    TooManyClasses,
    /// A class needs a teacher. Add another first.
    LastTeacher,
    /// There is no teacher whose username is {0}.
    NotATeacher,
    /// There is no player called {0} whom you can add. Give them the join code instead.
    NotAPupil,
    /// This pupil is in the class already. To add a namesake, put their number in front.
    AlreadyInClass,
    /// Another child has that picture. Choose a different one.
    PictureTaken,
    /// This code does not work. Check it, or ask your teacher for a new one.
    CodeWrong,
    /// This invitation has been used, or is more than a week old. Ask for a new one.
    InvitationSpent,
    /// Only on a family's server can children sign in by their pictures.
    FamiliesOnly,
    /// Sign in to play here.
    GuestPlayOff,
    /// There is no such assignment.
    AssignmentNotFound,
    /// This has closed, and takes no more answers.
    AssignmentClosed,
    /// This test has been handed in.
    TestHandedIn,
    /// A test asks each word by its meaning or its recording, and these have neither: {0}.
    TestNeedsMeanings,
    /// Nobody has missed a word of this assignment.
    NothingMissed,
    /// An assignment has at most {0} words. Choose fewer units.
    TooManyAssigned,
    /// A class has at most {0} assignments. Delete an old one.
    TooManyAssignments,
    /// The day must be written as in 2027-01-31, and be within a year of today.
    DueInvalid,
}

impl Code {
    /// Every code.
    pub const ALL: &[Self] = Self::VARIANTS;

    /// Its name in the API.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Its text, with slots such as `{0}`.
    pub fn english(self) -> &'static str {
        self.get_documentation().unwrap_or_default()
    }

    /// The message with `value` in its first slot.
    pub fn with(self, value: impl Display) -> Message {
        Message::from(self).and(value)
    }
}

/// A refusal, a reason or a warning. It displays in English.
///
/// ```
/// use shared::message::Code;
///
/// let message = Code::UnknownColumn.with("{1}").and(3);
/// assert_eq!(message.code.name(), "unknown_column");
/// assert_eq!(message.to_string(), "There is no column {1}; the file has 3.");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message {
    /// What it says.
    pub code: Code,
    /// What goes in its slots.
    pub args: Vec<String>,
}

impl Message {
    /// Fills the next slot.
    pub fn and(mut self, value: impl Display) -> Self {
        self.args.push(value.to_string());
        self
    }
}

impl From<Code> for Message {
    fn from(code: Code) -> Self {
        Self { code, args: Vec::new() }
    }
}

impl Display for Message {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let args: Vec<_> = self.args.iter().map(String::as_str).collect();
        formatter.write_str(&fill(self.code.english(), &args))
    }
}

impl core::error::Error for Message {}

/// Replaces `{0}` to `{9}` with `values`. Braces within the values stay as they are.
pub fn fill(template: &str, values: &[&str]) -> String {
    let mut parts = template.split('{');
    let mut filled = String::from(parts.next().unwrap_or_default());
    for part in parts {
        filled += values.get(usize::from(part.as_bytes()[0] - b'0')).unwrap_or(&"");
        filled += &part[2..];
    }
    filled
}
