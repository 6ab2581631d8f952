//! The operation `playtest`: it shares out the time, and has the rounds played.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::mpsc::SyncSender;
use std::time::{Duration, Instant};

use anyply_arena::{PlayerSpec, run_jobs};
use anyply_game_core::{Game, Rng, stable_key};
use anyply_io::files::check_extension;
use anyply_io::layout;
use anyply_search::{Limits, available_cores, lock};
use anyply_session::values::{Jobs, Within, from_text};
use anyply_session::{Error, Monitor, State};
use serde::{Deserialize, Serialize, Serializer};
use serde_json::json;

use super::conclusions::conclusions;
use super::estimate::flatten_intervals;
use super::exact::Exact;
use super::findings::Findings;
use super::journal::{self, Entry, Header, Journal};
use super::round::{LEAST_NODES, MOST_NODES, Plan, Round, STRONGEST_GAMES, Table, check_running};
use super::{page, variants};
use crate::commands::matches::{MaxPlies, adopt_learned};
use crate::commands::work::{Job, Minutes, Work, read_text};

const DEFAULT_GAMES: u64 = 10_000;
const DEFAULT_MAX_PLIES: usize = 2_000;
/// The rounds grow with the square root of the time, so that more of it buys both narrower intervals
/// and stronger players.
const ROUNDS_A_ROOT_SECOND: f64 = 4.0;
const FEWEST_ROUNDS: f64 = 40.0;
/// The solver's share of the time.
const SOLVER_SHARE: f64 = 0.1;
/// It also stops at the nodes of this many moves for each of the strongest games.
const SOLVER_MOVES: u64 = 100;
/// The plies of random play by which a resumed run knows its rules.
const FINGERPRINT_PLIES: usize = 5_000;

/// What [`playtest`] is asked for.
#[derive(Clone, Debug, Default, clap::Args, Deserialize)]
#[command(about = None, long_about = None)]
#[serde(default, deny_unknown_fields)]
pub struct PlaytestOptions {
    /// About how many minutes to play, in all
    #[arg(long, value_name = "N", default_value = "5")]
    #[serde(deserialize_with = "from_text")]
    pub minutes: Minutes,
    /// The page. Unfinished work goes to FILE.unfinished, from which the same command resumes
    /// [default: playtest-GAME.html]
    #[arg(long, value_name = "FILE")]
    pub out: Option<PathBuf>,
    /// The nodes a move of the strongest player [default: what the minutes allow]
    #[arg(long, value_name = "N")]
    pub nodes: Option<Within<LEAST_NODES, MOST_NODES>>,
    /// Stop early after this many games between the strongest players [default: 10000]
    #[arg(long, value_name = "N")]
    pub games: Option<Within<1, 100_000>>,
    /// Call a game unfinished after this many moves and rolls [default: 2000]
    #[arg(long, value_name = "N")]
    pub max_plies: Option<MaxPlies>,
    /// Games to play at the same time [default: all cores]
    #[arg(long, value_name = "N")]
    pub jobs: Option<Jobs>,
    /// The seed of every random choice
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    /// Write to --out even if it holds other work
    #[arg(long)]
    pub force: bool,
    /// What to call each game, in place of its name
    #[arg(skip)]
    pub names: Vec<String>,
}

/// What [`playtest`] has found. It serialises to the keys of its first variant, and if there are
/// several, to those of each under `variants`.
pub struct Playtest {
    variants: Vec<Findings>,
    /// The report, as one self-contained HTML page.
    pub page: String,
}

impl Playtest {
    pub(super) fn text(&self) -> String {
        let paragraph = |findings: &Findings| {
            let items =
                findings.conclusions.iter().map(|it| layout::wrap("-", it.split(' ')) + "\n");
            format!("{}\n{}\n", findings.game, String::from_iter(items))
        };
        self.variants.iter().map(paragraph).collect()
    }
}

impl Serialize for Playtest {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let mut object = json!(self.variants[0]);
        object["variants"] = if self.variants.len() > 1 { json!(self.variants) } else { json!([]) };
        flatten_intervals(object).serialize(out)
    }
}

/// Has a round played elsewhere. It is given the index of the game, what `engine` has learned, and an
/// assignment. It passes the last two to [`play_round`], and returns what that does.
pub type RoundWorker<'a> = dyn Fn(usize, &[u8], String) -> Result<String, Error> + Sync + 'a;

/// Measures each of `games` in an equal share of the time, and writes the page to `options.out`.
pub fn playtest(
    games: &[State],
    options: &PlaytestOptions,
    monitor: &dyn Monitor,
) -> Result<Playtest, Error> {
    playtest_on(games, options, None, monitor)
}

