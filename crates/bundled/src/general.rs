//! The entries of the games with secrets or more than two seats.

use anyply_games::{Euchre, Goofspiel, Hearts, Kuhn, Leduc, LiarsDice, PigTable, Quoridor};
use anyply_session::prelude::*;

const KUHN: &str = "Each player antes a chip and gets one card, from a pack of one more than the \
    players. In turn, check or bet a chip. After a bet, each other player calls or folds. The \
    highest card that is left takes the pot.";

const LEDUC: &str = "Each player antes a chip and gets one of two jacks, two queens and two kings. \
    After a round of betting a shared card is turned up, and there is another round. A bet or a \
    raise is 2 chips and then 4, at most twice a round. A pair wins, and else the higher card.";

const LIARS_DICE: &str = "Each player rolls in secret. In turn, bid that all the dice hold at least \
    so many of a face, as in 2x5: more dice than the last bid, or as many of a higher face. Sixes \
    are wild. Or call the last bid a lie: whoever is right gets 1, and the other loses 1.";

const GOOFSPIEL: &str = "Each player has cards from 1 up, and so has the pile of prizes. For each \
    prize both bid a card at once. The higher bid takes it, and a tie discards it. Most points win.";

const HEARTS: &str = "Pass three cards to the left, and then the two of clubs leads. Follow suit if \
    you can; the highest card of the suit that was led takes the trick. Each heart costs a point \
    and the queen of spades 13, but whoever takes them all gives 26 to each of the others. Unless \
    you have nothing else, play no points to the first trick, and lead no heart before points have \
    been played. Your payoff is 26 less your points.";

const EUCHRE: &str = "North and South play against East and West, with five cards each. In turn, \
    make the suit of the turned-up card trumps, or pass. If all pass, name another suit. The maker \
    may go alone. The jack of trumps is highest, and then the other jack of its colour. Follow suit \
    if you can. The makers score 1 for three tricks and 2 for all five, or 4 alone; with fewer, the \
    others score 2.";

pub fn register(registry: Registry) -> Registry {
    registry
        .game(kuhn())
        .game(leduc())
        .game(liars_dice())
        .game(goofspiel())
        .game(hearts())
        .game(euchre())
}

pub fn pig() -> GeneralEntry<PigTable> {
    Entry::general("pig", PigTable::default())
        .options(["TARGET", "PLAYERS"], |[target, players]| PigTable::new(players, target))
        .default_options([100, 2])
}

pub fn quoridor() -> GeneralEntry<Quoridor> {
    Entry::general("quoridor", Quoridor::default())
        .options(["PLAYERS"], |[players]| Quoridor::new(players))
        .default_options([2])
}

fn kuhn() -> GeneralEntry<Kuhn> {
    Entry::general("kuhn", Kuhn::default())
        .about("Kuhn poker (2)")
        .title("Kuhn poker")
        .rules(KUHN)
        .alias("kuhn-poker")
        .options(["PLAYERS"], |[players]| Kuhn::new(players))
        .default_options([2])
}

fn leduc() -> GeneralEntry<Leduc> {
    Entry::general("leduc", Leduc::default())
        .about("Leduc poker")
        .title("Leduc poker")
        .rules(LEDUC)
        .alias("leduc-poker")
}

fn liars_dice() -> GeneralEntry<LiarsDice> {
    Entry::general("liars-dice", LiarsDice::default())
        .about("Liar's Dice, one round (2,1)")
        .title("Liar's Dice")
        .rules(LIARS_DICE)
        .options(["PLAYERS", "DICE"], |[players, dice]| LiarsDice::new(players, dice))
        .default_options([2, 1])
}

fn goofspiel() -> GeneralEntry<Goofspiel> {
    Entry::general("goofspiel", Goofspiel::default())
        .about("Goofspiel, with simultaneous bids (13,0,0)")
        .rules(GOOFSPIEL)
        .option_switch("SHOWN", "Show both bids after each round")
        .option_switch("SHUFFLED", "Shuffle the prizes")
        .options(["CARDS", "SHOWN", "SHUFFLED"], |[cards, shown, shuffled]| {
            Ok(Goofspiel::new(cards)?.shown_bids(shown == 1).shuffled_prizes(shuffled == 1))
        })
        .default_options([13, 0, 0])
        .optional_options(2)
}

fn hearts() -> GeneralEntry<Hearts> {
    Entry::general("hearts", Hearts::default())
        .about("Hearts, one hand for four (1)")
        .rules(HEARTS)
        .weights(include_bytes!("../weights/hearts.weights"))
        .weights(include_bytes!("../weights/hearts-no-passing.weights"))
        .option_switch("PASSING", "Pass three cards to the left")
        .options(["PASSING"], |[passing]| Ok(Hearts::new(passing == 1)))
        .default_options([1])
}

fn euchre() -> GeneralEntry<Euchre> {
    Entry::general("euchre", Euchre::default())
        .about("Euchre, one hand for two partnerships")
        .rules(EUCHRE)
        .weights(include_bytes!("../weights/euchre.weights"))
}
