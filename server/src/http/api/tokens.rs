//! API tokens.

use axum::Json;
use axum::http::StatusCode;
use shared::api::{Name, Page, Token};
use utoipa_axum::routes;

use super::replies::{Created, created};
use crate::http::app::{App, Routes};
use crate::http::caller::{Caller, Owner};
use crate::http::extract::{Body, Path, Query};
use crate::http::problem::Reply;
use crate::live::Notice;
use crate::store::Paging;

pub fn routes() -> Routes {
    Routes::new().routes(routes!(list_tokens, add_token)).routes(routes!(revoke_token))
}

/// List my tokens
///
/// An admin sees everyone's.
#[utoipa::path(get, path = "/tokens", tag = "Tokens", security(("token" = ["player"])), params(Paging),
    responses((status = 200, description = "Newest first", body = Page<Token>)))]
async fn list_tokens(
    app: App,
    Caller { actor, .. }: Caller,
    Query(paging): Query<Paging>,
) -> Reply<Json<Page<Token>>> {
    Ok(Json(app.store.tokens((!actor.is_admin()).then_some(actor.id), paging).await?))
}

/// Make a token
///
/// It may do whatever its account may. Only this reply shows it.
#[utoipa::path(post, path = "/tokens", tag = "Tokens", security(("token" = ["player"])), request_body = Name,
    responses((status = 201, description = "The token", body = Token)))]
async fn add_token(
    app: App,
    Owner(caller): Owner,
    Body(Name { name }): Body<Name>,
) -> Reply<Created<Token>> {
    Ok(created(app.store.add_token(caller.actor, &name).await?))
}

/// Revoke a token
#[utoipa::path(delete, path = "/tokens/{id}", tag = "Tokens", security(("token" = ["player"])),
    responses((status = 204, description = "It no longer works")))]
async fn revoke_token(app: App, Owner(caller): Owner, Path(id): Path<i64>) -> Reply<StatusCode> {
    app.live.announce(Notice::SignedOut(app.store.revoke_token(caller.actor, id).await?)).await;
    Ok(StatusCode::NO_CONTENT)
}