/// Like [`playtest`], but each job hands its rounds to any `worker`.
pub fn playtest_on(
    games: &[State],
    options: &PlaytestOptions,
    worker: Option<&RoundWorker>,
    monitor: &dyn Monitor,
) -> Result<Playtest, Error> {
    variants::check_count(games.len())?;
    let name = |index: usize| options.names.get(index).map_or(games[index].name(), |it| &it[..]);
    let names = Vec::from_iter((0..games.len()).map(name));
    let work = options.out.as_ref().map(|out| begin_work(out, &names, options)).transpose()?;
    let (mut variants, mut seconds_left) = (Vec::new(), options.minutes.0.as_secs_f64());
    for (index, (start, name)) in games.iter().zip(&names).enumerate() {
        let seconds = seconds_left.max(0.0) / (games.len() - index) as f64;
        let study = Study { start, name, index, count: games.len(), seconds, options, monitor };
        let findings = study.run(worker).map_err(|error| {
            work.iter().for_each(Work::tidy);
            let resumes = work.is_some() && monitor.stop_signal().is_raised();
            if resumes {
                Error::Failed(format!("{error}; the same command resumes"))
            } else {
                error
            }
        })?;
        seconds_left -= findings.seconds;
        variants.push(findings);
    }
    let page = page::html(&names, games, &variants)?;
    work.map(|work| work.finish(page.as_bytes(), None)).transpose()?;
    Ok(Playtest { variants, page })
}

/// A worker's part of [`playtest_on`]. `start` must not have learned or recalled anything else.
pub fn play_round(
    start: &State,
    (learned, assignment): (&[u8], &str),
    monitor: &dyn Monitor,
) -> Result<String, Error> {
    let (plan, number) = serde_json::from_str(assignment).map_err(unreadable)?;
    adopt_learned(start, &[PlayerSpec::new("engine")], learned)?;
    Ok(json!(Table { start, plan, stop: &monitor.stop_signal() }.play_round(number)?).to_string())
}

fn unreadable(error: serde_json::Error) -> Error {
    Error::Failed(format!("a worker's message cannot be read: {error}"))
}

fn begin_work(out: &Path, names: &[&str], options: &PlaytestOptions) -> Result<Work, Error> {
    check_extension(out, &["html"])?;
    let mut command = format!("playtest {} --seed {}", names.join(" "), options.seed);
    command.extend(options.nodes.map(|nodes| format!(" --nodes {}", nodes.0)));
    command.extend(options.max_plies.map(|plies| format!(" --max-plies {}", plies.0)));
    let job = Job {
        doing: "writing",
        command,
        check_result: &|path| match read_text(path).contains(&page::title(names)) {
            true => Ok(()),
            false => Err(format!("something other than a playtest of {}", names.join(", "))),
        },
        is_own_plot: None,
        is_own_file: |name| {
            name.strip_suffix(journal::EXTENSION).is_some_and(|it| it.parse::<usize>().is_ok())
        },
    };
    Work::begin(out, &job, options.force)
}

/// The work on one variant.
struct Study<'a> {
    start: &'a State,
    name: &'a str,
    /// Its place among so many variants.
    index: usize,
    count: usize,
    /// Its share of the time.
    seconds: f64,
    options: &'a PlaytestOptions,
    monitor: &'a dyn Monitor,
}

