use anyply::prelude::*;
use anyply_arena::{PlayerSpec, RandomPlayer, Sprt, TimeControl};
use anyply_chess::pgn::PgnReader;
use anyply_chess::{Chess, EpdReader, PieceLetters};
use anyply_games::{Checkers, ConnectFour, Dots, Hex, Kalah, Othello, Pig};
use anyply_tictactoe::TicTacToe;

macro_rules! for_games_with_features {
    ($check:ident, $bytes:ident) => {{
        let text = &String::from_utf8_lossy($bytes);
        $check(Chess::default(), text);
        $check(Chess::chess960(0).unwrap(), text);
        $check(TicTacToe::default(), text);
        $check(ConnectFour::default(), text);
        $check(ConnectFour::new(12, 4).unwrap(), text);
        $check(Othello::new(4).unwrap(), text);
        $check(Kalah::new(3, 3).unwrap(), text);
        $check(Kalah::new(3, 3).unwrap().empty_capture(false), text);
        $check(Pig::default(), text);
    }};
}

macro_rules! for_every_game {
    ($check:ident, $bytes:ident) => {{
        for_games_with_features!($check, $bytes);
        let text = &String::from_utf8_lossy($bytes);
        $check(Hex::new(3).unwrap(), text);
        $check(Hex::default().swap_rule(false), text);
        $check(Checkers::default(), text);
        $check(Dots::new(2, 3).unwrap(), text);
    }};
}

pub fn moves(bytes: &[u8]) {
    fn check<G: Notation>(mut game: G, text: &str) {
        for mv in game.read_moves(text).unwrap_or_default() {
            assert!(game.legal_moves().contains(&mv));
            assert_eq!(game.read_move(&game.write_move(mv)), Ok(mv));
            game.apply(mv);
        }
    }
    for_every_game!(check, bytes)
}

pub fn positions(bytes: &[u8]) {
    fn check<G: Notation + View>(start: G, text: &str) {
        let Ok(mut game) = start.read_position(text, &mut Vec::new()) else { return };
        if let Some(written) = game.write_position() {
            let again = start.read_position(&written, &mut Vec::new()).unwrap();
            assert_eq!(again.key(), game.key(), "{written}");
        }
        let _ = (game.picture().to_string(), game.remarks(), game.outcome());
        perft(&mut game, 1);
    }
    fn check_features<G: Notation + Features>(start: G, text: &str) {
        let Ok(game) = start.read_position(text, &mut Vec::new()) else { return };
        let count = start.feature_set().count;
        game.features(|_, feature| assert!(feature < count));
        game.phase();
    }
    for_every_game!(check, bytes);
    for_games_with_features!(check_features, bytes)
}

pub fn epd(bytes: &[u8]) {
    for mut epd in EpdReader::unpacking(std::io::Cursor::new(bytes.to_vec())).flatten() {
        let _ = (epd.moves("bm"), epd.mate(), epd.position.write_moves(&epd.solution));
        perft(&mut epd.position, 1);
    }
}

pub fn pgn(bytes: &[u8]) {
    for game in PgnReader::unpacking(std::io::Cursor::new(bytes.to_vec())).flatten() {
        let written = game.to_string();
        let again: Result<Vec<_>, _> = PgnReader::new(written.as_bytes()).collect();
        let [again] = &again.expect(&written)[..] else { panic!("not one game: {written}") };
        assert_eq!((again.main_line(), again.start.key()), (game.main_line(), game.start.key()));
    }
}

/// The first line names the letters, and the rest is moves.
pub fn letters(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let (letters, moves) = text.split_once('\n').unwrap_or((&text, ""));
    let (Ok(letters), mut game) = (letters.parse::<PieceLetters>(), Chess::default()) else {
        return;
    };
    for mv in letters.read_moves(&game, moves).unwrap_or_default() {
        assert!(game.legal_moves().contains(&mv));
        game.apply(mv);
    }
    PgnReader::new(moves.as_bytes()).piece_letters(letters).for_each(drop);
}

/// The boards of the seeds in SGF, GGF and psq, and then every game.
macro_rules! for_records {
    ($check:ident, $bytes:ident) => {{
        let text = &String::from_utf8_lossy($bytes);
        $check(Hex::default(), text);
        $check(Othello::default(), text);
        $check(TicTacToe::new(15, 15, 5).unwrap(), text);
        for_every_game!($check, $bytes)
    }};
}

fn replay<G: Notation>((mut game, moves): text::Line<G>) {
    for mv in moves {
        assert!(game.legal_moves().contains(&mv));
        game.apply(mv);
    }
}

pub fn records(bytes: &[u8]) {
    fn check<G: Notation>(start: G, file: &str) {
        let texts = text::game_texts(text::Lines::new(file.as_bytes())).flatten();
        texts.flat_map(|text| text::read_game(&text, &start, &mut Vec::new())).for_each(replay);
    }
    for_records!(check, bytes)
}

pub fn pasted(bytes: &[u8]) {
    fn check<G: Notation>(start: G, text: &str) {
        text::read_pasted(&start, text, &mut Vec::new()).into_iter().for_each(replay);
        if let Ok(moves) = text::read_pasted_moves(&start, text, &mut Vec::new()) {
            replay((start, moves));
        }
    }
    for_records!(check, bytes)
}

pub fn sprt(bytes: &[u8]) {
    if let Ok(sprt) = String::from_utf8_lossy(bytes).parse::<Sprt>() {
        let (lower, upper) = sprt.bounds();
        assert!(lower <= 0.0 && upper >= 0.0 && (upper - lower).is_finite());
    }
}

pub fn specs(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    if let Ok(control) = text.parse::<TimeControl>() {
        assert_eq!(control.to_string().parse(), Ok(control));
    }
    let Ok(spec) = text.parse::<PlayerSpec>() else { return };
    assert_eq!(spec.to_string().parse().as_ref(), Ok(&spec));
    // This kind reads every sort of value, but opens no file and makes no table.
    let roster = Roster::<TicTacToe>::default().kind("any", |keys| {
        let _ = (keys.limits()?, keys.threads()?, keys.hash()?, keys.switch("on")?, keys.options());
        Ok(Box::new(RandomPlayer::default()))
    });
    if spec.kind() == "any" {
        let _ = roster.player(&spec);
    }
}

/// A game's name with ranges in its options.
pub fn variants(bytes: &[u8]) {
    use anyply_commands::operations::variants;

    for game in variants(&String::from_utf8_lossy(bytes)).unwrap_or_default() {
        assert_eq!(variants(&game).unwrap(), [game]);
    }
}
