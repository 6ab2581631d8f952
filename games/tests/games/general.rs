//! The rules of the games with secrets or more than two seats.

use std::collections::HashSet;

use anyply_game_core::{Card, Cards, GeneralGame, History, Payoffs, Seat, Suit, Turn};
use anyply_games::*;

fn names<G: GeneralGame>(game: &G) -> String {
    Vec::from_iter(game.legal_moves().into_iter().map(|mv| game.write_move(mv))).join(" ")
}

fn after<G: GeneralGame>(mut game: G, moves: &str) -> G {
    for name in moves.split_whitespace() {
        let found = game.legal_moves().into_iter().find(|&mv| game.write_move(mv) == name);
        game.apply(found.unwrap_or_else(|| panic!("{name} is not among {}", names(&game))));
    }
    game
}

/// Deals these hands, a card to each seat in turn.
fn dealt<G: GeneralGame>(game: G, hands: [&str; 4]) -> G {
    let hands = hands.map(|hand| Vec::from_iter(hand.split(' ')));
    let cards = (0..4 * hands[0].len()).map(|ply| hands[ply % 4][ply / 4]);
    after(game, &Vec::from_iter(cards).join(" "))
}

fn finished<G: GeneralGame>(mut game: G) -> Payoffs {
    while let Some(&mv) = game.legal_moves().first() {
        game.apply(mv);
    }
    game.payoffs().unwrap()
}

/// The numbers of histories and of information states.
fn size<G: GeneralGame>(start: G) -> (usize, usize) {
    let (mut open, mut histories, mut states) = (vec![History::new(start)], 0, HashSet::new());
    while let Some(history) = open.pop() {
        histories += 1;
        let moves = history.position().legal_moves();
        if !moves.is_empty()
            && let Turn::Seat(seat) = history.position().turn()
        {
            states.insert((seat, history.view(seat).key()));
        }
        for mv in moves {
            let mut next = history.clone();
            next.play(mv);
            open.push(next);
        }
    }
    (histories, states.len())
}

#[test]
fn the_small_games_are_as_large_as_openspiels() {
    assert_eq!(size(Kuhn::default()), (58, 12));
    assert_eq!(size(Kuhn::new(3).unwrap()), (617, 48));
    assert_eq!(size(Leduc::default()), (9_457, 936));
    assert_eq!(size(LiarsDice::default()), (294_883, 24_576));
    assert_eq!(size(Goofspiel::new(4).unwrap()), (1_077, 162));
}

#[test]
fn options_out_of_range_are_refused() {
    assert_eq!(Kuhn::new(9).unwrap_err().to_string(), "the number of players is 2 to 8, not 9");
    assert!(Kuhn::new(1).is_err() && Kuhn::new(258).is_err());
    assert!(LiarsDice::new(2, 0).is_err() && LiarsDice::new(2, 6).is_err());
    assert!(Goofspiel::new(1).is_err() && Goofspiel::new(14).is_err());
    assert!(PigTable::new(9, 100).is_err() && PigTable::new(3, 0).is_err());
    assert!(Quoridor::new(3).is_err());
}

#[test]
fn pots_go_to_the_best_hand_that_has_not_folded() {
    let kuhn = after(Kuhn::new(3).unwrap(), "K J Q check bet call fold");
    assert_eq!(kuhn.payoffs(), Some([-1, -2, 3].into()));
    let leduc = |moves| after(Leduc::default(), moves).payoffs().unwrap();
    assert_eq!(leduc("JH KS bet raise call JS bet raise call"), [13, -13].into());
    assert_eq!(leduc("JH KS check check QS bet raise fold"), [-5, 5].into());
    assert_eq!(leduc("QH QS bet call KS check check"), [0, 0].into());
}

#[test]
fn sixes_are_wild_and_only_the_challenge_pays() {
    let rolled = after(LiarsDice::new(3, 2).unwrap(), "2 6 2 3 4 5");
    assert_eq!(after(rolled, "3x2 liar").payoffs(), Some([1, -1, 0].into()));
    assert_eq!(after(rolled, "1x1 1x2 4x2 liar").payoffs(), Some([1, 0, -1].into()));
    assert_eq!(names(&after(rolled, "6x5")), "6x6 liar");
}

#[test]
fn a_tied_prize_is_lost_and_the_last_round_plays_itself() {
    let game = Goofspiel::new(3).unwrap();
    assert_eq!(after(game, "3 3 1 2").payoffs(), Some([-1, 1].into()));
    assert_eq!(after(game.shuffled_prizes(true), "3 3 3 1 1 2").payoffs(), Some([1, -1].into()));
}

#[test]
fn shooting_the_moon_leaves_the_others_nothing() {
    let suits = Suit::ALL.map(|suit| suit.cards().to_string());
    let game = dealt(Hearts::new(false), suits.each_ref().map(|hand| &hand[..]));
    assert_eq!(finished(game), [26, 0, 0, 0].into());
}

const HEARTS_HANDS: [&str; 4] = [
    "2C 3C 4C 5C 6C 7C 8C 9C TC JC QC KC 2H",
    "AC 2D 3D 4D 5D 6D 7D 8D 9D TD JD 3H 4H",
    "QS 2S 5H 6H 7H 8H 9H TH JH QH KH AH QD",
    "3S 4S 5S 6S 7S 8S 9S TS JS KS AS KD AD",
];

