//! The page's static files, embedded in the program.

use axum::http::header::CONTENT_TYPE;
use axum::http::{StatusCode, Uri};
use axum::response::IntoResponse;

use super::error::HttpError;

macro_rules! embed {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("../../page/", $name)))),*]
    };
}

const ASSETS: &[(&str, &str)] = embed![
    "index.html",
    "icon.svg",
    "style.css",
    "advice.js",
    "analysis.js",
    "api.js",
    "board.js",
    "controller.js",
    "controls.js",
    "dom.js",
    "explorer.js",
    "files.js",
    "main.js",
    "moves.js",
    "store.js",
    "tree.js",
];

pub async fn find(uri: Uri) -> Result<impl IntoResponse, HttpError> {
    let name = if uri.path() == "/" { "index.html" } else { uri.path().trim_start_matches('/') };
    let missing = || HttpError::new(StatusCode::NOT_FOUND, "there is no such page");
    let &(name, text) = ASSETS.iter().find(|(known, _)| *known == name).ok_or_else(missing)?;
    let kind = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    Ok(([(CONTENT_TYPE, kind)], text))
}
