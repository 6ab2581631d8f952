//! `engine` learns a game that has no weights when it first plays it, and keeps the result.
//!
//! Making a player neither learns nor reads the cache, unless `eval=learned` asks for that. An
//! operation asks the game's [`Learner`], and the players take up what it has at their next move.

mod behaviour;
mod cache;
mod general;
mod knowledge;
mod task;
#[cfg(test)]
mod tests;

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock, TryLockError};
use std::time::{Duration, Instant};

use anyply_arena::{FirstUseWeights, Learned, Roster};
use anyply_game_core::{InputError, View, text};
use anyply_network::Weights;
use anyply_search::{Signal, available_cores, lock};

use crate::learned::{check_board, learned};
use crate::quick_training::{QuickTraining, train_quickly};
use behaviour::Behaviour;
use cache::Cache;
pub use general::general_learner;
pub use knowledge::Knowledge;
pub use task::{BackgroundLearning, LearningStatus, LearningTask};

const USUAL_CAP: Duration = Duration::from_secs(10);
const LONGEST_CAP: Duration = Duration::from_secs(86_400);
/// The share of the cap that training gets. The rest is for hashing and saving.
const TRAINING_SHARE: f64 = 0.97;
const MOST_THREADS: usize = 2;
const POLL_PERIOD: Duration = Duration::from_millis(10);
/// The process remembers this many games, whether or not the cache does.
const REMEMBERED_GAMES: usize = 32;
/// The bits of a key that come from the [glance](Subject::glance), if there is one.
const GLANCE_BITS: u64 = 0xff_ffff << 40;

/// By key, the most recently used last.
static SLOTS: Mutex<Vec<Arc<Slot>>> = Mutex::new(Vec::new());

/// What all learners of one game in this process share.
#[derive(Default)]
struct Slot {
    key: u64,
    knowledge: Mutex<Option<Arc<Knowledge>>>,
    /// Held by the thread that learns.
    turn: Mutex<()>,
    has_warned: AtomicBool,
}

impl Slot {
    fn of(key: u64) -> Arc<Slot> {
        let mut slots = lock(&SLOTS);
        let found = slots.extract_if(.., |slot| slot.key == key).next();
        let slot = found.unwrap_or_else(|| Arc::new(Slot { key, ..Slot::default() }));
        if slots.len() == REMEMBERED_GAMES {
            slots.remove(0);
        }
        slots.push(slot.clone());
        slot
    }
}

type Trained = Result<Option<QuickTraining>, InputError>;

/// What a [`Learner`] needs of a game's own type.
trait Subject: Send + Sync {
    fn key(&self) -> u64;
    fn has_slow_rules(&self) -> bool;
    fn train(&self, time: Duration, stop: &Signal, progress: &mut dyn FnMut(f64)) -> Trained;

    /// For rules whose key takes longer than many a search: a quick hash that it implies.
    fn glance(&self) -> Option<u64> {
        None
    }

    fn behaviour_along(&self, _games: &[Vec<u32>]) -> u64 {
        0
    }

    fn fits(&self, _weights: &Weights) -> bool {
        false
    }

    /// Hands `knowledge` to players that do not ask the learner for it.
    fn take_up(&self, _knowledge: &Knowledge) {}
}

struct TypedSubject<G: View> {
    start: G,
    roster: Roster<G>,
    has_slow_rules: bool,
}

impl<G: View> TypedSubject<G> {
    fn behaviour(&self) -> Behaviour<G> {
        Behaviour::new(&self.start, self.roster.inputs(), self.has_slow_rules)
    }
}

impl<G: View> Subject for TypedSubject<G> {
    fn key(&self) -> u64 {
        self.behaviour().at_random()
    }

    fn glance(&self) -> Option<u64> {
        self.has_slow_rules.then(|| self.behaviour().at_a_glance())
    }

    fn behaviour_along(&self, games: &[Vec<u32>]) -> u64 {
        self.behaviour().along(games)
    }

    fn fits(&self, weights: &Weights) -> bool {
        check_board(weights, &self.start).is_ok()
    }

    fn has_slow_rules(&self) -> bool {
        self.has_slow_rules
    }

    fn train(&self, time: Duration, stop: &Signal, progress: &mut dyn FnMut(f64)) -> Trained {
        let threads = if self.has_slow_rules { 1 } else { available_cores().min(MOST_THREADS) };
        train_quickly(&self.start, &self.roster, (threads, time), stop, progress)
    }
}

