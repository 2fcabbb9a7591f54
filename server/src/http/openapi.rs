//! The OpenAPI document, made from the handlers, and the page that shows it.

use axum::Router;
use axum::http::{HeaderValue, header};
use serde_json::{Value, json};
use shared::api::Problem;
use tower_http::set_header::SetResponseHeaderLayer;
use utoipa::OpenApi;
use utoipa::openapi::path::Operation;
use utoipa::openapi::security::{
    ApiKey, ApiKeyValue, Http, HttpAuthScheme, SecurityRequirement, SecurityScheme,
};
use utoipa::openapi::{Content, Ref, RefOr, Required, ResponseBuilder, Server};
use utoipa_axum::router::OpenApiRouter;
use utoipa_swagger_ui::{Config, SwaggerUi};

use super::app::{App, Routes};
use super::{PublicUrl, cookies, problem};

const DOCS_POLICY: &str = "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; frame-ancestors 'self'";

#[derive(OpenApi)]
#[openapi(
    info(
        title = "Recess",
        description = "Accounts, scores and the word bank. A script sends `Authorization: Bearer TOKEN`; \
            `recess token create NAME` prints an admin's token. A browser that has signed in \
            needs none."
    ),
    components(schemas(Problem))
)]
struct Document;

/// Returns the routes under `/api/v1`, and those of their documentation.
pub fn describe(routes: Routes, url: Option<&PublicUrl>) -> (Router<App>, Router) {
    let all = OpenApiRouter::with_openapi(Document::openapi()).nest("/api/v1", routes);
    let (api, mut document) = all.split_for_parts();
    let below = url.map(|it| it.path().trim_end_matches('/')).filter(|it| !it.is_empty());
    document.servers = below.map(|path| vec![Server::new(path)]);
    let components = document.components.get_or_insert_default();
    components
        .add_security_scheme("token", SecurityScheme::Http(Http::new(HttpAuthScheme::Bearer)));
    let cookie = ApiKey::Cookie(ApiKeyValue::new(cookies::SIGN_IN));
    components.add_security_scheme("cookie", SecurityScheme::ApiKey(cookie));
    let schemas = json!(components.schemas);
    for item in document.paths.paths.values_mut() {
        let all = [&mut item.get, &mut item.post, &mut item.put, &mut item.patch, &mut item.delete];
        all.into_iter().flatten().for_each(|it| complete(it, &schemas));
    }

    // utoipa misspells the formats of unsigned numbers.
    let document = json!(document).to_string().replace(r#""format":"u-int"#, r#""format":"uint"#);
    let document = serde_json::from_str(&document).expect("it is still JSON");

    let config = Config::new(["../openapi.json"]).validator_url("none").use_base_layout();
    let docs = SwaggerUi::new("/api/v1/docs")
        .external_url_unchecked("/api/v1/openapi.json", document)
        .config(config);
    let policy = HeaderValue::from_static(DOCS_POLICY);
    let policy = SetResponseHeaderLayer::overriding(header::CONTENT_SECURITY_POLICY, policy);
    (api, Router::from(docs).layer(policy))
}

/// Adds what is true of every operation. A handler names its least role as its token's scope.
fn complete(operation: &mut Operation, schemas: &Value) {
    let refusal = ResponseBuilder::new()
        .description("A refusal")
        .content(problem::CONTENT_TYPE, Content::new(Some(Ref::from_schema_name("Problem"))));
    operation.responses.responses.insert("default".into(), refusal.into());

    // Blank counts as left out, and no body at all as `{}`.
    let parameters = operation.parameters.iter_mut().flatten();
    for parameter in parameters.filter_map(|it| if let RefOr::T(it) = it { Some(it) } else { None })
    {
        if parameter.required == Required::False {
            let more = parameter.extensions.get_or_insert_default();
            more.insert("allowEmptyValue".into(), true.into());
        }
    }
    if let Some(RefOr::T(body)) = &mut operation.request_body {
        let name = json!(body)["content"]["application/json"]["schema"]["$ref"].take();
        let schema = name.as_str().and_then(|it| schemas.get(it.rsplit('/').next()?));
        if schema.is_some_and(|it| it["required"].is_null()) {
            body.required = Some(Required::False);
        }
    }

    let needs = json!(operation.security);
    let who = match needs[0]["token"][0].as_str() {
        None => "anyone",
        Some("admin") => "admins",
        Some("teacher") => "teachers and admins",
        Some("setter") => "setters, teachers and admins",
        Some(_) => "any account",
    };
    let description = operation.description.take().unwrap_or_default();
    operation.description = Some(format!("{description}\n\nOpen to {who}.").trim().into());
    if let Some(security) = &mut operation.security {
        security.push(SecurityRequirement::new("cookie", needs[0]["token"][0].as_str()));
    }
}
