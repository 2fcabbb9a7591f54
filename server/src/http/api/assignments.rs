//! Setting work, marking it, and reading its report.

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde::Deserialize;
use shared::api::{
    Assignment, AssignmentChange, AssignmentSummary, NewAssignment, Page, PaperMarks, Report,
    WorkDetail,
};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use super::replies::{CSV, Created, File, created, download};
use crate::http::app::{App, Routes};
use crate::http::caller::{Caller, Teacher};
use crate::http::extract::{Body, Path, Query};
use crate::http::problem::Reply;
use crate::names::Language;
use crate::report_file;
use crate::store::Paging;

const XLSX: &str = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet";

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_assignments, add_assignment))
        .routes(routes!(get_assignment, change_assignment, delete_assignment))
        .routes(routes!(get_report))
        .routes(routes!(mark_paper))
}

/// List a class's assignments
#[utoipa::path(get, path = "/classes/{id}/assignments", tag = "Classes", security(("token" = ["teacher"])), params(Paging),
    responses((status = 200, description = "The last due first", body = Page<AssignmentSummary>)))]
async fn list_assignments(
    app: App,
    Teacher(me): Teacher,
    Path(id): Path<u32>,
    Query(paging): Query<Paging>,
) -> Reply<Json<Page<AssignmentSummary>>> {
    Ok(Json(app.store.assignments(me.actor, id, paging).await?))
}

/// Set homework, a test, or a dictation on paper
#[utoipa::path(post, path = "/classes/{id}/assignments", tag = "Classes", security(("token" = ["teacher"])), request_body = NewAssignment,
    responses((status = 201, description = "The assignment", body = Assignment)))]
async fn add_assignment(
    app: App,
    Teacher(me): Teacher,
    Path(id): Path<u32>,
    Body(new): Body<NewAssignment>,
) -> Reply<Created<Assignment>> {
    Ok(created(app.store.add_assignment(me.actor, id, &new).await?))
}

/// See an assignment's words, and my own marks
#[utoipa::path(get, path = "/assignments/{id}", tag = "Classes", security(("token" = ["player"])),
    responses((status = 200, description = "The assignment", body = WorkDetail)))]
async fn get_assignment(app: App, me: Caller, Path(id): Path<u32>) -> Reply<Json<WorkDetail>> {
    Ok(Json(app.store.work(me.actor, id).await?))
}

/// Change an assignment's day, or close it
#[utoipa::path(patch, path = "/assignments/{id}", tag = "Classes", security(("token" = ["teacher"])), request_body = AssignmentChange,
    responses((status = 200, description = "The assignment", body = Assignment)))]
async fn change_assignment(
    app: App,
    Teacher(me): Teacher,
    Path(id): Path<u32>,
    Body(change): Body<AssignmentChange>,
) -> Reply<Json<Assignment>> {
    Ok(Json(app.store.change_assignment(me.actor, id, &change).await?))
}

/// Delete an assignment, with its marks
#[utoipa::path(delete, path = "/assignments/{id}", tag = "Classes", security(("token" = ["teacher"])),
    responses((status = 204, description = "It is gone")))]
async fn delete_assignment(
    app: App,
    Teacher(me): Teacher,
    Path(id): Path<u32>,
) -> Reply<StatusCode> {
    app.store.delete_assignment(me.actor, id).await?;
    Ok(StatusCode::NO_CONTENT)
}

#[derive(Clone, Copy, Default, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
enum ReportFormat {
    #[default]
    Json,
    Csv,
    Xlsx,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct ReportQuery {
    /// By default JSON.
    #[param(inline)]
    format: Option<ReportFormat>,
    /// `en` or `zh`, for a file's headings. The default follows `Accept-Language`.
    lang: Option<String>,
}

/// See how a class has done
#[utoipa::path(get, path = "/assignments/{id}/report", tag = "Classes", security(("token" = ["teacher"])), params(ReportQuery),
    responses((status = 200, description = "A row for each pupil", content((Report = "application/json"), (String = "text/csv"),
        (File = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet")))))]
async fn get_report(
    app: App,
    Teacher(me): Teacher,
    Path(id): Path<u32>,
    Query(query): Query<ReportQuery>,
) -> Reply<Response> {
    let report = app.store.report(me.actor, id).await?;
    let (title, language) = (
        report.assignment.title.clone(),
        query.lang.as_deref().map_or(me.viewer().language, Language::of),
    );
    Ok(match query.format.unwrap_or_default() {
        ReportFormat::Json => Json(report).into_response(),
        ReportFormat::Csv => {
            (download(&title, "csv", CSV), report_file::csv(&report, language)).into_response()
        }
        ReportFormat::Xlsx => {
            let file = app.exporters.run(move || report_file::xlsx(&report, language)).await;
            (download(&title, "xlsx", XLSX), file).into_response()
        }
    })
}

/// Mark work that was done on paper
///
/// The marks stand in the report as the teacher's, and reach the pupils' review lists. Sending them again is safe.
#[utoipa::path(put, path = "/assignments/{id}/marks", tag = "Classes", security(("token" = ["teacher"])), request_body = PaperMarks,
    responses((status = 204, description = "They are kept")))]
async fn mark_paper(
    app: App,
    Teacher(me): Teacher,
    Path(id): Path<u32>,
    Body(marks): Body<PaperMarks>,
) -> Reply<StatusCode> {
    let by = me.viewer().names(&app.store.account(me.actor.id).await?.person).nickname;
    app.store.mark_paper(me.actor, &by, id, &marks.items).await?;
    Ok(StatusCode::NO_CONTENT)
}
