//! How each game is played, as the browser tells it.

pub const TIC_TAC_TOE: &str = "Take turns to mark an empty square. The first to get three in a \
    row, across, down or diagonally, wins. A full board is a draw.";

pub const MNK: &str = "Take turns to mark an empty square. The first to get the chosen number in \
    a row, across, down or diagonally, wins. A full board is a draw.";

pub const CONNECT_FOUR: &str = "Take turns to drop a disc into a column. The first to get four in \
    a row, across, up or diagonally, wins. A full board is a draw.";

pub const OTHELLO: &str = "Place a disc so that it traps a straight line of the other side's \
    discs against one of yours. Every trapped disc turns over. If you cannot trap any, you must \
    pass. When neither side can move, the one with more discs wins.";

pub const KALAH: &str = "Take all the seeds from one of your pits and sow them anticlockwise, one \
    in each pit and in your own store. If the last lands in your store, move again. If it lands in \
    an empty pit of yours, it goes to your store with the seeds opposite. When one side's pits are \
    empty, the other stores what it has left. The fuller store wins.";

pub const PIG: &str = "Roll the die as often as you dare, and add up the rolls. Hold to bank that \
    total and end your turn. A 1 ends your turn with nothing banked. The first to reach the target \
    wins.";

pub const HEX: &str = "Take turns to put a stone on an empty cell. Red wins by joining top and \
    bottom with a chain of stones, and Blue by joining left and right. With the swap rule, Blue \
    may answer the first stone by taking it over, mirrored in the long diagonal.";

pub const GOMOKU: &str = "Take turns to put a stone on an empty point. The first to get five or \
    more in a row, across, down or diagonally, wins.";

pub const CHECKERS: &str = "Men move one square diagonally forward, and capture by jumping. If \
    you can jump you must, and go on for as long as that piece can. A man that reaches the far row \
    becomes a king, which also goes backward. A side that cannot move loses. Threefold repetition, \
    or forty moves each with no capture and no man moved, is a draw.";

pub const DOTS: &str = "Take turns to join two neighbouring dots. Whoever draws the fourth side \
    of a box takes it, and must move again. When all lines are drawn, the side with more boxes \
    wins.";

pub const QUORIDOR: &str = "On your turn, step your pawn to a neighbouring square, or place one of \
    your walls. A wall is two squares long, and must leave every pawn a way to its goal. A pawn \
    jumps over one that is next to it. The first to reach the far side wins. After 100 moves each, \
    the game is a draw.";