/// Finds or learns the weights of one game with its options, for the players of one roster.
pub struct Learner {
    subject: Box<dyn Subject>,
    /// A bad `ANYPLY_LEARN` is an error only for work that would learn.
    cap: Result<Duration, InputError>,
    cache: Option<Cache>,
    glance: OnceLock<Option<u64>>,
    slot: OnceLock<Arc<Slot>>,
    /// What has been checked against these very rules.
    known: OnceLock<Arc<Knowledge>>,
}

/// `roster`, whose `engine` takes up what the learner comes to know of the game that begins at
/// `start`. There is none in a browser, or with `ANYPLY_LEARN=0`.
pub fn with_learner<G: View>(
    roster: Roster<G>,
    start: &G,
    has_slow_rules: bool,
) -> (Roster<G>, Option<Arc<Learner>>) {
    let subject = TypedSubject { start: start.clone(), roster: roster.clone(), has_slow_rules };
    let Some(learner) = Learner::unless_off(subject) else { return (roster, None) };
    (taking_up(roster, learner.clone()), Some(learner))
}

fn taking_up<G: View>(roster: Roster<G>, learner: Arc<Learner>) -> Roster<G> {
    roster.clone().first_use(Arc::new(LearnerWeights { learner, roster }))
}

/// The longest that learning a game may take, by `ANYPLY_LEARN`.
pub fn learning_cap() -> Result<Duration, InputError> {
    let given = std::env::var_os("ANYPLY_LEARN").filter(|value| !value.is_empty());
    let Some(given) = given.as_ref().map(|value| value.to_string_lossy()) else {
        return Ok(USUAL_CAP);
    };
    let cap = text::duration(&given, Duration::from_secs(1)).filter(|&cap| cap <= LONGEST_CAP);
    let wanted = "a number of seconds up to a day, or 0 for no learning";
    cap.ok_or_else(|| {
        InputError::new(format!("ANYPLY_LEARN must be {wanted}, not {}", text::quote(&given)))
    })
}

impl Learner {
    fn unless_off(subject: impl Subject + 'static) -> Option<Arc<Self>> {
        if cfg!(target_family = "wasm") || learning_cap().is_ok_and(|cap| cap.is_zero()) {
            return None;
        }
        Some(Arc::new(Learner::new(Box::new(subject), learning_cap(), Cache::of_user())))
    }

    fn new(
        subject: Box<dyn Subject>,
        cap: Result<Duration, InputError>,
        cache: Option<Cache>,
    ) -> Self {
        let (glance, slot, known) = Default::default();
        Learner { subject, cap, cache, glance, slot, known }
    }

    fn glance(&self) -> Option<u64> {
        *self.glance.get_or_init(|| self.subject.glance().map(|glance| glance & GLANCE_BITS))
    }

    /// Whether a glance shows that these rules have not been learned.
    fn is_surely_new(&self) -> bool {
        let Some(glance) = self.glance() else { return false };
        let fits = |key| key & GLANCE_BITS == glance;
        let remembers = |slot: &Arc<Slot>| fits(slot.key) && lock(&slot.knowledge).is_some();
        let is_remembered = lock(&SLOTS).iter().any(remembers);
        !is_remembered && !self.cache.as_ref().is_some_and(|cache| cache.has_key(fits))
    }

    fn slot(&self) -> &Slot {
        self.slot.get_or_init(|| {
            let key = self.subject.key();
            Slot::of(self.glance().map_or(key, |glance| glance | key & !GLANCE_BITS))
        })
    }

    /// What this process or the cache has for these rules. It never waits for learning.
    pub fn recall(&self) -> Result<Option<&Arc<Knowledge>>, InputError> {
        let cap = self.cap.clone()?;
        if self.known.get().is_none() && !self.is_surely_new() {
            let slot = self.slot();
            // More time is a reason to learn again what was cut short.
            let holds = |it: &Arc<Knowledge>| {
                it.cut_short_at.is_none_or(|earlier| earlier >= cap)
                    && (it.games.is_empty()
                        || self.subject.behaviour_along(&it.games) == it.behaviour)
            };
            let cached = || {
                let cache = self.cache.as_ref()?;
                let mut knowledge = Knowledge::from_bytes(&cache.read(slot.key)?)?;
                knowledge.file = Some(cache.path(slot.key));
                Some(Arc::new(knowledge))
            };
            let remembered = lock(&slot.knowledge).clone();
            let found = remembered.filter(holds).or_else(|| cached().filter(holds));
            found.into_iter().for_each(|knowledge| self.keep(knowledge));
        }
        Ok(self.known.get())
    }

