//! The routes of `/api/v1`, a file for each resource.

mod assignments;
mod attempts;
mod backups;
mod bank;
mod classes;
mod import;
mod join;
mod leaderboards;
mod links;
mod lists;
mod live;
mod matches;
mod me;
mod media;
mod my_class;
mod passes;
mod pupils;
mod replies;
mod reviews;
mod rooms;
mod runs;
mod session;
mod settings;
mod slips;
mod tokens;
mod users;
mod words;

use axum::middleware::from_fn_with_state;

use super::app::{App, Routes};
use super::bodies::BodyLimits;

use super::extract::{self, MAX_JSON_BYTES};
use super::{forwarding, lanes};
use crate::limits::Limit;

pub fn routes(app: &App) -> Routes {
    let limits = &app.config.limits;
    let resources = [
        words::routes(),
        bank::routes(),
        lists::routes(),
        media::routes(),
        attempts::routes(),
        reviews::routes(),
        live::routes(),
        rooms::routes(),
        matches::routes(),
        runs::routes(),
        leaderboards::routes(),
        session::routes(),
        me::routes(),
        tokens::routes(),
        users::routes(),
        slips::routes(),
        classes::routes(),
        pupils::routes(),
        passes::routes(),
        assignments::routes(),
        my_class::routes(),
        links::routes(),
        settings::routes(),
        join::routes(),
        backups::routes(),
    ];
    let with_small_bodies = resources.into_iter().fold(Routes::new(), Routes::merge);
    let with_small_bodies =
        with_small_bodies.layer(from_fn_with_state(app.clone(), forwarding::handle));
    let (max_bytes, too_large) = (MAX_JSON_BYTES, extract::too_large(MAX_JSON_BYTES));
    BodyLimits { max_bytes, too_large, time_limit: Limit::WaitSeconds }
        .apply(extract::buffer_bodies(with_small_bodies), limits)
        .merge(import::routes(limits))
        .merge(runs::upload_routes(limits))
        .merge(media::upload_route(limits))
        .route_layer(from_fn_with_state(lanes::Lanes::default(), lanes::handle))
}
