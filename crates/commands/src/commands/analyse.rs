use anyply_arena::PlayerSpec;
use anyply_game_core::ScoreKind;
use anyply_io::layout;
use anyply_io::layout::Column::{Left, Right};
use anyply_session::json::result_name;
use anyply_session::values::{Depth, MoveTime, Nodes, Within};
use anyply_session::{AnalyseOptions, Analysis, Error, NamedLine, State, TableResult, analyse};

use super::start::StartArgs;
use crate::console::Console;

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
    #[arg(long, value_name = "N", alias = "multipv")]
    lines: Option<Within<1, 65_535>>,
    /// Stop at this depth, in plies
    #[arg(long, value_name = "N")]
    depth: Option<Depth>,
    /// Stop after this many nodes
    #[arg(long, value_name = "N")]
    nodes: Option<Nodes>,
    /// Stop after this many milliseconds, or after a time such as 2.5s or 10m
    #[arg(long, value_name = "MS")]
    time: Option<MoveTime>,
    /// Search until Ctrl-C, unless a limit is given
    #[arg(long)]
    infinite: bool,
    /// Search on this many threads
    #[arg(long, value_name = "N")]
    threads: Option<usize>,
    /// The size of the transposition table, in MiB
    #[arg(long, value_name = "MIB")]
    hash: Option<usize>,
    /// Choose between equal moves at random, or draw from the mix, by this seed
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

pub(super) fn run(args: &Args, game: State, console: &Console) -> Result<(), Error> {
    let state = args.start.set_up(game, console)?;
    let &Args { lines, depth, nodes, time, infinite, threads, hash, seed, .. } = args;
    let (player, usual) = (Some(args.player.clone()), AnalyseOptions::default());
    let options = AnalyseOptions {
        player,
        lines,
        depth,
        nodes,
        time,
        infinite,
        threads,
        hash,
        seed,
        ..usual
    };
    if state.general().is_some() {
        let analysis = analyse(&state, &options, console, &mut |_| {})?;
        return console.result(&analysis, || mix(&analysis, &state));
    }
    let mut rows = RowPrinter { state: &state, console, shown: None, failure: Ok(()) };
    let analysis = analyse(&state, &options, console, &mut |so_far| rows.show(so_far))?;
    rows.show(&analysis);
    rows.failure?;
    console.result(&analysis, || table(&analysis.table, &state) + &summary(&analysis, &state))
}

/// Prints rows of results as the search deepens.
struct RowPrinter<'a> {
    state: &'a State,
    console: &'a Console,
    shown: Option<(u32, Vec<NamedLine>)>,
    failure: Result<(), Error>,
}

impl RowPrinter<'_> {
    fn show(&mut self, analysis: &Analysis) {
        let latest = Some((analysis.depth, analysis.lines.clone()));
        let is_news = latest != self.shown && analysis.is_searched();
        if is_news && !self.console.wants_json() && self.failure.is_ok() {
            // Once the output is closed, nobody waits for the search.
            self.failure = self.print(analysis).inspect_err(|_| self.console.interrupt().raise());
            self.shown = latest;
        }
    }

    fn print(&self, analysis: &Analysis) -> Result<(), Error> {
        let has_visits = analysis.lines.iter().any(|line| line.visits.is_some());
        let row = |[depth, nodes, time, score, visits, line]: [&str; 6]| {
            let line = if has_visits { format!("{visits:>11}  {line}") } else { line.to_owned() };
            let columns = [Right(5), Right(12), Right(7), Right(11), Left(0)];
            self.console.line(layout::row(columns, [depth, nodes, time, score, &line]))
        };
        if self.shown.is_none() {
            row(["depth", "nodes", "time", "score", "visits", "line"])?;
        }
        let mut work = [
            analysis.depth.to_string(),
            layout::count(analysis.nodes),
            layout::time(analysis.elapsed),
        ];
        analysis.lines.iter().try_for_each(|line| {
            let [depth, nodes, time] = std::mem::take(&mut work);
            let (score, visits) = (self.state.describe(line.score), line.visits.map(layout::count));
            row([&depth, &nodes, &time, &score, &visits.unwrap_or_default(), &line.pv.join(" ")])
        })
    }
}

/// The moves of a general game, with how often each is played and what it is worth.
fn mix(analysis: &Analysis, state: &State) -> String {
    let row = |line: &NamedLine| {
        [
            line.pv.join(" "),
            line.probability.map(|it| format!("{:.1}%", 100.0 * it)).unwrap_or_default(),
            line.payoff.map(|it| format!("{it:+.3}")).unwrap_or_default(),
            line.visits.map(layout::count).unwrap_or_default(),
        ]
    };
    let heading = ["move", "probability", "payoff", "visits"].map(str::to_owned);
    let rows: Vec<_> = std::iter::once(heading).chain(analysis.lines.iter().map(row)).collect();
    let table = layout::table([Left(0), Right(0), Right(0), Right(0)], &rows);
    let search = analysis.algorithm.map(|name| format!("Search: {name}\n")).unwrap_or_default();
    let payoff = analysis.payoff.map(|it| format!(" (payoff {it:+.3})")).unwrap_or_default();
    let work = layout::work(analysis.nodes, analysis.elapsed);
    let work = if analysis.is_searched() { format!("; {work}") } else { String::new() };
    format!("{}\n{table}\n\n{search}Best: {}{payoff}{work}", state.status(), analysis.best)
}

fn table(table: &[TableResult], state: &State) -> String {
    if table.is_empty() {
        return String::new();
    }
    let row = |TableResult { name, score, distance, .. }: &TableResult| {
        let result = match score.kind() {
            ScoreKind::WinIn(_) | ScoreKind::LossIn(_) => state.describe(*score),
            _ => result_name(score.raw().cmp(&0)).to_owned(),
        };
        [name.clone(), result, distance.map(|plies| plies.to_string()).unwrap_or_default()]
    };
    let heading = ["Move", "By the tables", "Plies to progress"].map(str::to_owned);
    let rows: Vec<_> = std::iter::once(heading).chain(table.iter().map(row)).collect();
    format!("\n{}\n", layout::table([Left(0), Left(0), Right(0)], &rows))
}

fn summary(analysis: &Analysis, state: &State) -> String {
    let Analysis { best, score, nodes, elapsed, .. } = analysis;
    if !analysis.is_searched() {
        return format!("Best: {best} (not searched)");
    }
    let proof = if analysis.proven { ", proven" } else { "" };
    let (score, work) = (state.describe(*score), layout::work(*nodes, *elapsed));
    let search = analysis.algorithm.map(|name| format!("\nSearch: {name}")).unwrap_or_default();
    format!("{search}\nBest: {best} ({score}{proof}); {work}")
}
