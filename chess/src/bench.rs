//! The benchmark: fixed searches that measure speed, and whose node count identifies a version.

/// The depth to which a benchmark searches each of [`BENCH_POSITIONS`].
pub const BENCH_DEPTH: u32 = 13;

/// Openings, middlegames and endings, as FENs.
pub const BENCH_POSITIONS: &[&str] = &[
    "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
    "r1bq1rk1/2p1bppp/p1np1n2/1p2p3/4P3/1BP2N1P/PP1P1PP1/RNBQR1K1 b - - 0 9",
    "r1b1kb1r/1pqn1ppp/p2ppn2/6B1/3NPP2/2N2Q2/PPP3PP/2KR1B1R b kq - 4 9",
    "r1bq1rk1/pppnn1bp/3p2p1/3Ppp2/2P1P3/2NN4/PP2BPPP/R1BQ1RK1 w - - 0 11",
    "r1bqrnk1/pp2bppp/2p2n2/3p2B1/3P4/2NBPN2/PPQ2PPP/R4RK1 w - - 8 11",
    "2rq1rk1/pb2bppp/1pn1pn2/6B1/3P4/P1NQ1N2/BP3PPP/3RR1K1 w - - 3 16",
    "r4rk1/1b2qp1p/p3p1p1/1p1nP3/3N2Q1/1B5R/PPP3PP/5R1K w - - 2 22",
    "3r2k1/p4pp1/1p2b2p/2q5/4Q3/1P3N1P/P4PP1/4R1K1 b - - 1 27",
    "2r3k1/1p3pp1/p1n1p2p/3pP3/3P1P2/P2B2P1/1P3K1P/2R5 w - - 0 30",
    "8/5pk1/R5p1/P6p/7P/r5P1/5PK1/8 w - - 3 41",
    "8/3k1p2/1p2p1p1/p1n1P2p/2P2P1P/1P2K1P1/2B5/8 w - - 4 44",
    "8/p4k2/1p2p3/2p1Pp1p/2P2P1P/1P2K3/P7/8 w - - 0 40",
];
