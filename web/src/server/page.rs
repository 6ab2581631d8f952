//! Serves the page's files.

use axum::http::header::CONTENT_TYPE;
use axum::http::{StatusCode, Uri};
use axum::response::IntoResponse;

use super::error::HttpError;
use crate::assets::{self, PAGE};

pub async fn find(uri: Uri) -> Result<impl IntoResponse, HttpError> {
    let name = if uri.path() == "/" { "index.html" } else { uri.path().trim_start_matches('/') };
    let missing = || HttpError::new(StatusCode::NOT_FOUND, "there is no such page");
    let found = assets::files(&PAGE).into_iter().find(|(known, _)| *known == name);
    let (name, text) = found.ok_or_else(missing)?;
    let kind = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    Ok(([(CONTENT_TYPE, kind)], text))
}
