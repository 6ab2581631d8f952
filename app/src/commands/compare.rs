use anyply_arena::{PlayerSpec, Request};
use anyply_game_core::InputError;
use anyply_io::layout;
use anyply_io::layout::Column::{Left, Right};
use anyply_search::Limits;
use anyply_session::json::score_json;
use serde_json::json;

use super::limits::{LimitArgs, depth_parser};
use super::start::StartArgs;
use crate::{Analysis, Console, Error, Session};

/// Each row adds one technique to the row above. Only the last may find another value.
const ROWS: [(&str, &str); 7] = [
    ("minimax", "minimax"),
    ("alpha-beta", "alphabeta"),
    ("+ ordering", "alphabeta:order=hints"),
    ("+ table", "alphabeta:order=hints,hash=16"),
    ("NegaScout", "negascout:order=hints,hash=16"),
    ("engine, no tactics", "engine:tactics=off,hash=16"),
    ("engine", "engine:hash=16"),
];
const ROWS_WITH_DICE: [(&str, &str); 3] = [
    ("expectiminimax", "engine:star1=off,hash=0"),
    ("+ Star1 pruning", "engine:hash=0"),
    ("+ table", "engine"),
];

/// Searches one position with each algorithm, and shows their nodes and times side by side
#[derive(clap::Args)]
#[command(after_help = "Examples:
  {program} compare {game} --depth 6
  {program} compare {game} --depth 6 --player alphabeta --player alphabeta:order=eval")]
pub(crate) struct Args {
    #[command(flatten)]
    start: StartArgs,
    /// The depth of every search, in plies
    #[arg(long, value_name = "N", value_parser = depth_parser())]
    depth: u32,
    /// Compare these players instead of the default ones; may be repeated
    #[arg(long = "player", value_name = "PLAYER")]
    players: Vec<PlayerSpec>,
    /// The evaluator of every search
    #[arg(long, value_name = "NAME")]
    eval: Option<String>,
    #[command(flatten)]
    limits: LimitArgs,
}

pub(super) fn run(args: &Args, session: &mut dyn Session, console: &Console) -> Result<(), Error> {
    args.start.set_up(session, console)?;
    let rows = args.rows(session)?;
    // A bad player is refused before the first row, which may take minutes.
    rows.iter().try_for_each(|(_, spec)| session.player(spec).map(drop))?;
    let width = rows.iter().map(|(label, _)| label.len()).max().unwrap_or(0);
    let print = |cells: [&str; 5]| {
        console.line(layout::row([Left(width), Right(14), Right(8), Right(10), Left(0)], cells))
    };
    for (index, (label, spec)) in rows.iter().enumerate() {
        console.progress(format_args!("{label}..."));
        let request = Request::new().limits(args.limits());
        let found = session.player(spec)?.think(session, &request, &mut |_| {})?;
        if console.wants_json() {
            console.line(to_json(label, spec, &found))?;
            continue;
        }
        if index == 0 {
            print(["", "nodes", "time", "value", "best"])?;
        }
        let best = match found.depth < args.depth && !found.proven && !found.score.is_decisive() {
            true => format!("{} (only to depth {})", found.best, found.depth),
            false => found.best,
        };
        let (nodes, time) = (layout::count(found.nodes), layout::time(found.elapsed));
        print([label, &nodes, &time, &found.score.to_string(), &best])?;
    }
    Ok(())
}

impl Args {
    fn limits(&self) -> Limits {
        self.limits.limits().depth(self.depth)
    }

    fn rows(&self, session: &dyn Session) -> Result<Vec<(String, PlayerSpec)>, InputError> {
        let mut rows: Vec<_> =
            self.players.iter().map(|spec| (spec.name(), spec.clone())).collect();
        if rows.is_empty() {
            for (label, spec) in if session.has_dice() { &ROWS_WITH_DICE[..] } else { &ROWS } {
                rows.push((label.to_string(), spec.parse()?));
            }
            let own = session.own_searches().into_iter().filter(|_| !session.has_dice());
            rows.extend(own.map(|kind| (kind.to_owned(), PlayerSpec::new(kind))));
        }
        if let Some(eval) = &self.eval {
            rows.iter_mut().for_each(|(_, spec)| *spec = spec.clone().with("eval", eval));
        }
        Ok(rows)
    }
}

fn to_json(label: &str, spec: &PlayerSpec, found: &Analysis) -> serde_json::Value {
    json!({
        "name": label,
        "player": spec.to_string(),
        "best": found.best,
        "score": score_json(found.score),
        "depth": found.depth,
        "nodes": found.nodes,
        "seconds": found.elapsed.as_secs_f64(),
    })
}
