//! Password slips, which a roster gives in one batch.

use axum::Json;
use shared::api::{Page, Pupil, UnusedSlips};
use utoipa_axum::routes;

use crate::auth::generate_password;
use crate::http::app::{App, Routes};
use crate::http::caller::Admin;
use crate::http::extract::{Path, Query};
use crate::http::problem::Reply;
use crate::privacy::Names;
use crate::store::Paging;

pub fn routes() -> Routes {
    Routes::new().routes(routes!(list_unused_slips)).routes(routes!(list_good_slips, reissue_slips))
}

/// List the batches that have slips which nobody has signed in with
#[utoipa::path(get, path = "/slips", tag = "Users", security(("token" = ["admin"])), params(Paging),
    responses((status = 200, description = "Newest first", body = Page<UnusedSlips>)))]
async fn list_unused_slips(
    app: App,
    _: Admin,
    Query(paging): Query<Paging>,
) -> Reply<Json<Page<UnusedSlips>>> {
    Ok(Json(app.store.unused_slips(paging).await?))
}

/// See which slips of a batch still work
#[utoipa::path(get, path = "/slips/{id}", tag = "Users", security(("token" = ["admin"])),
    responses((status = 200, description = "The usernames whose passwords have not changed", body = Page<String>)))]
async fn list_good_slips(app: App, _: Admin, Path(id): Path<i64>) -> Reply<Json<Page<String>>> {
    Ok(Json(Page::whole(app.store.good_slips(id).await?)))
}

/// Issue new slips in place of a batch's unused ones
///
/// Those stop working. An account that has been signed in to keeps its password.
#[utoipa::path(post, path = "/slips/{id}", tag = "Users", security(("token" = ["admin"])),
    responses((status = 200, description = "The accounts, with their new passwords", body = Page<Pupil>)))]
async fn reissue_slips(
    app: App,
    Admin(admin): Admin,
    Path(id): Path<i64>,
) -> Reply<Json<Page<Pupil>>> {
    let (mut pupils, mut hashes) = (Vec::new(), Vec::new());
    for account in app.store.accounts_on_unused_slips(id).await? {
        let (Names { username, nickname }, password) =
            (admin.viewer().names(&account.person), generate_password());
        pupils.push(Pupil {
            username,
            nickname,
            password: Some(password.reveal().into()),
            batch: None,
        });
        hashes.push((account.person.id, app.hash(password).await));
    }
    if !pupils.is_empty() {
        let batch = app.store.reissue_slips(id, &hashes).await?;
        let good = app.store.good_slips(batch).await?;
        pupils.retain(|it| good.contains(&it.username));
        pupils.iter_mut().for_each(|it| it.batch = Some(batch));
        app.note_slips().await?;
    }
    Ok(Json(Page::whole(pupils)))
}
