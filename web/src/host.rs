//! The requests of [`api`] in WebAssembly. `site/engine/module.js` is the other side.
//!
//! Only bytes cross, through three imports and one export. They are declared by hand, so that
//! building a site takes no tool but cargo.
#![allow(unsafe_code)]

use std::sync::OnceLock;
use std::time::Duration;

use anyply_game_core::InputError;
use anyply_io::hosted;
use anyply_search::Signal;
use anyply_search::time::Instant;
use anyply_session::Registry;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::api::{self, Search, Site};

// SAFETY: `module.js` defines these with the same signatures, and only `receive` writes to memory.
#[link(wasm_import_module = "anyply")]
unsafe extern "C" {
    /// In milliseconds.
    safe fn now() -> f64;
    /// Writes the call and its data, whose lengths `anyply_call` was given.
    fn receive(call: *mut u8, data: *mut u8);
    /// Reads a message in JSON, and returns whether the host wants more.
    safe fn send(text: *const u8, length: usize) -> bool;
}

static SITE: OnceLock<Site> = OnceLock::new();

/// Makes these the games that the host may ask about, once `main` has returned.
pub fn offer(registry: Registry) {
    Instant::set_clock(|| Duration::from_secs_f64(now() / 1000.0));
    std::panic::set_hook(Box::new(|panic| _ = tell(json!({ "panic": panic.to_string() }))));
    SITE.get_or_init(|| Site::on_demand(registry));
}

#[derive(Deserialize)]
struct Call {
    route: String,
    request: Value,
}

/// Sends any number of `report`s, and then an `answer`, an `error`, or a file that it `wants`.
// SAFETY: no other symbol has this name.
#[unsafe(no_mangle)]
extern "C" fn anyply_call(call_length: usize, data_length: usize) {
    let (mut call, mut data) = (vec![0; call_length], vec![0; data_length]);
    // SAFETY: both buffers have the lengths that the host is about to write.
    unsafe { receive(call.as_mut_ptr(), data.as_mut_ptr()) };
    let answered = serde_json::from_slice(&call).map_err(malformed).and_then(|c| answer(c, data));
    tell(match (answered, hosted::take_wanted()) {
        (_, Some(name)) => json!({ "wants": name }),
        (Ok(answer), None) => json!({ "answer": answer }),
        (Err(error), None) => json!({ "error": error.to_string() }),
    });
}

fn answer(Call { route, request }: Call, data: Vec<u8>) -> Result<Value, InputError> {
    let site = SITE.get().ok_or_else(|| InputError::new("main did not call Registry::run"))?;
    let stop = Signal::new();
    let game = request["game"].as_str().unwrap_or_default();
    Ok(match &route[..] {
        "games" => json!(site.games()),
        "position" => json!(api::position(site, read(&request)?)?),
        "load" => json!(api::load(site, game, &data)?),
        "save" => json!(api::save(site, read(&request)?)?),
        "learn" => json!(api::learn(site, read(&request)?)?),
        "explore" => json!(api::explore(site, read(&request)?, &stop)?),
        "think" => {
            let search = Search::new(site, read(&request)?, &stop)?;
            json!(search.run(&mut |report| {
                if !tell(json!({ "report": report })) {
                    stop.raise();
                }
            })?)
        }
        "supply" => {
            hosted::supply(request["name"].as_str().unwrap_or_default(), data);
            Value::Null
        }
        _ => return Err(InputError::new(format!("there is no route {route}"))),
    })
}

fn read<T: DeserializeOwned>(request: &Value) -> Result<T, InputError> {
    T::deserialize(request).map_err(malformed)
}

fn malformed(error: serde_json::Error) -> InputError {
    InputError::new(error.to_string())
}

fn tell(message: Value) -> bool {
    let text = message.to_string();
    send(text.as_ptr(), text.len())
}
