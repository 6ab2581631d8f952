//! How chess is played, as the browser tells it.

pub const CHESS: &str = "Checkmate the other king: attack it so that it has no escape. Choose a \
    piece to see its moves. To castle, move the king two squares or onto its rook. Stalemate, \
    threefold repetition, fifty moves with no capture or pawn move, and too little material to \
    mate are draws.";

pub const CHESS960: &str = "Chess, with the pieces of the back rank in one of 960 orders. To \
    castle, move the king onto its rook: both end where they would in ordinary chess. Leave the \
    start's number empty for a random one.";
