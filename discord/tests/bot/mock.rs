//! Discord's gateway and REST API on loopback, as far as the bot uses them.

use std::collections::VecDeque;
use std::process::Stdio;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use axum::Router;
use axum::body::Bytes;
use axum::extract::State;
use axum::http::{HeaderMap, Method, StatusCode, Uri};
use futures_util::{SinkExt, StreamExt};
use serde_json::{Value, json};
use tempfile::{TempDir, tempdir};
use tokio::net::{TcpListener, TcpStream};
use tokio::process::{Child, Command};
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};
use tokio_websockets::{CloseCode, Message, ServerBuilder, WebSocketStream};

pub const TOKEN: &str = "made.up.secret";
/// A generous timeout, only to end a test that hangs.
const TIMEOUT: Duration = Duration::from_secs(60);

#[derive(Debug)]
pub struct Call {
    pub at: Instant,
    pub method: Method,
    pub path: String,
    pub authorisation: Option<String>,
    pub agent: String,
    pub json: Value,
    pub has_png: bool,
}

/// The calls so far, and how the next ones are to be answered if not with success.
type Rest = (UnboundedSender<Call>, Arc<Mutex<VecDeque<(StatusCode, String)>>>);

pub struct Discord {
    listener: TcpListener,
    api: String,
    rest: Rest,
    calls: UnboundedReceiver<Call>,
    pub socket: Option<WebSocketStream<TcpStream>>,
    sequence: u64,
    /// Where the bot keeps its games.
    pub games: TempDir,
}

/// What a user saw of one command.
#[derive(Debug)]
pub struct Answer {
    pub text: String,
    pub is_private: bool,
    pub has_png: bool,
}

impl Answer {
    #[track_caller]
    pub fn refused(self, cause: &str) {
        assert!(self.is_private && !self.has_png && self.text.contains(cause), "{self:?}");
    }
}

pub async fn with_timeout<T>(future: impl Future<Output = T>) -> T {
    tokio::time::timeout(TIMEOUT, future).await.expect("the bot hangs")
}

async fn record(
    State((calls, scripted)): State<Rest>,
    method: Method,
    uri: Uri,
    headers: HeaderMap,
    body: Bytes,
) -> (StatusCode, String) {
    let text = String::from_utf8_lossy(&body);
    let payload = text
        .split_once("name=\"payload_json\"")
        .map_or(&text[..], |(_, rest)| &rest[rest.find('{').unwrap()..]);
    let json = serde_json::Deserializer::from_str(payload).into_iter().next().unwrap().unwrap();
    let authorisation = headers.get("authorization").map(|value| value.to_str().unwrap().into());
    let has_png = body.windows(4).any(|bytes| bytes == b"\x89PNG");
    let answer = scripted.lock().unwrap().pop_front().unwrap_or((StatusCode::OK, "{}".into()));
    let _ = calls.send(Call {
        at: Instant::now(),
        method,
        path: uri.path().into(),
        authorisation,
        agent: headers["user-agent"].to_str().unwrap().into(),
        json,
        has_png,
    });
    answer
}

impl Discord {
    pub async fn new() -> Self {
        let (sender, calls) = unbounded_channel();
        let rest: Rest = (sender, Arc::default());
        let bind = async || TcpListener::bind("127.0.0.1:0").await.unwrap();
        let (server, listener, games) = (bind().await, bind().await, tempdir().unwrap());
        let api = format!("http://{}", server.local_addr().unwrap());
        let router = Router::new().fallback(record).with_state(rest.clone());
        tokio::spawn(axum::serve(server, router).into_future());
        Discord { listener, api, rest, calls, socket: None, sequence: 0, games }
    }

    fn gateway(&self) -> String {
        format!("ws://{}", self.listener.local_addr().unwrap())
    }

