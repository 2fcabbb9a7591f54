//! What a teacher or a parent lets someone play. In several classes, the strictest rule holds.

use shared::api::{Allowance, Bar, DAILY_WORDS, Games, PLAY_REPORT_SECONDS, Work};

use super::db::{Scope, Sql};
use super::error::Result;
use super::{Store, assigned, classes};
use crate::actor::Actor;

impl Store {
    pub async fn allowance(&self, actor: Option<Actor>) -> Result<Allowance> {
        let settings = self.settings().await?;
        let guests = Allowance {
            bar: (!settings.guest_play).then_some(Bar::SignIn),
            ..Allowance::default()
        };
        let Some(actor) = actor else { return Ok(guests) };
        let (db, today) = (&*self.begin(Scope::Reading).await?, self.today());
        // A class's rules hold from when one asks to join it, or its join code would be a way round them.
        let classes = classes::attended(db, actor.id).await?;
        if classes.is_empty() {
            return Ok(Allowance::default());
        } else if actor.classes.is_empty() && guests.bar.is_some() {
            return Ok(guests);
        }
        let read = Sql::new(
            "SELECT COALESCE((SELECT seconds FROM play_days WHERE user_id = $1 AND day = $2), 0),
                COALESCE((SELECT played FROM practice_days WHERE user_id = $1 AND day = $2), 0)",
        );
        let (seconds, right): (u32, u32) = read.bind(actor.id).bind(today).fetch_one(db).await?;
        let limit = classes.iter().map(|it| it.daily_minutes).filter(|&it| it > 0).min();
        let minutes_left = limit.map(|it| it.saturating_sub(seconds / 60));

        let mut has_homework = false;
        for class in
            classes.iter().filter(|it| matches!(it.games, Games::AfterHomework | Games::AfterWords))
        {
            has_homework |= assigned::latest_work(db, class.id, actor.id, today, false)
                .await?
                .iter()
                .any(Work::is_to_do);
        }
        let has_rule = |rule| classes.iter().any(|it| it.games == rule);
        let bars = [
            (Bar::TimeUp, minutes_left == Some(0)),
            (Bar::WordsOnly, has_rule(Games::WordsOnly)),
            (Bar::HomeworkFirst, has_homework),
            (Bar::WordsFirst, has_rule(Games::AfterWords) && right < DAILY_WORDS),
        ];
        let bar = bars.into_iter().find(|it| it.1).map(|it| it.0);
        Ok(Allowance {
            bar,
            minutes_left,
            timed: settings.family || limit.is_some(),
            in_class: true,
        })
    }

    /// Adds one report's worth of play to today.
    pub async fn note_play(&self, user: i64) -> Result<()> {
        let add = Sql::new(
            "INSERT INTO play_days SELECT id, $2, $3 FROM users WHERE id = $1 ON CONFLICT (user_id, day) DO UPDATE SET seconds = play_days.seconds + $3",
        );
        let transaction = self.begin(Scope::Play(&[user])).await?;
        add.bind(user).bind(self.today()).bind(PLAY_REPORT_SECONDS).execute(&transaction).await?;
        transaction.commit().await
    }
}
