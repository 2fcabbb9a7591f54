//! Ratings at Blocks and Link. A match counts as a game against each opponent.

use std::cmp::Ordering;

use shared::api::{Page, Rated, RatingChange, RoomGame};
use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2_rating_period};

use super::Store;
use super::db::{Db, Sql};
use super::error::Result;
use super::new_match::NewMatch;
use super::query::Paging;
use crate::privacy::{Names, Person, Viewer};
use serde::Deserialize;

const FIRST: Glicko2Rating = Glicko2Rating { rating: 1500.0, deviation: 500.0, volatility: 0.09 };
/// The rank of those who were still playing when the host cut in.
const UNDECIDED: u32 = 0;
const TAU: f64 = 0.75;
/// A rating is provisional until its deviation is below this, and it rests on this many opponents. With the
/// limits on one pair's matches, that keeps two friends from raising each other to the top of the board.
const SURE_DEVIATION: f64 = 110.0;
const SURE_OPPONENTS: u32 = 3;
const PAIR_MATCHES_A_DAY: u32 = 5;
/// A win does not count for one who has this many more wins than losses against that opponent.
const MOST_LEAD: i32 = 5;

#[derive(Deserialize)]
struct RatedRow {
    person: Person,
    rating: f64,
    provisional: bool,
    matches: u32,
}

impl RatedRow {
    fn seen_by(self, viewer: Viewer) -> Rated {
        let (Names { username, nickname }, Self { rating, provisional, matches, .. }) =
            (viewer.names(&self.person), self);
        Rated { username, nickname, rating: rating.round() as i32, provisional, matches }
    }
}

impl Store {
    /// An account's rating, or a newcomer's for a guest.
    pub async fn rating(&self, user: Option<i64>, game: RoomGame) -> Result<u32> {
        let own = match user {
            Some(user) => current(&self.readers, user, game).await?,
            None => None,
        };
        Ok(own.unwrap_or(FIRST).rating as u32)
    }

    /// The sure ratings from the highest, and then the provisional ones. With `user`, only that account's.
    pub async fn ratings(
        &self,
        viewer: Viewer,
        game: RoomGame,
        user: Option<i64>,
        paging: Paging,
    ) -> Result<Page<Rated>> {
        let from = |sql: &mut Sql| {
            sql.push(
                "FROM ratings CROSS JOIN users ON users.id = user_id WHERE NOT banned AND game = ",
            )
            .push_bind(game.name());
            user.inspect(|&user| _ = sql.push(" AND user_id = ").push_bind(user));
        };
        let order = |sql: &mut Sql| _ = sql.push("provisional, rating DESC, user_id");
        let columns =
            "users.id, username, nickname, listed, alias, classes, rating, provisional, matches";
        let Page { items, total } =
            self.page::<RatedRow, RatedRow>(columns, from, order, paging).await?;
        Ok(Page { items: items.into_iter().map(|it| it.seen_by(viewer)).collect(), total })
    }
}

/// `None` if there is no such account.
async fn current(db: &Db, user: i64, game: RoomGame) -> Result<Option<Glicko2Rating>> {
    let find = Sql::new(
        "SELECT rating, deviation, volatility FROM users LEFT JOIN ratings ON user_id = id AND game = $2 WHERE id = $1",
    );
    let row = find
        .bind(user)
        .bind(game.name())
        .fetch_optional::<(Option<f64>, Option<f64>, Option<f64>)>(db)
        .await?;
    Ok(row.map(|row| match row {
        (Some(rating), Some(deviation), Some(volatility)) => {
            Glicko2Rating { rating, deviation, volatility }
        }
        _ => FIRST,
    }))
}

/// Returns the change for each seat whose rating moved.
pub(super) async fn update(
    db: &Db,
    finished: &NewMatch,
    day: u32,
) -> Result<Vec<(u32, RatingChange)>> {
    let (game, mut players, mut changes) = (finished.game, Vec::new(), Vec::new());
    for seat in &finished.seats {
        let Some((user, rank)) = seat.identity.account().zip(seat.player.rank) else { continue };
        let rank = if finished.undecided.contains(&seat.player.seat) { UNDECIDED } else { rank };
        players.extend(current(db, user, game).await?.map(|it| (seat.player.seat, user, rank, it)));
    }
    for &(seat, user, rank, before) in &players {
        let mut results = Vec::new();
        for &(_, opponent, their_rank, theirs) in players.iter().filter(|it| it.1 != user) {
            let (outcome, gain) = match rank.cmp(&their_rank) {
                Ordering::Equal if rank == UNDECIDED => continue,
                Ordering::Less => (Outcomes::WIN, 1),
                Ordering::Equal => (Outcomes::DRAW, 0),
                Ordering::Greater => (Outcomes::LOSS, -1),
            };
            if count_meeting(db, [user, opponent], game, day, gain).await? {
                results.push((theirs, outcome));
            }
        }
        if !results.is_empty() {
            let after = glicko2_rating_period(
                &before,
                &results,
                &Glicko2Config { tau: TAU, ..Glicko2Config::new() },
            );
            let provisional = save(db, user, game, after).await?;
            let [before, rating] = [before, after].map(|it| it.rating.round() as i32);
            changes.push((seat, RatingChange { rating, change: rating - before, provisional }));
        }
    }
    Ok(changes)
}

/// Notes a win (1), a draw (0) or a loss (-1), unless it is past a pair's limits. Returns whether it counts.
async fn count_meeting(
    db: &Db,
    [user, opponent]: [i64; 2],
    game: RoomGame,
    day: u32,
    gain: i32,
) -> Result<bool> {
    let count = Sql::new(
        "INSERT INTO rated_opponents AS pair (user_id, game, opponent_id, day, matches, lead) VALUES ($1, $2, $3, $4, 1, $5)
        ON CONFLICT (user_id, game, opponent_id) DO UPDATE SET matches = IIF(pair.day = $4, pair.matches + 1, 1), day = $4, lead = pair.lead + $5
        WHERE (pair.day <> $4 OR pair.matches < $6) AND ABS(pair.lead + $5) <= $7",
    );
    let count = count.bind(user).bind(game.name()).bind(opponent).bind(day).bind(gain);
    Ok(count.bind(PAIR_MATCHES_A_DAY).bind(MOST_LEAD).execute(db).await? == 1)
}

/// Returns whether the rating is provisional.
async fn save(db: &Db, user: i64, game: RoomGame, new: Glicko2Rating) -> Result<bool> {
    let save = Sql::new(
        "INSERT INTO ratings (user_id, game, rating, deviation, volatility, matches, provisional)
         VALUES ($1, $2, $3, $4, $5, 1, $4 >= $6 OR (SELECT COUNT(*) FROM rated_opponents WHERE user_id = $1 AND game = $2) < $7)
         ON CONFLICT (user_id, game) DO UPDATE
        SET rating = $3, deviation = $4, volatility = $5, matches = ratings.matches + 1, provisional = excluded.provisional
         RETURNING provisional",
    );
    let save =
        save.bind(user).bind(game.name()).bind(new.rating).bind(new.deviation).bind(new.volatility);
    save.bind(SURE_DEVIATION).bind(SURE_OPPONENTS).fetch_one(db).await
}
