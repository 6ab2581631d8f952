//! Every error is a status and `{"error": "the cause"}`.

use anyply_game_core::InputError;
use axum::Json;
use axum::extract::rejection::{BytesRejection, JsonRejection, QueryRejection};
use axum::http::StatusCode;
use axum::http::header::RETRY_AFTER;
use axum::response::{IntoResponse, Response};
use serde_json::{Value, json};

use super::limits::MAX_BODY_BYTES;

pub struct HttpError {
    status: StatusCode,
    cause: String,
}

impl HttpError {
    pub fn new(status: StatusCode, cause: impl ToString) -> Self {
        HttpError { status, cause: cause.to_string() }
    }

    pub fn input(cause: impl ToString) -> Self {
        HttpError::new(StatusCode::BAD_REQUEST, cause)
    }

    pub fn busy() -> Self {
        HttpError::new(StatusCode::SERVICE_UNAVAILABLE, "the server is busy; try again in a moment")
    }

    pub fn panicked() -> Self {
        let cause = "the game's code panicked; see the server's terminal for the location";
        HttpError::new(StatusCode::INTERNAL_SERVER_ERROR, cause)
    }

    pub fn json(&self) -> Value {
        json!({ "error": self.cause })
    }

    /// Names the limit of the route, if the body was too large.
    pub fn with_limit(self, bytes: usize) -> Self {
        match self.status {
            StatusCode::PAYLOAD_TOO_LARGE => {
                HttpError::new(self.status, format!("it is larger than {} KiB", bytes >> 10))
            }
            _ => self,
        }
    }

    fn from_rejection(status: StatusCode, cause: String) -> Self {
        match status {
            StatusCode::UNPROCESSABLE_ENTITY => HttpError::input(cause),
            _ => HttpError::new(status, cause).with_limit(MAX_BODY_BYTES),
        }
    }
}

impl IntoResponse for HttpError {
    fn into_response(self) -> Response {
        let retry =
            (self.status == StatusCode::SERVICE_UNAVAILABLE).then_some([(RETRY_AFTER, "1")]);
        (self.status, retry, Json(self.json())).into_response()
    }
}

impl From<InputError> for HttpError {
    fn from(error: InputError) -> Self {
        HttpError::input(error)
    }
}

macro_rules! impl_from_rejection {
    ($($rejection:ty),*) => {$(
        impl From<$rejection> for HttpError {
            fn from(rejection: $rejection) -> Self {
                HttpError::from_rejection(rejection.status(), rejection.body_text())
            }
        }
    )*};
}

impl_from_rejection!(BytesRejection, JsonRejection, QueryRejection);
