//! The results of matches, for a spreadsheet.

use import::export;
use jiff::Timestamp;
use jiff::tz::TimeZone;
use shared::api::{FinishedMatch, RoomGame, RoomPlayer};

use crate::names::Language;
use crate::store::StoredMatch;

const COLUMNS: usize = 17;
/// Each column's name for programs, and its heading in English and in Chinese.
const HEADINGS: [[&str; 3]; COLUMNS] = [
    ["round", "Round", "轮次"],
    ["list", "List", "词表"],
    ["rank", "Rank", "名次"],
    ["name", "Name", "名字"],
    ["username", "Username", "用户名"],
    ["correct", "Right", "答对"],
    ["words", "Words", "词数"],
    ["seconds", "Seconds", "用时（秒）"],
    ["missed", "Missed", "答错的词"],
    ["not_reached", "Not reached", "未答的词"],
    ["attendance", "Attendance", "出勤"],
    ["team", "Team", "队伍"],
    ["game", "Game", "游戏"],
    ["score", "Score", "得分"],
    ["speed", "Speed", "速度"],
    ["attack", "Attack", "攻击"],
    ["date", "Date", "日期"],
];

const TEAMS: [[&str; 3]; 4] =
    [["1", "Red", "红队"], ["2", "Blue", "蓝队"], ["3", "Green", "绿队"], ["4", "Yellow", "黄队"]];

/// A row for each player of each match. With a language it is for people, and starts with the date. With none
/// it is for programs, and its names never change.
pub fn csv(matches: &[StoredMatch], zone: &TimeZone, language: Option<Language>) -> Vec<u8> {
    let wording = match language {
        None => 0,
        Some(Language::English) => 1,
        Some(Language::Chinese) => 2,
    };
    let arrange = |mut cells: [String; COLUMNS]| {
        cells.rotate_right(usize::from(language.is_some()));
        cells
    };
    let rows = matches.iter().flat_map(|stored| {
        stored
            .finished
            .players
            .iter()
            .map(move |player| arrange(row(stored, player, zone, wording)))
    });
    let headings = arrange(HEADINGS.map(|it| it[wording].into()));
    export::table(headings.each_ref().map(String::as_str), rows)
}

/// `wording` is a place in each entry of [`HEADINGS`].
fn row(
    stored: &StoredMatch,
    player: &RoomPlayer,
    zone: &TimeZone,
    wording: usize,
) -> [String; COLUMNS] {
    let FinishedMatch { game, round, ref list, ended_at, ref detail, .. } = stored.finished;
    let words = detail.as_ref().map_or(&[][..], |it| &it.words);
    let play = detail.iter().flat_map(|it| &it.plays).find(|it| it.seat == player.seat);
    let answers = play.map_or(&[][..], |it| &it.answers);
    let (mut missed, mut not_reached) = (Vec::new(), Vec::new());
    for (index, card) in (0..).zip(words) {
        // A game may ask a word several times, and then its first miss is shown.
        match answers
            .iter()
            .filter(|it| it.word == index)
            .min_by_key(|it| it.correct)
            .map(|it| (it.correct, shared::text::tidy(&it.typed)))
        {
            None => not_reached.push(card.word.clone()),
            Some((false, typed)) if typed.is_empty() => missed.push(card.word.clone()),
            Some((false, typed)) => missed.push(format!("{} ({typed})", card.word)),
            Some((true, _)) => {}
        }
    }
    let attendance = match player {
        RoomPlayer { absent: true, .. } => ["absent", "Absent", "缺席"],
        RoomPlayer { late: true, .. } => ["late", "Late", "迟到"],
        _ => [""; 3],
    };
    let game_name = match game {
        RoomGame::Words => ["words", "WordHunter", "单词猎人"],
        RoomGame::Blocks => ["blocks", "Blocks", "方块"],
        RoomGame::Link => ["link", "Link", "连连看"],
        RoomGame::Garden => ["garden", "Garden", "保卫花园"],
    };
    let cell = |value: Option<u32>| value.map(|it| it.to_string()).unwrap_or_default();
    let (is_race, figures) = (game == RoomGame::Words, player.figures);
    let seconds = format!("{:.1}", f64::from(player.time_ms) / 1000.0);
    let ended_at = Timestamp::from_millisecond(ended_at).unwrap_or_default().to_zoned(zone.clone());
    [
        round.to_string(),
        list.clone(),
        cell(player.place()),
        player.name.clone(),
        stored.usernames.get(&player.seat).cloned().unwrap_or_default(),
        cell((!words.is_empty() && !player.absent).then_some(player.correct)),
        cell((!words.is_empty()).then_some(if is_race {
            words.len() as u32
        } else {
            player.answered
        })),
        // Only one who finished has a time.
        if (not_reached.is_empty() || !is_race) && !player.absent {
            seconds
        } else {
            String::new()
        },
        missed.join("; "),
        not_reached.join("; "),
        attendance[wording].into(),
        player.team.and_then(|it| TEAMS.get(it as usize - 1)).map_or("", |it| it[wording]).into(),
        game_name[wording].into(),
        cell(figures.map(|it| it.score)),
        figures
            .filter(|_| game.is_rated())
            .map(|it| format!("{:.2}", f64::from(it.speed) / 100.0))
            .unwrap_or_default(),
        cell(figures.filter(|_| game.is_rated()).map(|it| it.attack)),
        ended_at.strftime("%Y-%m-%d %H:%M").to_string(),
    ]
}