    pub fn command(&self) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_anyply-discord"));
        command.args(["--api", &self.api, "--gateway", &self.gateway(), "--time", "20", "--games"]);
        command.arg(self.games.path()).env("DISCORD_TOKEN", TOKEN).env("ANYPLY_LEARN", "0");
        command.stderr(Stdio::piped()).kill_on_drop(true);
        command
    }

    /// Starts the bot, and returns it with the commands that it registers.
    pub async fn start(&mut self) -> (Child, Call) {
        self.start_with(self.command()).await
    }

    pub async fn start_with(&mut self, mut command: Command) -> (Child, Call) {
        let bot = command.spawn().unwrap();
        self.log_in().await;
        (bot, self.call().await)
    }

    /// Accepts a connection that must start a new session.
    pub async fn log_in(&mut self) {
        let identify = self.accept().await;
        assert_eq!((&identify["op"], &identify["d"]["intents"]), (&json!(2), &json!(0)));
        let mut own = user(7);
        own["mfa_enabled"] = json!(false);
        let ready = json!({
            "v": 10, "user": own, "guilds": [], "session_id": "session",
            "resume_gateway_url": self.gateway(), "application": { "id": "7", "flags": 0 },
        });
        self.dispatch("READY", ready).await;
    }

    /// Greets a new connection, and returns what it says first.
    pub async fn accept(&mut self) -> Value {
        let (stream, _) = with_timeout(self.listener.accept()).await.unwrap();
        self.socket = Some(ServerBuilder::new().accept(stream).await.unwrap().1);
        self.send(json!({ "op": 10, "d": { "heartbeat_interval": 600_000 } })).await;
        loop {
            let message =
                with_timeout(self.socket.as_mut().unwrap().next()).await.unwrap().unwrap();
            let said: Value = serde_json::from_str(message.as_text().unwrap()).unwrap();
            if said["op"] != 1 {
                return said;
            }
        }
    }

    pub async fn close(&mut self, code: u16) {
        let frame = Message::close(Some(CloseCode::try_from(code).unwrap()), "");
        self.socket.as_mut().unwrap().send(frame).await.unwrap();
    }

    /// Waits for the bot's close frame, answers it, and returns its code.
    pub async fn closed(&mut self) -> u16 {
        let mut socket = self.socket.take().unwrap();
        loop {
            let message = with_timeout(socket.next()).await.expect("no close frame").unwrap();
            if let Some((code, _)) = message.as_close() {
                socket.close().await.unwrap();
                return code.into();
            }
        }
    }

    async fn send(&mut self, payload: Value) {
        self.socket.as_mut().unwrap().send(Message::text(payload.to_string())).await.unwrap();
    }

    pub async fn dispatch(&mut self, event: &str, data: Value) {
        self.sequence += 1;
        self.send(json!({ "op": 0, "t": event, "s": self.sequence, "d": data })).await;
    }

    pub fn answer_next(&self, status: u16, body: Value) {
        let answer = (StatusCode::from_u16(status).unwrap(), body.to_string());
        self.rest.1.lock().unwrap().push_back(answer);
    }

    pub async fn call(&mut self) -> Call {
        with_timeout(self.calls.recv()).await.unwrap()
    }

    /// Sends a slash command as `(channel, user)`.
    pub async fn send_command(&mut self, who: (u64, u64), name: &str, options: Value) {
        let (channel, author) = who;
        let option = |(name, value): (&String, &Value)| json!({ "name": name, "type": if value.is_string() { 3 } else { 4 }, "value": value });
        let options: Vec<Value> = options.as_object().into_iter().flatten().map(option).collect();
        let interaction = json!({
            "id": (self.sequence + 1).to_string(), "application_id": "7", "type": 2, "version": 1,
            "token": format!("secret{}", self.sequence), "attachment_size_limit": 10 << 20,
            "authorizing_integration_owners": {}, "entitlements": [], "user": user(author),
            "channel": { "id": channel.to_string(), "type": 1 },
            "data": { "id": "9", "name": name, "type": 1, "options": options },
        });
        self.dispatch("INTERACTION_CREATE", interaction).await;
    }

    /// Sends a slash command, and checks the replies against Discord's rules.
    pub async fn ask(&mut self, who: (u64, u64), name: &str, options: Value) -> Answer {
        let token = format!("secret{}", self.sequence);
        self.send_command(who, name, options).await;
        let first = self.call().await;
        assert!(first.method == Method::POST && first.path.ends_with(&format!("{token}/callback")));
        let (mut message, mut has_png) = (first.json["data"].clone(), false);
        let is_private = message["flags"] == 64;
        if first.json["type"] == 5 {
            assert_eq!(message["allowed_mentions"], json!({ "parse": [] }));
            let edit = self.call().await;
            let path = format!("/api/v10/webhooks/7/{token}/messages/@original");
            assert_eq!((edit.method, edit.path), (Method::PATCH, path));
            (message, has_png) = (edit.json, edit.has_png);
        }
        assert_eq!(message["allowed_mentions"], json!({ "parse": [] }));
        let text = message["content"].as_str().unwrap().to_owned();
        assert!(text.chars().count() <= 2000);
        Answer { text, is_private, has_png }
    }
}

fn user(id: u64) -> Value {
    json!({ "id": id.to_string(), "username": "someone", "discriminator": "0", "avatar": null })
}
