//! Reading finished matches, as their host or one of their players may see them.

use std::collections::HashMap;

use shared::api::{FinishedMatch, MatchDetail, Page, RoomPlayer, SeatPlay};
use shared::live::Identity;
use shared::message::Code;

use super::Store;
use super::audience::Audience;
use super::cards::{self, STRUCK_OUT};
use super::db::{Db, Sql};
use super::error::{Result, StoreError};
use super::new_match::{Detail, columns};
use super::people::People;
use super::query::Paging;
use super::query::parse;
use crate::privacy::Viewer;
use serde::Deserialize;
use shared::run::Log;

/// The most rounds in one report on a room.
const MOST_ROUNDS: u32 = 200;

pub struct StoredMatch {
    pub finished: FinishedMatch,
    pub room: String,
    /// By seat, for the accounts whose names the viewer knows.
    pub usernames: HashMap<u32, String>,
}

/// How much of a match to read.
#[derive(Clone, Copy, PartialEq)]
pub enum Depth {
    Standings,
    /// With its words and answers, and the reader's own run. Other runs are left out, since they can be large.
    Answers,
    Replay,
}

#[derive(Clone, Copy)]
struct Reader<'a> {
    identity: &'a Identity,
    viewer: Viewer,
    depth: Depth,
}

#[derive(Deserialize)]
struct MatchRow {
    id: i64,
    key: String,
    room: String,
    round: u32,
    game: String,
    host_id: Option<i64>,
    host_guest: Option<String>,
    detail: String,
    replay_bytes: i64,
    ended_at: i64,
}

#[derive(Deserialize)]
struct SeatRow {
    user_id: Option<i64>,
    guest: Option<String>,
    has_own_name: bool,
    player: String,
    play: Option<String>,
}

impl Store {
    /// The matches that someone hosted or played in, the newest first.
    pub async fn matches(
        &self,
        identity: &Identity,
        viewer: Viewer,
        paging: Paging,
        depth: Depth,
    ) -> Result<Page<FinishedMatch>> {
        let (user, guest) = columns(Some(identity));
        let from = |sql: &mut Sql| {
            sql.push("FROM matches WHERE id IN (SELECT id FROM matches WHERE host_id = ")
                .push_bind(user);
            sql.push(" OR host_guest = ").push_bind(guest);
            sql.push(" UNION SELECT match_id FROM match_seats WHERE user_id = ").push_bind(user);
            sql.push(" OR guest = ").push_bind(guest).push(")");
        };
        let Page { items, total } = self
            .page::<MatchRow, MatchRow>("*", from, |sql| _ = sql.push("id DESC"), paging)
            .await?;
        let items = self.read_all(items, Reader { identity, viewer, depth }).await?;
        Ok(Page { items: items.into_iter().map(|it| it.finished).collect(), total })
    }

    /// To anyone but its host, its players and an admin, there is no such match.
    pub async fn finished_match(
        &self,
        identity: &Identity,
        viewer: Viewer,
        id: &str,
    ) -> Result<StoredMatch> {
        let rows = Sql::new("SELECT * FROM matches WHERE key = $1")
            .bind(id)
            .fetch_all(&self.readers)
            .await?;
        let found =
            self.read_all(rows, Reader { identity, viewer, depth: Depth::Replay }).await?.pop();
        Ok(found
            .filter(|it| it.finished.hosted || it.finished.seat.is_some())
            .ok_or(Code::MatchNotFound)?)
    }

    /// Those of a room's latest rounds that someone hosted, in order.
    pub async fn hosted_rounds(
        &self,
        identity: &Identity,
        viewer: Viewer,
        room: &str,
    ) -> Result<Vec<StoredMatch>> {
        let find = Sql::new("SELECT * FROM matches WHERE room = $1 ORDER BY id DESC LIMIT $2");
        let rows = find.bind(room).bind(MOST_ROUNDS).fetch_all(&self.readers).await?;
        let rounds =
            self.read_all(rows, Reader { identity, viewer, depth: Depth::Answers }).await?;
        Ok(rounds.into_iter().rev().filter(|it| it.finished.hosted).collect())
    }

    async fn read_all(&self, rows: Vec<MatchRow>, reader: Reader<'_>) -> Result<Vec<StoredMatch>> {
        let (db, mut matches) = (&*self.readers, Vec::new());
        for row in rows {
            matches.push(read(db, row, reader).await?);
        }
        Ok(matches)
    }
}

