//! The HTTP routes: the page, its files, the socket and record import.

use std::sync::Arc;

use axum::body::{Body, to_bytes};
use axum::extract::{Path, Query, State, WebSocketUpgrade};
use axum::http::{HeaderMap, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router, middleware};
use nmoku::Language;
use nmoku::record::{Format, Record};
use nmoku_messages::message;
use serde::Deserialize;
use serde_json::json;

use crate::refusal::{Code, Refusal};
use crate::views::PositionView;
use crate::visitor::{self, Visitor};
use crate::{App, guard, limits, searches, socket};

#[derive(rust_embed::Embed)]
#[folder = "web/app"]
struct Files;

#[derive(Default, Deserialize)]
#[serde(default)]
struct Parameters {
    lang: String,
    name: String,
}

impl Parameters {
    fn of(uri: &Uri) -> Self {
        Query::try_from_uri(uri).map(|Query(parameters)| parameters).unwrap_or_default()
    }
}

pub fn router(app: Arc<App>) -> Router {
    let pages = ["/", "/new", "/games", "/analysis", "/g/{id}"];
    pages
        .into_iter()
        .fold(Router::new(), |router, path| router.route(path, get(page)))
        .route("/app/{*path}", get(file))
        .route("/ws", get(upgrade))
        .route("/api/import", post(import))
        .fallback(|app, headers| async { (StatusCode::NOT_FOUND, page(app, headers).await) })
        .layer(middleware::from_fn_with_state(app.clone(), guard::protect))
        .with_state(app)
}

/// The language that a request asks for, by `?lang=` or by its browser's first wish.
pub fn language_of(uri: &Uri, headers: &HeaderMap) -> Language {
    let wishes = headers.get(header::ACCEPT_LANGUAGE).and_then(|value| value.to_str().ok()).unwrap_or("");
    let wish = || wishes.split([',', ';']).find_map(Language::from_tag);
    Language::from_tag(&Parameters::of(uri).lang).or_else(wish).unwrap_or_default()
}

pub fn refuse(refusal: &Refusal, language: Language) -> Response {
    let status = match refusal.code() {
        Code::Invalid | Code::Illegal | Code::Stale => StatusCode::BAD_REQUEST,
        Code::Forbidden => StatusCode::FORBIDDEN,
        Code::NotFound => StatusCode::NOT_FOUND,
        Code::Limit => StatusCode::UNPROCESSABLE_ENTITY,
        Code::Busy => StatusCode::TOO_MANY_REQUESTS,
        Code::Failed => StatusCode::INTERNAL_SERVER_ERROR,
    };
    (status, Json(json!({ "error": refusal.to_json(language) }))).into_response()
}

async fn page(State(app): State<Arc<App>>, headers: HeaderMap) -> Response {
    // A request that another site made in the background arrives without the cookie, and must not replace it.
    let is_visit = headers.get("sec-fetch-dest").is_none_or(|destination| destination == "document");
    let cookie = visitor::cookie(&headers, app.guard.is_https()).ok().filter(|_| is_visit);
    let content = Files::get("index.html").map(|file| file.data).unwrap_or_default();
    let kind = [(header::CONTENT_TYPE, "text/html; charset=utf-8"), (header::CACHE_CONTROL, "no-store")];
    (kind, cookie.map(|cookie| [(header::SET_COOKIE, cookie)]), content).into_response()
}

async fn file(Path(path): Path<String>, headers: HeaderMap) -> Response {
    let kind = match path.rsplit_once('.').map(|(_, ending)| ending) {
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => return StatusCode::NOT_FOUND.into_response(),
    };
    let Some(file) = Files::get(&path) else { return StatusCode::NOT_FOUND.into_response() };
    let hash: String = file.metadata.sha256_hash()[..12].iter().map(|byte| format!("{byte:02x}")).collect();
    let tag = format!("\"{hash}\"");
    let caching = [(header::ETAG, tag.as_str()), (header::CACHE_CONTROL, "no-cache")];
    if headers.get(header::IF_NONE_MATCH).is_some_and(|known| known == &tag) {
        return (StatusCode::NOT_MODIFIED, caching).into_response();
    }
    (caching, [(header::CONTENT_TYPE, kind)], file.data).into_response()
}

async fn upgrade(
    State(app): State<Arc<App>>,
    uri: Uri,
    headers: HeaderMap,
    socket: WebSocketUpgrade,
) -> Response {
    let (visitor, language) = (Visitor::of_request(&headers), language_of(&uri, &headers));
    let Ok(permit) = app.connections.clone().try_acquire_owned() else {
        let cause = message!("too-many-connections", limit = limits::CONNECTIONS);
        return refuse(&Code::Busy.because(cause), language);
    };
    let longest = limits::MESSAGE_KIB << 10;
    socket.read_buffer_size(4096).max_message_size(longest).max_frame_size(longest).on_upgrade(
        move |socket| async move {
            socket::converse(socket, app, visitor, language).await;
            drop(permit);
        },
    )
}

async fn import(uri: Uri, headers: HeaderMap, body: Body) -> Response {
    match read_record(Parameters::of(&uri).name, body).await {
        Ok(answer) => Json(answer).into_response(),
        Err(refusal) => refuse(&refusal, language_of(&uri, &headers)),
    }
}

async fn read_record(name: String, body: Body) -> Result<serde_json::Value, Refusal> {
    let too_large = |_| Code::Limit.because(message!("record-too-large", limit = limits::RECORD_MIB));
    let bytes = to_bytes(body, limits::RECORD_MIB << 20).await.map_err(too_large)?;
    searches::off_thread(move || {
        let format = match Format::of_path(name) {
            Format::Json => Format::of_text(&String::from_utf8_lossy(&bytes)),
            named => named,
        };
        let record = Record::from_bytes(&bytes, format)?;
        limits::check_size(record.position().rules())?;
        Ok(json!({ "position": PositionView::new(record.position()), "later_games": record.later_games() }))
    })
    .await
}
