//! Classes and their teachers.

use axum::Json;
use axum::http::StatusCode;
use axum::response::IntoResponse;
use serde_json::json;
use shared::api::{Class, ClassChange, ClassDetail, Page, PupilWeek, Somebody};
use utoipa_axum::routes;

use super::replies::download;
use crate::http::app::{App, Routes};
use crate::http::caller::Teacher;
use crate::http::extract::{Body, Path};
use crate::http::limiters::RateKey;
use crate::http::problem::Reply;
use crate::limits::Limit;
use crate::live::Notice;
use crate::store::Paging;

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_classes))
        .routes(routes!(get_class, change_class, erase_class))
        .routes(routes!(get_week))
        .routes(routes!(export_class))
        .routes(routes!(add_class_teacher))
        .routes(routes!(remove_class_teacher))
}

/// List my classes
///
/// An admin gets everyone's, and can do all that their teachers can.
#[utoipa::path(get, path = "/classes", tag = "Classes", security(("token" = ["teacher"])),
    responses((status = 200, description = "The oldest first, and archived ones last", body = Page<Class>)))]
async fn list_classes(app: App, Teacher(me): Teacher) -> Reply<Json<Page<Class>>> {
    Ok(Json(Page::whole(app.store.classes(me.actor).await?)))
}

/// See a class
#[utoipa::path(get, path = "/classes/{id}", tag = "Classes", security(("token" = ["teacher"])),
    responses((status = 200, description = "The class, with its people", body = ClassDetail)))]
async fn get_class(
    app: App,
    Teacher(me): Teacher,
    Path(id): Path<u32>,
) -> Reply<Json<ClassDetail>> {
    Ok(Json(app.store.class(me.actor, id).await?))
}

/// Rename or archive a class, or change its rules
#[utoipa::path(patch, path = "/classes/{id}", tag = "Classes", security(("token" = ["teacher"])), request_body = ClassChange,
    responses((status = 200, description = "The class, with its people", body = ClassDetail)))]
async fn change_class(
    app: App,
    Teacher(me): Teacher,
    Path(id): Path<u32>,
    Body(change): Body<ClassChange>,
) -> Reply<Json<ClassDetail>> {
    app.live
        .announce(Notice::AccountsChanged(app.store.change_class(me.actor, id, &change).await?))
        .await;
    Ok(Json(app.store.class(me.actor, id).await?))
}

/// Erase a class
///
/// Its marks go with it. So do the accounts that a class made, unless they are in another.
#[utoipa::path(delete, path = "/classes/{id}", tag = "Classes", security(("token" = ["teacher"])),
    responses((status = 204, description = "It is gone")))]
async fn erase_class(app: App, Teacher(me): Teacher, Path(id): Path<u32>) -> Reply<StatusCode> {
    app.live.announce(Notice::AccountsChanged(app.store.erase_class(me.actor, id).await?)).await;
    Ok(StatusCode::NO_CONTENT)
}

/// See what each pupil has done in the last seven days
#[utoipa::path(get, path = "/classes/{id}/week", tag = "Classes", security(("token" = ["teacher"])),
    responses((status = 200, description = "In the order of their numbers", body = Page<PupilWeek>)))]
async fn get_week(
    app: App,
    Teacher(me): Teacher,
    Path(id): Path<u32>,
) -> Reply<Json<Page<PupilWeek>>> {
    Ok(Json(Page::whole(app.store.class_week(me.actor, id).await?)))
}

/// Download a class, with every report
#[utoipa::path(get, path = "/classes/{id}/export", tag = "Classes", security(("token" = ["teacher"])),
    responses((status = 200, description = "`version`, `class`, `teachers`, `pupils` and `reports`", body = Object)))]
async fn export_class(
    app: App,
    Teacher(me): Teacher,
    Path(id): Path<u32>,
) -> Reply<impl IntoResponse> {
    app.limiters.check_rate(Limit::ExportsPerHour, RateKey::Account(me.actor.id))?;
    let ClassDetail { class, teachers, pupils, .. } = app.store.class(me.actor, id).await?;
    let (headers, _turn) =
        (download(&class.name, "json", "application/json"), app.exporters.acquire().await);
    // Each report is written out as it is read, since a year's would take much more memory as values.
    let mut text = json!({ "version": 1, "class": class, "teachers": teachers, "pupils": pupils, "reports": [] }).to_string();
    let end = text.split_off(text.len() - "]}".len());
    for (place, summary) in
        app.store.assignments(me.actor, id, Paging::ALL).await?.items.into_iter().enumerate()
    {
        text.extend((place > 0).then_some(','));
        text += &json!(app.store.report(me.actor, summary.assignment.id).await?).to_string();
    }
    Ok((headers, text + &end))
}

/// Give a class another teacher
#[utoipa::path(post, path = "/classes/{id}/teachers", tag = "Classes", security(("token" = ["teacher"])), request_body = Somebody,
    responses((status = 204, description = "They teach it")))]
async fn add_class_teacher(
    app: App,
    Teacher(me): Teacher,
    Path(id): Path<u32>,
    Body(other): Body<Somebody>,
) -> Reply<StatusCode> {
    app.live
        .announce(Notice::AccountsChanged(
            app.store.add_teacher(me.actor, id, &other.username).await?,
        ))
        .await;
    Ok(StatusCode::NO_CONTENT)
}

/// Take a teacher off a class
#[utoipa::path(delete, path = "/classes/{id}/teachers/{username}", tag = "Classes", security(("token" = ["teacher"])),
    responses((status = 204, description = "They no longer teach it")))]
async fn remove_class_teacher(
    app: App,
    Teacher(me): Teacher,
    Path((id, username)): Path<(u32, String)>,
) -> Reply<StatusCode> {
    app.live
        .announce(Notice::AccountsChanged(app.store.remove_teacher(me.actor, id, &username).await?))
        .await;
    Ok(StatusCode::NO_CONTENT)
}
