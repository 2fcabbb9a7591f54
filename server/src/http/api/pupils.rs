//! A class's pupils, and the rosters that they come from.

use axum::Json;
use axum::http::StatusCode;
use import::roster::{self, RosterEntry};
use shared::accounts::Password;
use shared::api::{
    Enrolment, Member, MemberChange, Names, NewClass, NewPupils, Pupil, PupilRecord, Skipped,
};
use shared::message::Code;
use shared::text;
use utoipa_axum::routes;

use super::replies::{Created, created};
use crate::auth::generate_password;
use crate::http::app::{App, Routes};
use crate::http::caller::Teacher;
use crate::http::extract::{Body, Path};
use crate::http::problem::Reply;
use crate::live::Notice;
use crate::store::Newcomer;

pub fn routes() -> Routes {
    Routes::new().routes(routes!(add_class)).routes(routes!(add_pupils)).routes(routes!(
        get_pupil,
        change_pupil,
        remove_pupil
    ))
}

/// A roster that has been read, with a password for each newcomer.
#[derive(Default)]
struct Intake {
    newcomers: Vec<Newcomer>,
    passwords: Vec<Password>,
    skipped: Vec<Skipped>,
}

impl Intake {
    /// Each of the pupils who are `present` accounts for one line with their name, unless the numbers differ.
    async fn read(app: &App, names: &Names, mut present: Vec<Member>) -> Reply<Self> {
        if names.text().trim().is_empty() {
            return Ok(Self::default());
        }
        let (entries, skipped) = roster::read(&names.text())?;
        let mut intake = Self { skipped, ..Self::default() };
        // One name with a number, sent alone, is not the pupil of that name who has none.
        let is_alone = entries.len() == 1;
        present.retain(|it| it.approved);
        for RosterEntry { line, nickname: name, number, .. } in entries {
            let is_same = |it: &Member| {
                let numbers = [&it.number, &number].map(|it| it.trim_start_matches('0'));
                text::key(&it.name) == text::key(name.as_str())
                    && (numbers[0] == numbers[1]
                        || numbers[1].is_empty()
                        || (numbers[0].is_empty() && !is_alone))
            };
            if let Some(place) = present.iter().position(is_same) {
                present.remove(place);
                intake.skipped.push(Skipped::new(
                    line,
                    name.as_str(),
                    &Code::AlreadyInClass.into(),
                ));
            } else {
                let password = generate_password();
                intake.newcomers.push(Newcomer {
                    name,
                    number,
                    password_hash: app.hash(password.clone()).await,
                });
                intake.passwords.push(password);
            }
        }
        intake.skipped.sort_by_key(|it| it.line);
        Ok(intake)
    }

    fn report(self, id: u32, usernames: Vec<String>) -> Enrolment {
        let pupil = |((username, newcomer), password): ((String, Newcomer), Password)| Pupil {
            username,
            nickname: newcomer.name.as_str().into(),
            password: Some(password.reveal().into()),
            batch: None,
        };
        let created =
            usernames.into_iter().zip(self.newcomers).zip(self.passwords).map(pupil).collect();
        Enrolment { id, created, skipped: self.skipped }
    }
}

/// Make a class, with an account for each pupil
///
/// The accounts are unlisted. A pupil whose name is taken gets a numbered username.
#[utoipa::path(post, path = "/classes", tag = "Classes", security(("token" = ["teacher"])), request_body = NewClass,
    responses((status = 201, description = "Its id, and the accounts with their passwords", body = Enrolment)))]
async fn add_class(
    app: App,
    Teacher(me): Teacher,
    Body(new): Body<NewClass>,
) -> Reply<Created<Enrolment>> {
    let intake = Intake::read(&app, &new.names, Vec::new()).await?;
    let (id, usernames) = app.store.add_class(me.actor, &new.name, &intake.newcomers).await?;
    app.live.announce(Notice::AccountsChanged(vec![me.actor.id])).await;
    Ok(created(intake.report(id, usernames)))
}

/// Add pupils to a class
#[utoipa::path(post, path = "/classes/{id}/pupils", tag = "Classes", security(("token" = ["teacher"])), request_body = NewPupils,
    responses((status = 200, description = "The new accounts, with their passwords", body = Enrolment)))]
async fn add_pupils(
    app: App,
    Teacher(me): Teacher,
    Path(id): Path<u32>,
    Body(new): Body<NewPupils>,
) -> Reply<Json<Enrolment>> {
    let intake =
        Intake::read(&app, &new.names, app.store.class(me.actor, id).await?.pupils).await?;
    let (usernames, added) =
        app.store.add_pupils(me.actor, id, &intake.newcomers, &new.usernames).await?;
    app.live.announce(Notice::AccountsChanged(added)).await;
    Ok(Json(intake.report(id, usernames)))
}

/// See how a pupil has got on
#[utoipa::path(get, path = "/classes/{id}/pupils/{username}", tag = "Classes", security(("token" = ["teacher"])),
    responses((status = 200, description = "Their weeks and their work", body = PupilRecord)))]
async fn get_pupil(
    app: App,
    Teacher(me): Teacher,
    Path((id, username)): Path<(u32, String)>,
) -> Reply<Json<PupilRecord>> {
    Ok(Json(app.store.pupil_record(me.actor, id, &username).await?))
}

/// Let a pupil in, move them, or change their name, number or picture
#[utoipa::path(patch, path = "/classes/{id}/pupils/{username}", tag = "Classes", security(("token" = ["teacher"])), request_body = MemberChange,
    responses((status = 204, description = "It is changed")))]
async fn change_pupil(
    app: App,
    Teacher(me): Teacher,
    Path((id, username)): Path<(u32, String)>,
    Body(change): Body<MemberChange>,
) -> Reply<StatusCode> {
    app.live
        .announce(Notice::AccountsChanged(
            app.store.change_pupil(me.actor, id, &username, &change).await?,
        ))
        .await;
    Ok(StatusCode::NO_CONTENT)
}

/// Take a pupil out of a class, or turn one away
///
/// Their marks in it go, and their card stops working. An account that a class made goes too, unless it is in another.
#[utoipa::path(delete, path = "/classes/{id}/pupils/{username}", tag = "Classes", security(("token" = ["teacher"])),
    responses((status = 204, description = "They are out")))]
async fn remove_pupil(
    app: App,
    Teacher(me): Teacher,
    Path((id, username)): Path<(u32, String)>,
) -> Reply<StatusCode> {
    app.live
        .announce(Notice::AccountsChanged(app.store.remove_pupil(me.actor, id, &username).await?))
        .await;
    Ok(StatusCode::NO_CONTENT)
}