async fn read(db: &Db, row: MatchRow, reader: Reader<'_>) -> Result<StoredMatch> {
    let Reader { identity, viewer, depth } = reader;
    let is_reader = |user: Option<i64>, guest: &Option<String>| {
        (user, guest.as_deref()) == columns(Some(identity))
    };
    let hosted = viewer.is_admin() || is_reader(row.host_id, &row.host_guest);
    let find = Sql::new(
        "SELECT user_id, guest, has_own_name, player, CASE WHEN $2 OR user_id = $3 THEN play END AS play
        FROM match_seats WHERE match_id = $1 ORDER BY position",
    );
    let detail: Detail = parse(&row.detail)?;
    let wants_answers = depth == Depth::Answers && !detail.words.is_empty();
    let own = identity.account().filter(|_| depth == Depth::Answers);
    let seats: Vec<SeatRow> = find
        .bind(row.id)
        .bind(depth == Depth::Replay || wants_answers)
        .bind(own)
        .fetch_all(db)
        .await?;
    let people = People::load(db, Vec::from_iter(seats.iter().map(|it| it.user_id))).await?;

    let (mut players, mut plays, mut usernames, mut own_seat) =
        (Vec::new(), Vec::new(), HashMap::new(), None);
    for seat in seats {
        let (mut player, is_own): (RoomPlayer, _) =
            (parse(&seat.player)?, is_reader(seat.user_id, &seat.guest));
        if let Some(person) = people.get(seat.user_id) {
            let is_private = seat.has_own_name && !viewer.knows(person);
            if is_private || player.name == person.usual_seat_name() {
                player.name = viewer.names(person).nickname;
            }
            player.rating = viewer.seat_rating(person, player.rating);
            // A handle beside a typed name would tell a stranger whose alias it is.
            usernames
                .extend(viewer.knows(person).then(|| (player.seat, viewer.names(person).username)));
        }
        if let Some(play) = seat.play.filter(|_| !player.absent) {
            let mut play: SeatPlay = parse(&play)?;
            play.answers.retain(|_| hosted || is_own);
            if depth != Depth::Replay && !(is_own && own.is_some()) {
                play.inputs = Log::default();
            }
            plays.push(play);
        }
        own_seat = own_seat.or(is_own.then_some(player.seat));
        players.push(player);
    }

    let (list, mut detail) = without_withdrawn(db, detail, plays).await?;
    detail.setup.take_if(|_| row.replay_bytes == 0);
    let finished = FinishedMatch {
        id: row.key,
        game: row.game.parse().map_err(StoreError::damaged)?,
        list,
        round: row.round,
        ended_at: row.ended_at,
        hosted,
        seat: own_seat,
        players,
        detail: (depth != Depth::Standings).then_some(detail),
    };
    Ok(StoredMatch { finished, room: row.room, usernames })
}

/// Gives the list's name and the match's detail, with all that a stopped author wrote struck out.
async fn without_withdrawn(
    db: &Db,
    detail: Detail,
    mut plays: Vec<SeatPlay>,
) -> Result<(String, MatchDetail)> {
    let Detail { list, list_source, words, setup, attacks } = detail;
    let sources = Vec::from_iter(words.iter().filter_map(|it| it.1).chain(list_source));
    let withdrawn = cards::withdrawn(db, Audience::Public, &sources).await?;
    let is_withdrawn = |source: Option<_>| source.is_some_and(|it| withdrawn.contains(&it));
    let is_struck =
        Vec::from_iter(words.iter().map(|it| is_withdrawn(it.1) || is_withdrawn(list_source)));
    // In a game with a deck, a wrong answer may be any other word of the round.
    let strikes_misses = setup.is_some() && is_struck.contains(&true);
    for answer in plays.iter_mut().flat_map(|it| &mut it.answers) {
        if is_struck[answer.word as usize] || (strikes_misses && !answer.correct) {
            answer.typed = STRUCK_OUT.into();
        }
    }
    // A deck cannot lose a word and still replay.
    let setup = setup.filter(|_| !is_struck.contains(&true));
    let shown = |((card, _), is_struck)| {
        if is_struck { cards::struck_out() } else { card }
    };
    let words = words.into_iter().zip(is_struck).map(shown).collect();
    Ok((
        if is_withdrawn(list_source) { STRUCK_OUT.into() } else { list },
        MatchDetail { words, setup, attacks, plays },
    ))
}
