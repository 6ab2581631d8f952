//! Every error is a status and `{"error": "the cause"}`.

use anyply_game_core::InputError;
use axum::Json;
use axum::extract::rejection::{BytesRejection, JsonRejection, QueryRejection};
use axum::http::StatusCode;
use axum::http::header::RETRY_AFTER;
use axum::response::{IntoResponse, Response};
use serde_json::{Value, json};

use super::limits::MAX_BODY_BYTES;

pub struct Refusal {
    status: StatusCode,
    cause: String,
}

impl Refusal {
    pub fn new(status: StatusCode, cause: impl ToString) -> Self {
        Refusal { status, cause: cause.to_string() }
    }

    pub fn input(cause: impl ToString) -> Self {
        Refusal::new(StatusCode::BAD_REQUEST, cause)
    }

    pub fn busy() -> Self {
        Refusal::new(StatusCode::SERVICE_UNAVAILABLE, "the server is busy; try again in a moment")
    }

    pub fn panicked() -> Self {
        let cause = "the game's code panicked; the server's terminal tells where";
        Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, cause)
    }

    pub fn json(&self) -> Value {
        json!({ "error": self.cause })
    }

    fn unreadable(status: StatusCode, cause: String) -> Self {
        match status {
            StatusCode::PAYLOAD_TOO_LARGE => {
                Refusal::new(status, format!("it is larger than {} KiB", MAX_BODY_BYTES >> 10))
            }
            StatusCode::UNPROCESSABLE_ENTITY => Refusal::input(cause),
            _ => Refusal::new(status, cause),
        }
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let retry =
            (self.status == StatusCode::SERVICE_UNAVAILABLE).then_some([(RETRY_AFTER, "1")]);
        (self.status, retry, Json(self.json())).into_response()
    }
}

impl From<InputError> for Refusal {
    fn from(error: InputError) -> Self {
        Refusal::input(error)
    }
}

macro_rules! refuse_unreadable {
    ($($rejection:ty),*) => {$(
        impl From<$rejection> for Refusal {
            fn from(rejection: $rejection) -> Self {
                Refusal::unreadable(rejection.status(), rejection.body_text())
            }
        }
    )*};
}

refuse_unreadable!(BytesRejection, JsonRejection, QueryRejection);