impl Study<'_> {
    fn run(&self, worker: Option<&RoundWorker>) -> Result<Findings, Error> {
        let Study { start, options, monitor, .. } = *self;
        let knowledge = start.learn_for(&[PlayerSpec::new("engine")], monitor)?;
        let identity = knowledge.as_ref().and_then(|it| it.identity()).unwrap_or_default();
        let learned = knowledge.as_ref().map_or(&[][..], |it| it.bytes());
        let (started, subject) = (Instant::now(), stable_key(behaviour(start) + &identity));

        let file = format!("{}{}", self.index + 1, journal::EXTENSION);
        let journal = Journal(options.out.as_ref().map(|out| Work::folder(out).join(file)));
        let (header, mut entries) = journal.read(subject, options.force)?;
        let header = header.map_or_else(|| self.prepare(subject, &journal), Ok)?;
        let table = Table { start, plan: self.plan(header.nodes), stop: &monitor.stop_signal() };
        entries.retain(|entry| entry.round.fits(&table.plan, start.seats().len()));
        let earlier = entries.iter().map(|entry| entry.seconds).fold(0.0, f64::max);
        let spent = || earlier + started.elapsed().as_secs_f64();
        let mut rounds =
            BTreeMap::from_iter(entries.into_iter().map(|it| (it.round.number, it.round)));

        let most = self.most_rounds();
        let missing = Vec::from_iter((0..most).filter(|number| !rounds.contains_key(number)));
        // Rounds that have begun are finished, or long games would be missed.
        let missing =
            missing.into_iter().take_while(|&number| number == 0 || spent() < self.seconds);
        let missing = Mutex::new(missing);
        let play = |number| match worker {
            None => table.play_round(number),
            Some(worker) => {
                check_running(table.stop)?;
                let played = worker(self.index, learned, json!((table.plan, number)).to_string())?;
                serde_json::from_str(&played).map_err(unreadable)
            }
        };
        let job = |sender: SyncSender<Result<Round, Error>>| {
            std::iter::from_fn(|| lock(&missing).next()).all(|it| sender.send(play(it)).is_ok());
        };
        run_jobs(self.jobs(), &job, |played| {
            played.into_iter().try_for_each(|round| {
                let entry = Entry { round: round?, seconds: spent() };
                journal.add(&entry)?;
                rounds.insert(entry.round.number, entry.round);
                let done = (spent() / self.seconds).max(rounds.len() as f64 / most as f64);
                self.show(done, &format!("{} games", STRONGEST_GAMES * rounds.len() as u64));
                Ok::<_, Error>(())
            })
        })??;
        let rounds = Vec::from_iter(rounds.into_values());
        let mut findings =
            Findings::new(self.name, start, &table.plan, &header.exact, &rounds, spent());
        findings.conclusions = conclusions(&findings);
        Ok(findings)
    }

    /// Chooses the strongest player, and tries to solve the game.
    fn prepare(&self, subject: u64, journal: &Journal) -> Result<Header, Error> {
        let nodes = self.options.nodes.map_or_else(|| self.affordable_nodes(), |it| Ok(it.0))?;
        self.show(0.0, "solving");
        let limits = Limits::new()
            .time(Duration::from_secs_f64(SOLVER_SHARE * self.seconds))
            .nodes(SOLVER_MOVES * nodes * STRONGEST_GAMES * self.most_rounds())
            .stop_on(&self.monitor.stop_signal())
            .running();
        let exact = Exact::of(self.start, self.plan(nodes).max_plies, &limits)?;
        check_running(&self.monitor.stop_signal())?;
        let header = Header { version: journal::VERSION, subject, nodes, exact };
        journal.begin(&header)?;
        Ok(header)
    }

    /// Doubles the nodes until a round takes too long, or the engine has no use for them.
    fn affordable_nodes(&self) -> Result<u64, Error> {
        let (start, stop) = (self.start, &self.monitor.stop_signal());
        let seconds = self.seconds * self.jobs() as f64;
        let asked = self.options.games.map_or(0, |_| self.most_rounds());
        let rounds = (ROUNDS_A_ROOT_SECOND * seconds.sqrt()).max(FEWEST_ROUNDS).max(asked as f64);
        // The first engine reads weights or solves the game, which no later round does.
        start.player(&PlayerSpec::new("engine"))?;
        let mut nodes = LEAST_NODES;
        while nodes < MOST_NODES {
            self.show(0.0, &format!("timing {} nodes a move", layout::count(nodes)));
            let started = Instant::now();
            let round = Table { start, plan: self.plan(nodes), stop }.play_round(0)?;
            let can_afford_twice = 2.0 * started.elapsed().as_secs_f64() * rounds <= seconds;
            if !can_afford_twice || round.games().all(|game| game.nodes < nodes / 2) {
                break;
            }
            nodes *= 2;
        }
        Ok(nodes)
    }

    fn plan(&self, nodes: u64) -> Plan {
        let max_plies = self.options.max_plies.map_or(DEFAULT_MAX_PLIES, usize::from);
        Plan { nodes, max_plies, seed: self.options.seed }
    }

    fn most_rounds(&self) -> u64 {
        self.options.games.map_or(DEFAULT_GAMES, |games| games.0).div_ceil(STRONGEST_GAMES)
    }

    fn jobs(&self) -> usize {
        self.options.jobs.map_or_else(available_cores, usize::from)
    }

    fn show(&self, done: f64, line: &str) {
        let done = (self.index as f64 + done.min(1.0)) / self.count as f64;
        self.monitor.status(Some(done), &|| format!("{}: {line}", self.name));
    }
}

/// The choices and results of some seeded random games, which an edit to the rules changes.
fn behaviour(start: &State) -> String {
    let (mut state, mut rng, mut seen) = (start.clone(), Rng::new(0), String::new());
    for _ in 0..FINGERPRINT_PLIES {
        if let Some(payoffs) = state.payoffs() {
            seen += &format!("{:?}", payoffs.0);
            state = start.clone();
        }
        seen += &format!("{} ", Game::legal_moves(&state).len());
        state.play_random(&mut rng);
    }
    seen
}
