use anyply_arena::{PlayerSpec, Request};
use anyply_game_core::ScoreKind;
use anyply_io::layout;
use anyply_io::layout::Column::{Left, Right};
use anyply_search::Signal;
use anyply_session::TableResult;
use anyply_session::json::analysis_json;

use super::limits::{LimitArgs, depth_parser};
use super::start::StartArgs;
use crate::{Analysis, Console, Error, NamedLine, Session};

/// Searches a position, and shows the best lines as the search deepens
#[derive(clap::Args)]
#[command(after_help = "Examples:
  {program} analyse {game} --lines 3
  {program} analyse {game} --player alphabeta:depth=4 --json")]
pub(crate) struct Args {
    #[command(flatten)]
    start: StartArgs,
    /// The player that searches: KIND[:key=value,...]
    #[arg(long, default_value = "engine")]
    player: PlayerSpec,
    /// Show the best N moves, each with its principal variation (MultiPV)
    #[arg(long, value_name = "N", default_value_t = 1, alias = "multipv")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..))]
    lines: u16,
    /// Stop at this depth, in plies
    #[arg(long, value_name = "N", value_parser = depth_parser())]
    depth: Option<u32>,
    #[command(flatten)]
    limits: LimitArgs,
    /// Search until Ctrl-C, unless a limit is given
    #[arg(long)]
    infinite: bool,
    /// Search on this many threads
    #[arg(long, value_name = "N")]
    threads: Option<usize>,
    /// The size of the transposition table, in MiB
    #[arg(long, value_name = "MIB")]
    hash: Option<usize>,
    /// Choose between equal moves at random, from this seed
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

pub(super) fn run(args: &Args, session: &mut dyn Session, console: &Console) -> Result<(), Error> {
    args.start.set_up(session, console)?;
    let mut player = session.player(&args.spec()?)?;
    args.seed.into_iter().for_each(|seed| player.new_game(seed));
    if session.legal_moves().is_empty() {
        return Err(Error::Input(format!("the game is over. {}", session.status())));
    }
    if session.outcome().is_some() {
        console.warn(format_args!("searching as if play went on. {}", session.status()));
    }
    let mut rows =
        RowPrinter { session, console, shown: None, failure: Ok(()), output_closed: Signal::new() };
    let mut limits = args.limits.limits().stop_on(&rows.output_closed);
    limits.depth = args.depth;
    let mut request = Request::new().limits(limits.stop_on(&console.interrupt()));
    request.endless = args.infinite;
    let request = request.lines(args.lines.into());
    let analysis = player.think(session, &request, &mut |so_far| rows.show(so_far))?;
    rows.show(&analysis);
    rows.failure?;
    let wanted = session.legal_moves().len().min(args.lines.into());
    if analysis.lines.len() < wanted {
        let found = analysis.lines.len();
        console.warn(format_args!("{} gave {found} of {wanted} lines", args.player.kind()));
    }
    let table = session.table_results(&args.player)?;
    if console.wants_json() {
        return console.line(analysis_json(&analysis, &table));
    }
    print_table(&table, session, console)?;
    print_summary(&analysis, session, console)
}

impl Args {
    fn spec(&self) -> Result<PlayerSpec, Error> {
        if self.player.kind() == "human" {
            return Err(Error::Input("human is a player only in play".to_owned()));
        }
        let keys = [("threads", self.threads), ("hash", self.hash)];
        let given = keys.into_iter().filter_map(|(key, value)| Some((key, value?)));
        Ok(given.fold(self.player.clone(), |spec, (key, value)| spec.with(key, value)))
    }
}

/// Prints rows of results as the search deepens.
struct RowPrinter<'a> {
    session: &'a dyn Session,
    console: &'a Console,
    shown: Option<(u32, Vec<NamedLine>)>,
    failure: Result<(), Error>,
    /// Raised when the output is closed, which stops the search.
    output_closed: Signal,
}

impl RowPrinter<'_> {
    fn show(&mut self, analysis: &Analysis) {
        let latest = Some((analysis.depth, analysis.lines.clone()));
        if self.console.wants_json() {
            self.console.progress(summary(analysis, self.session));
        } else if latest != self.shown && analysis.is_searched() && self.failure.is_ok() {
            self.failure = self.print(analysis).inspect_err(|_| self.output_closed.raise());
            self.shown = latest;
        }
    }

    fn print(&self, analysis: &Analysis) -> Result<(), Error> {
        let row = |cells: [&str; 5]| {
            self.console
                .line(layout::row([Right(5), Right(12), Right(7), Right(11), Left(0)], cells))
        };
        if self.shown.is_none() {
            row(["depth", "nodes", "time", "score", "line"])?;
        }
        let mut work = [
            analysis.depth.to_string(),
            layout::count(analysis.nodes),
            layout::time(analysis.elapsed),
        ];
        analysis.lines.iter().try_for_each(|line| {
            let [depth, nodes, time] = std::mem::take(&mut work);
            row([&depth, &nodes, &time, &self.session.describe(line.score), &line.moves.join(" ")])
        })
    }
}

/// The search so far, in one short line.
fn summary(analysis: &Analysis, session: &dyn Session) -> String {
    let line = analysis.lines.first().map(|line| line.moves.join(" ")).unwrap_or_default();
    format!("depth {}  {}  {line}", analysis.depth, session.describe(analysis.score))
}

fn print_table(
    table: &[TableResult],
    session: &dyn Session,
    console: &Console,
) -> Result<(), Error> {
    if table.is_empty() {
        return Ok(());
    }
    let row = |it @ TableResult { name, score, distance, .. }: &TableResult| {
        let result = match score.kind() {
            ScoreKind::WinIn(_) | ScoreKind::LossIn(_) => session.describe(*score),
            _ => it.result().to_owned(),
        };
        [name.clone(), result, distance.map(|plies| plies.to_string()).unwrap_or_default()]
    };
    let heading = ["Move", "By the tables", "Plies to progress"].map(str::to_owned);
    let rows: Vec<_> = std::iter::once(heading).chain(table.iter().map(row)).collect();
    console.line(format_args!("\n{}", layout::table([Left(0), Left(0), Right(0)], &rows)))
}

fn print_summary(
    analysis: &Analysis,
    session: &dyn Session,
    console: &Console,
) -> Result<(), Error> {
    let Analysis { best, score, nodes, elapsed, .. } = analysis;
    if !analysis.is_searched() {
        return console.line(format_args!("Best: {best} (not searched)"));
    }
    let proof = if analysis.proven { ", proven" } else { "" };
    let (score, work) = (session.describe(*score), layout::work(*nodes, *elapsed));
    let search = analysis.algorithm.map(|name| format!("\nSearch: {name}")).unwrap_or_default();
    console.line(format_args!("{search}\nBest: {best} ({score}{proof}); {work}"))
}