#[test]
fn points_wait_until_after_the_first_trick_and_hearts_until_they_are_broken() {
    let game = dealt(Hearts::new(false), HEARTS_HANDS);
    assert_eq!(names(&game), "2C");
    assert_eq!(names(&after(game, "2C AC")), "QD 2S");
    assert!(!names(&after(game, "2C AC QD KD")).contains('H'));
    let broken = after(game, "2C AC QD AD 2D QS KD 3C 3S 4C 3D 2S 4S 2H 3H 5H");
    assert_eq!((broken.turn(), broken.points(Seat(3))), (Turn::Seat(Seat(3)), 16));
    let queen_alone_breaks_them = after(game, "2C AC QD AD 2D QS");
    assert!(
        queen_alone_breaks_them
            .picture(anyply_game_core::Viewer::Public)
            .to_string()
            .contains("are broken")
    );
}

#[test]
fn passed_cards_arrive_once_all_have_passed() {
    let game = after(dealt(Hearts::default(), HEARTS_HANDS), "2C 3C 4C 2D 3D 4D QS 2S QD AS KS");
    assert_eq!(game.hand(Seat(1)).len(), 10);
    let last: Card = "JS".parse().unwrap();
    assert_eq!(game.sees(last, Seat(0)).fact(), Some("you get JS KS AS"));
    assert_eq!(game.sees(last, Seat(1)).fact(), Some("you get 2C 3C 4C"));
    let game = after(game, "JS");
    assert_eq!(game.turn(), Turn::Seat(Seat(1)));
    assert_eq!(
        game.hand(Seat(3)) & Suit::Diamonds.cards(),
        Cards::from_rank(12) & Suit::Diamonds.cards()
    );
}

fn euchre() -> Euchre {
    let hands = ["9C TC QC 9S TS", "JH JD AH KH AS", "QH 9D TD QD QS", "KD AD KC AC KS"];
    after(dealt(Euchre::default(), hands), "9H")
}

#[test]
fn the_left_bower_is_a_trump_above_the_ace() {
    let game = after(euchre(), "hearts 9C partner");
    assert_eq!(names(&after(game, "JD")), "QH");
    assert_eq!(after(game, "JD QH KD 9H").turn(), Turn::Seat(Seat(1)));
    // East has no diamond to follow with, and trumps with the jack.
    let game = after(euchre(), "pass hearts 9C partner AS QS KS 9S KH QH KC 9H");
    assert_eq!(names(&after(game, "AH")), "9D TD QD");
    let game = after(euchre(), "pass pass pass pass diamonds partner AH QH AD 9C KD TC");
    assert_eq!(names(&game), "JD JH");
}

#[test]
fn euchre_scores_marches_and_lone_hands() {
    let end = |bids| finished(after(euchre(), bids));
    assert_eq!(end("hearts 9C partner"), [-2, 2, -2, 2].into());
    assert_eq!(end("hearts 9C alone"), [-4, 4, -4, 4].into());
    assert_eq!(end("pass hearts 9C alone"), [-2, 2, -2, 2].into());
    assert_eq!(after(euchre(), "hearts 9C alone JH QH").turn(), Turn::Seat(Seat(0)));
    assert_eq!(after(euchre(), "pass pass hearts 9C alone").turn(), Turn::Seat(Seat(2)));
}

#[test]
fn the_dealer_must_name_another_suit() {
    assert_eq!(names(&after(euchre(), &"pass ".repeat(7))), "clubs diamonds spades");
}

#[test]
fn pig_goes_round_the_table() {
    let game = after(PigTable::new(3, 10).unwrap(), "roll 6 hold roll 1 roll 5 hold");
    assert_eq!([0, 1, 2].map(|seat| game.banked(Seat(seat))), [6, 0, 5]);
    assert_eq!(after(game, "roll 4").payoffs(), Some([1, 0, 0].into()));
}

fn pawn_moves(game: &Quoridor) -> String {
    Vec::from_iter(names(game).split(' ').filter(|name| name.len() == 2)).join(" ")
}

#[test]
fn among_four_a_pawn_jumps_one_pawn_but_not_two() {
    let near = after(Quoridor::new(4).unwrap(), "e2 b5 e8 h5 e3 c5 e7 g5 e4 d5 e6 f5");
    assert_eq!(pawn_moves(&after(near, "e5")), "d4 e4 c5 d6");
    assert_eq!(pawn_moves(&after(near, "e5 a1h")), "e4 d6 f6 e7");
    assert_eq!(pawn_moves(&after(near, "e5 e4h")), "d6 f6 e7");
}

#[test]
fn four_have_five_walls_each_and_four_goals() {
    let game = Quoridor::new(4).unwrap();
    assert_eq!(
        [0, 1, 2, 3].map(|seat| (game.distance(Seat(seat)), game.walls_left(Seat(seat)))),
        [(8, 5); 4]
    );
    let penned = after(game, "a5h a3h");
    assert!(!names(&penned).contains("b4v") && names(&penned).contains("c4v"));
    let race =
        "e2 b5 d9 i4 e3 c5 e9 i5 e2 d5 d9 i4 e3 e5 e9 i3 e2 f5 d9 i4 e3 g5 e9 i3 e2 h5 d9 i4 e3 i5";
    assert_eq!(after(game, race).payoffs(), Some([0, 1, 0, 0].into()));
    let aimless = "e2 b5 e8 h5 e1 a5 e9 i5 ".repeat(50);
    assert_eq!(after(game, &aimless).payoffs(), Some([0.25; 4].into()));
}
