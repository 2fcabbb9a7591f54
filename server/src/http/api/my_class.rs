//! A pupil's side of a class: joining it, their work, and what they may play.

use axum::Json;
use axum::http::StatusCode;
use axum::response::{AppendHeaders, IntoResponse};
use shared::accounts::{Nickname, Role};
use shared::api::{Allowance, Application, MyClass, Page, TestAnswers, TestPaper};
use shared::message::Code;
use utoipa_axum::routes;

use crate::auth::generate_password;
use crate::http::address::Address;
use crate::http::app::{App, Routes};
use crate::http::caller::Caller;
use crate::http::cookies::Cookies;
use crate::http::extract::{Body, Path};
use crate::http::problem::Reply;
use crate::limits::Limit;
use crate::names::{Language, NameKind};
use crate::privacy::Viewer;
use crate::store::Newcomer;

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_my_classes, ask_to_join))
        .routes(routes!(get_test, answer_test))
        .routes(routes!(get_allowance, note_play))
}

/// List the classes that I am a pupil of, with my work
#[utoipa::path(get, path = "/me/classes", tag = "Classes", security(("token" = ["player"])),
    responses((status = 200, description = "The oldest first", body = Page<MyClass>)))]
async fn list_my_classes(app: App, me: Caller) -> Reply<Json<Page<MyClass>>> {
    Ok(Json(Page::whole(app.store.my_classes(me.actor).await?)))
}

/// Ask to join a class, by its code
///
/// A guest gets an account, and is signed in as by a card. Nobody sees anything of the other until a teacher lets them in.
#[utoipa::path(post, path = "/me/classes", tag = "Classes", request_body = Application,
    responses((status = 204, description = "The class's teachers have been asked")))]
async fn ask_to_join(
    app: App,
    caller: Option<Caller>,
    address: Address,
    cookies: Cookies,
    language: Language,
    Body(form): Body<Application>,
) -> Reply<impl IntoResponse> {
    app.limiters.check_rate(Limit::CodesPerHour, address)?;
    let (class, name) =
        (app.store.class_to_join(&form.code).await?, form.name.parse::<Nickname>()?);
    NameKind::Nickname.check(name.as_str(), language, &app.store).await?;
    let cookie = match caller {
        // Its teacher could print a card for the account, which a card must not be able to bring about.
        Some(caller) if caller.by_card => return Err(Code::PasswordNeeded.into()),
        Some(caller) if caller.actor.role != Role::Player => return Err(Code::PlayersOnly.into()),
        Some(caller) => app.store.apply(class, caller.actor.id, &name).await.map(|()| None)?,
        None => {
            let newcomer = Newcomer {
                name,
                number: String::new(),
                password_hash: app.hash(generate_password()).await,
            };
            Some(cookies.start_sign_in(&app.store.apply_as_guest(class, &newcomer).await?, true))
        }
    };
    Ok((StatusCode::NO_CONTENT, AppendHeaders(cookie)))
}

/// See a test's questions, and what I have written
#[utoipa::path(get, path = "/assignments/{id}/test", tag = "Classes", security(("token" = ["player"])),
    responses((status = 200, description = "The paper", body = TestPaper)))]
async fn get_test(app: App, me: Caller, Path(id): Path<u32>) -> Reply<Json<TestPaper>> {
    Ok(Json(app.store.test_paper(me.actor, id).await?))
}

/// Save my answers to a test, or hand it in
#[utoipa::path(put, path = "/assignments/{id}/test", tag = "Classes", security(("token" = ["player"])), request_body = TestAnswers,
    responses((status = 204, description = "They are kept")))]
async fn answer_test(
    app: App,
    me: Caller,
    Path(id): Path<u32>,
    Body(answers): Body<TestAnswers>,
) -> Reply<StatusCode> {
    app.store.answer_test(me.actor, id, answers).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// See what I may play
#[utoipa::path(get, path = "/allowance", tag = "Classes",
    responses((status = 200, description = "What my teachers or parents have allowed", body = Allowance)))]
async fn get_allowance(app: App, viewer: Viewer) -> Reply<Json<Allowance>> {
    Ok(Json(app.store.allowance(viewer.actor).await?))
}

/// Report ten seconds of play
#[utoipa::path(post, path = "/allowance", tag = "Classes", security(("token" = ["player"])),
    responses((status = 200, description = "What I may play now", body = Allowance)))]
async fn note_play(app: App, me: Caller) -> Reply<Json<Allowance>> {
    if app.store.allowance(Some(me.actor)).await?.timed {
        app.store.note_play(me.actor.id).await?;
    }
    Ok(Json(app.store.allowance(Some(me.actor)).await?))
}
