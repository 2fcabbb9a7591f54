//! Pupils' cards, and the devices on which a family's children sign in by their pictures.

use axum::Json;
use axum::http::StatusCode;
use axum::response::IntoResponse;
use shared::api::{CardSignIn, Member, Page, SignInCard, Somebody, User};
use shared::message::Code;
use utoipa_axum::routes;

use crate::http::address::Address;
use crate::http::app::{App, Routes};
use crate::http::caller::Teacher;
use crate::http::cookies::{Cookies, SetCookie};
use crate::http::extract::{Body, Path};
use crate::http::problem::Reply;
use crate::limits::Limit;
use crate::live::Notice;
use crate::privacy::Viewer;
use crate::store::Pass;

type SignedIn = ([SetCookie; 1], Json<User>);

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(issue_cards))
        .routes(routes!(revoke_card))
        .routes(routes!(sign_in_by_card))
        .routes(routes!(approve_device, forget_devices))
        .routes(routes!(list_children))
        .routes(routes!(sign_in_by_picture))
}

/// Get a class's cards, to print
///
/// A pupil who has a card keeps it, and any other gets a new one.
#[utoipa::path(post, path = "/classes/{id}/cards", tag = "Classes", security(("token" = ["teacher"])),
    responses((status = 200, description = "In the order of the pupils' numbers", body = Page<SignInCard>)))]
async fn issue_cards(
    app: App,
    Teacher(me): Teacher,
    Path(id): Path<u32>,
) -> Reply<Json<Page<SignInCard>>> {
    Ok(Json(Page::whole(app.store.cards(me.actor, id).await?)))
}

/// Revoke a pupil's card
///
/// Whoever used it is signed out.
#[utoipa::path(delete, path = "/classes/{id}/pupils/{username}/card", tag = "Classes", security(("token" = ["teacher"])),
    responses((status = 204, description = "It no longer works")))]
async fn revoke_card(
    app: App,
    Teacher(me): Teacher,
    Path((id, username)): Path<(u32, String)>,
) -> Reply<StatusCode> {
    app.live
        .announce(Notice::AccountsChanged(app.store.revoke_card(me.actor, id, &username).await?))
        .await;
    Ok(StatusCode::NO_CONTENT)
}

/// Sign in by a card
///
/// It ends the browser's present sign-in. The new one cannot change or export the account.
#[utoipa::path(post, path = "/session/card", tag = "Signing in", request_body = CardSignIn,
    responses((status = 200, description = "The account, with its cookie", body = User)))]
async fn sign_in_by_card(
    app: App,
    viewer: Viewer,
    address: Address,
    cookies: Cookies,
    Body(card): Body<CardSignIn>,
) -> Reply<SignedIn> {
    app.limiters.check_rate(Limit::CodesPerHour, address)?;
    change_over(&app, viewer, &cookies, Pass::Card(&card.code), card.keep_signed_in).await
}

/// Let a family's children sign in on this browser by their pictures
#[utoipa::path(post, path = "/classes/{id}/devices", tag = "Classes", security(("token" = ["teacher"])),
    responses((status = 204, description = "The browser has its cookie")))]
async fn approve_device(
    app: App,
    Teacher(me): Teacher,
    cookies: Cookies,
    Path(id): Path<u32>,
) -> Reply<impl IntoResponse> {
    let secret =
        app.store.approve_device(me.actor, id, cookies.device().map(|it| it.hash())).await?;
    Ok((StatusCode::NO_CONTENT, [cookies.approve_device(&secret)]))
}

/// Take back the approval of all of a family's devices
#[utoipa::path(delete, path = "/classes/{id}/devices", tag = "Classes", security(("token" = ["teacher"])),
    responses((status = 204, description = "The children are signed out")))]
async fn forget_devices(app: App, Teacher(me): Teacher, Path(id): Path<u32>) -> Reply<StatusCode> {
    app.live.announce(Notice::AccountsChanged(app.store.forget_devices(me.actor, id).await?)).await;
    Ok(StatusCode::NO_CONTENT)
}

/// List the children who can sign in on this browser
#[utoipa::path(get, path = "/children", tag = "Signing in",
    responses((status = 200, description = "None, unless a parent has approved the browser", body = Page<Member>)))]
async fn list_children(app: App, cookies: Cookies) -> Reply<Json<Page<Member>>> {
    Ok(Json(Page::whole(match cookies.device() {
        Some(device) => app.store.children(&device.hash()).await?,
        None => Vec::new(),
    })))
}

/// Sign a child in, on a browser that their parent has approved
///
/// It is like signing in by a card.
#[utoipa::path(post, path = "/session/child", tag = "Signing in", request_body = Somebody,
    responses((status = 200, description = "The account, with its cookie", body = User)))]
async fn sign_in_by_picture(
    app: App,
    viewer: Viewer,
    cookies: Cookies,
    Body(child): Body<Somebody>,
) -> Reply<SignedIn> {
    let device = cookies.device().ok_or(Code::CodeWrong)?.hash();
    change_over(&app, viewer, &cookies, Pass::Picture(device, &child.username), true).await
}

async fn change_over(
    app: &App,
    before: Viewer,
    cookies: &Cookies,
    pass: Pass<'_>,
    is_kept: bool,
) -> Reply<SignedIn> {
    let (id, secret) = app.store.sign_in_by(pass, is_kept).await?;
    if let Some((earlier, secret)) = before.id().zip(cookies.sign_in()) {
        app.store.sign_out(&secret.hash()).await?;
        app.live.announce(Notice::SignedOut(earlier)).await;
    }
    let account = app.store.account(id).await?;
    let viewer = Viewer { actor: Some(account.actor()), ..before };
    Ok(([cookies.start_sign_in(&secret, is_kept)], Json(viewer.user(&account))))
}
