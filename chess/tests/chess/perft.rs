use std::fs::read_to_string;

use anyply_chess::Chess;
use anyply_game_core::perft;
use anyply_testkit::test_data;

/// Checks the counts of a `FEN ;D1 n ;D2 n` file up to `most` nodes. Returns how many
/// positions were counted, and how many were refused for an impossible check.
fn check_file(name: &str, most: u64) -> Option<(usize, usize)> {
    let text = read_to_string(test_data(&format!("data/chess/perft/{name}.epd"))?).unwrap();
    let mut refused = 0;
    for line in text.lines() {
        let mut fields = line.split(';');
        let mut game = match Chess::from_fen(fields.next().unwrap()) {
            Ok(game) => game,
            Err(error) => {
                assert!(error.to_string().contains("check"), "{error}");
                refused += 1;
                continue;
            }
        };
        for field in fields {
            let (depth, nodes) = field.trim()[1..].split_once(' ').unwrap();
            let nodes: u64 = nodes.parse().unwrap();
            if nodes <= most {
                assert_eq!(perft(&mut game, depth.parse().unwrap()), nodes, "{line}");
            }
        }
    }
    Some((text.lines().count() - refused, refused))
}

#[test]
fn the_start_has_the_published_counts() {
    let counts: Vec<u64> = (0..5).map(|depth| perft(&mut Chess::default(), depth)).collect();
    assert_eq!(counts, [1, 20, 400, 8_902, 197_281]);
}

#[test]
fn standard_positions() {
    // In one, the king stands between two checking bishops, which no move can bring about.
    assert!(check_file("standard", 2_000_000).is_none_or(|read| read == (127, 1)));
}

#[test]
fn chess960_positions() {
    assert!(check_file("chess960", 400_000).is_none_or(|read| read == (960, 0)));
}

#[test]
fn tricky_positions_are_counted_or_refused_by_name() {
    let Some(path) = test_data("data/chess/perft/tricky.perft") else { return };
    let (mut game, mut accepted, mut refused) = (None, 0, 0);
    for line in read_to_string(path).unwrap().lines() {
        match line.split_once(' ') {
            Some(("epd", fen)) => match Chess::from_fen(fen) {
                Ok(position) => (game, accepted) = (Some(position), accepted + 1),
                Err(error) => {
                    let cause = error.to_string();
                    assert!(cause.contains("check") || cause.contains("material"), "{cause}");
                    (game, refused) = (None, refused + 1);
                }
            },
            Some(("perft", counts)) if let Some(game) = &mut game => {
                let (depth, nodes) = counts.split_once(' ').unwrap();
                let counted = perft(game, depth.parse().unwrap());
                assert_eq!(counted.to_string(), nodes, "{}", game.fen());
            }
            _ => {}
        }
    }
    assert_eq!((accepted, refused), (16, 10));
}
