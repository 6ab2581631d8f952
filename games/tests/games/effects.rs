//! What a player is told and shown of a move.

use anyply_game_core::{Game, GeneralGame, Notation, Outcome, Seat, Side, View, Viewer};
use anyply_games::{Checkers, Dots, Hex, Kalah, Othello, Pig, PigMove, PigTable};
use anyply_testkit::random_position;

fn at<G: Notation>(start: G, position: &str) -> G {
    start.read_position(position, &mut Vec::new()).unwrap()
}

fn words<G: Notation + View>(game: &G, name: &str) -> String {
    game.effect(game.read_move(name).unwrap()).words.unwrap_or_default()
}

fn standings(game: &impl View) -> [i32; 2] {
    Side::BOTH.map(|side| game.standing(side).unwrap().value)
}

#[test]
fn pig_shows_its_die_and_says_what_was_lost() {
    let rolling = at(Pig::default(), "40 31 12 first rolling");
    assert_eq!(words(&rolling, "1"), "rolled 1 and lost 12 points");
    assert_eq!(words(&rolling, "5"), "rolled 5, for 17 this turn");
    assert_eq!(words(&at(rolling, "40 31 12 first"), "hold"), "held and banked 12 points");
    assert_eq!(standings(&rolling), [40, 31]);
    assert_eq!(standings(&at(rolling, "40 95 6 second")), [40, 101]);

    let mut table = PigTable::new(5, 100).unwrap();
    for face in [1, 1, 4] {
        table.apply(PigMove::Roll);
        table.apply(PigMove::Die(face));
    }
    table.apply(PigMove::Roll);
    let bust = table.effect(PigMove::Die(1), Viewer::Public);
    assert_eq!(bust.words.unwrap(), "rolled 1 and lost 4 points");
    let picture = bust.picture.unwrap();
    assert_eq!(picture.counter_lines(Seat::NAMES), ["Die: 1"]);
    assert_eq!(picture.token((1, 3)).unwrap().text, "0");
}

#[test]
fn kalah_tells_of_captures_and_extra_turns() {
    assert_eq!(words(&Kalah::default(), "3"), "sowed pit 3 and earned another turn");
    assert_eq!(words(&Kalah::default(), "1"), "");
    let game = at(Kalah::new(3, 3).unwrap(), "1,4,2,7/1,0,2,1 north");
    assert_eq!(words(&game, "1"), "sowed pit 1 and captured 5 seeds");
    assert_eq!(standings(&game), [7, 1]);
    let plan = game.picture().to_plan();
    assert_eq!([(0, 0), (4, 1)].map(|store| plan.get(store).unwrap().size), [(1.0, 2.0); 2]);
    assert_eq!(
        game.picture().to_string(),
        "      3  2  1\nN     2  0  1\n   1           7\nS     1  4  2\n      1  2  3\nStores: South 7, North 1\n"
    );
}

#[test]
fn the_steps_of_a_sowing_end_in_the_next_position() {
    for seed in 0..300 {
        let start = Kalah::new(3 + seed % 4, 2 + seed % 7).unwrap().empty_capture(seed % 3 == 0);
        let game = random_position(start, seed as u64, seed % 20);
        for pit in game.legal_moves() {
            let (mut shown, mut after) = (game.picture(), game.clone());
            let seeds = shown.token(game.cells(pit)[0]).unwrap().count.unwrap() as usize;
            let effect = game.effect(pit);
            let captures = effect.words.is_some_and(|words| words.contains("captured"));
            assert_eq!(effect.steps.len(), seeds + usize::from(captures));
            for ((column, row), token) in effect.steps.into_iter().flat_map(|step| step.changes) {
                shown.rows[row][column] = token;
            }
            after.apply(pit);
            assert!(after.outcome().is_some() || shown.rows == after.picture().rows, "{game:?}");
        }
    }
}

#[test]
fn checkers_marks_a_forced_capture() {
    let game = at(Checkers::default(), "W:W22,32:B2,10,18");
    let picture = game.picture();
    let mut prey = Vec::from_iter(picture.alerts.iter().map(|&cell| picture.shown_name(cell)));
    prey.sort_unstable();
    assert_eq!(prey, [Some("10"), Some("18")]);
    assert_eq!(picture.drawn_caption().unwrap(), "Black 3, White 2; White must capture");
    assert_eq!(words(&game, "22x15x6"), "played 22x15x6 and took 2 pieces");
    assert_eq!(
        words(&at(game, "W:W10:B7,20"), "10x3"),
        "played 10x3, took 1 piece and made a king"
    );
    assert_eq!(Checkers::default().picture().alerts, []);
}

#[test]
fn othellos_count_gives_its_margin() {
    let wipeout = at(Othello::default(), "e6 f4 e3 f6 g5 d6 e7 f5 c5");
    let caption = wipeout.picture().drawn_caption().unwrap();
    assert_eq!(caption, "Black 64 (including 51 empty squares), White 0");
    for seed in 0..200 {
        let mut game = random_position(Othello::new(4).unwrap(), seed, 40);
        while let Some(&mv) = game.legal_moves().first() {
            game.apply(mv);
        }
        let [black, white] = standings(&game);
        assert_eq!(game.outcome(), Some(Outcome::Margin(black - white)));
    }
}

#[test]
fn a_box_and_a_swap_are_told_without_marks() {
    let dots = at(Dots::default(), "a1b1 a1a2 a2b2");
    assert_eq!(words(&dots, "b1b2"), "played b1b2, closed 1 box and earned another turn");
    assert_eq!(standings(&at(dots, "b1b2")), [0, 1]);
    let hex = at(Hex::default(), "c2");
    assert_eq!(words(&hex, "swap"), "swapped, and took over the first stone");
    let caption = hex.picture().drawn_caption().unwrap();
    assert_eq!(caption, "Blue may swap, and so take over the first stone");
}