    /// Falls back on what is known of the game that `start` begins, if the weights fit this one. That
    /// is for rules that were given at a later position, from which they behave like another game.
    pub fn recall_from(&self, start: &Learner) -> Result<(), InputError> {
        let fits = |it: &&Arc<Knowledge>| {
            it.learned.is_none() && it.weights().is_none_or(|it| self.subject.fits(it))
        };
        if self.recall()?.is_none()
            && let Some(knowledge) = start.recall()?.filter(fits)
        {
            self.known.get_or_init(|| knowledge.clone());
        }
        Ok(())
    }

    /// Has a new learner's players take up what another process has learned, whatever the cache
    /// holds. Nothing else in this process is told of it.
    pub fn adopt(&self, bytes: &[u8]) -> Result<(), InputError> {
        if self.known.get().is_none() {
            let unreadable = || InputError::new("what engine has learned is from another release");
            let knowledge = Knowledge::from_bytes(bytes).ok_or_else(unreadable)?;
            self.subject.take_up(&knowledge);
            self.known.get_or_init(|| Arc::new(knowledge));
        }
        Ok(())
    }

    /// True once a process for each game.
    pub(crate) fn is_first_warning(&self) -> bool {
        let key = self.glance().unwrap_or_else(|| self.slot().key);
        !Slot::of(key).has_warned.swap(true, Relaxed)
    }

    fn keep(&self, knowledge: Arc<Knowledge>) {
        self.subject.take_up(&knowledge);
        *lock(&self.slot().knowledge) = Some(self.known.get_or_init(|| knowledge).clone());
    }

    /// Learns the game, or waits for the thread or process that does. Once stopped, it keeps nothing.
    fn learn(&self, cap: Duration, stop: &Signal, progress: &mut dyn FnMut(f64)) {
        let (slot, started) = (self.slot(), Instant::now());
        let _held = loop {
            let turn = slot.turn.try_lock();
            if !matches!(turn, Err(TryLockError::WouldBlock)) {
                let claim = self.cache.as_ref().map(|cache| cache.claim(slot.key));
                // Another process that takes longer than the cap may have been suspended.
                if !matches!(claim, Some(None)) || started.elapsed() > cap {
                    break (claim, turn);
                }
            }
            if stop.is_raised() {
                return;
            }
            progress(started.elapsed().div_duration_f64(cap).min(1.0));
            std::thread::sleep(POLL_PERIOD);
        };
        if matches!(self.recall(), Ok(Some(_))) {
            return;
        }
        let knowledge = match self.subject.train(cap.mul_f64(TRAINING_SHARE), stop, progress) {
            Ok(Some(found)) if !stop.is_raised() => {
                let behaviour = self.subject.behaviour_along(&found.games);
                let mut knowledge = Knowledge::new(found, behaviour, cap);
                let bytes = knowledge.bytes();
                let written = self.cache.as_ref().filter(|it| it.write(slot.key, bytes).is_ok());
                knowledge.file = written.map(|cache| cache.path(slot.key));
                knowledge
            }
            Err(error) if !stop.is_raised() => Knowledge::failed(error.to_string()),
            _ => return,
        };
        self.keep(Arc::new(knowledge));
    }
}

/// What a [`Learner`] knows, as evaluators with the inputs of `roster`.
struct LearnerWeights<G: View> {
    learner: Arc<Learner>,
    roster: Roster<G>,
}

impl<G: View> FirstUseWeights<G> for LearnerWeights<G> {
    fn ready(&self) -> Option<Learned<G>> {
        learned(self.learner.known.get()?.weights()?.clone(), &self.roster).ok()
    }

    fn named(&self) -> Result<Learned<G>, InputError> {
        let missing = "the game has not been learned yet; `learn` does that";
        let knowledge = self.learner.recall()?.ok_or_else(|| InputError::new(missing))?;
        let none = || InputError::new("learning this game gave no weights");
        learned(knowledge.weights.clone().ok_or_else(none)?, &self.roster)
    }
}
