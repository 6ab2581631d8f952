//! How the levels play from a game's weights. Time never limits them here, so the games repeat.

use std::sync::Arc;

use anyply_arena::{Entrant, Match, Player, PlayerError, Record, Request};
use anyply_game_core::{Game, Rng, Score};
use anyply_search::Report;
use anyply_session::{MoveId, State, Viewer};

fn session(game: &str) -> State {
    anyply_bundled::registry(|| Arc::new(|_| {})).session(game).unwrap()
}

fn level(start: &State, number: u8) -> Entrant<State> {
    let spec = format!("engine:level={number},time=100s,hash=1");
    Entrant::from_players(start.players(), &spec.parse().unwrap())
}

fn score(start: &State, own: Entrant<State>, other: Entrant<State>, games: u64) -> f64 {
    let contest = Match::new(start.name(), start.clone()).entrant(own).entrant(other).games(games);
    contest.run(|_, _| {}).unwrap().pairings[0].tally.score()
}

#[test]
fn each_low_level_beats_the_one_below() {
    let start = session("othello");
    for number in 2..=4 {
        let score = score(&start, level(&start, number), level(&start, number - 1), 20);
        assert!(score >= 0.65, "level {number} scores {score}");
    }
}

/// Takes the cell whose rows of five are the fullest of one side's stones, its own before the other's.
struct Greedy(Rng);

impl Player<State> for Greedy {
    fn choose(
        &mut self,
        record: &Record<State>,
        _: &Request,
        _: &mut dyn FnMut(&Report<MoveId>),
    ) -> Result<Report<MoveId>, PlayerError> {
        let (state, mover) = (record.position(), Game::turn(record.position()));
        let picture = state.view(Viewer::Referee).picture;
        let row_worth = |cells: [(i32, i32); 5]| {
            let mut stones = [0, 0];
            for (column, row) in cells {
                if !(0..15).contains(&column) || !(0..15).contains(&row) {
                    return 0;
                }
                let side = picture.token((column as usize, row as usize)).and_then(|it| it.side);
                side.into_iter().for_each(|side| stones[usize::from(side != mover)] += 1);
            }
            match stones {
                [own, 0] => 2 * 12_u32.pow(own),
                [0, other] => 12_u32.pow(other),
                _ => 0,
            }
        };
        let worth = |(column, row): (usize, usize)| {
            let rows = [(1, 0), (0, 1), (1, 1), (1, -1)].into_iter().flat_map(|(across, down)| {
                let at = move |step: i32| (column as i32 + step * across, row as i32 + step * down);
                (-4..=0).map(move |first| std::array::from_fn(|step| at(first + step as i32)))
            });
            rows.map(row_worth).sum::<u32>()
        };
        let mut moves =
            Vec::from_iter(Game::legal_moves(state).into_iter().zip(state.legal_moves()));
        self.0.shuffle(&mut moves);
        let best = moves.iter().max_by_key(|(_, named)| worth(named.cells[0])).unwrap();
        Ok(Report::new(best.0, Score::DRAW))
    }

    fn new_game(&mut self, seed: u64) {
        self.0 = Rng::new(seed);
    }
}

#[test]
fn a_greedy_script_beats_the_first_level_of_gomoku_but_not_the_fifth() {
    let start = session("gomoku");
    let against = |number, games| {
        score(&start, Entrant::new("greedy", || Greedy(Rng::new(0))), level(&start, number), games)
    };
    let (first, fifth) = (against(1, 6), against(5, 12));
    assert!(first > 0.8 && fifth < 0.25, "{first} {fifth}");
}
