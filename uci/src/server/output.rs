//! The engine's output: `info` and `bestmove` lines.

use std::fmt::{Display, Write as _};
use std::io::Write as _;

use anyply_chess::{Chess, ChessMove};
use anyply_game_core::{Game, Score, ScoreKind};
use anyply_search::Report;

use super::wdl::chances;

/// Writes a whole line at once. If stdout is closed, input will end too, so errors are ignored.
pub fn send(line: impl Display) {
    let mut stdout = std::io::stdout().lock();
    let _ = stdout.write_all(format!("{line}\n").as_bytes()).and_then(|()| stdout.flush());
}

pub fn warn(message: impl Display) {
    send(format_args!("info string {}", message.to_string().replace(['\r', '\n'], " ")));
}

/// Sends the first move of `line`, with the reply to ponder on; or the null move.
pub fn send_bestmove(line: Option<(&Chess, &[ChessMove])>) {
    // A move's text depends only on the variant, so the first position serves for a whole line.
    match line {
        Some((game, [best, reply, ..])) => {
            send(format_args!("bestmove {} ponder {}", game.uci(*best), game.uci(*reply)))
        }
        Some((game, [best])) => send(format_args!("bestmove {}", game.uci(*best))),
        _ => send("bestmove 0000"),
    }
}

/// Sends the score of a position that has no moves.
pub fn send_game_over(game: &Chess) {
    let is_lost = game.outcome().is_some_and(|outcome| outcome.winner().is_some());
    send(if is_lost { "info depth 0 score mate 0" } else { "info depth 0 score cp 0" });
}

/// Sends one `info` line for each of the first `lines` lines of `report`.
pub fn send_info(game: &Chess, report: &Report<ChessMove>, lines: usize, show_wdl: bool) {
    let Report { depth, longest_line, nodes, elapsed, table_permille, tablebase_hits, .. } =
        *report;
    for (rank, (score, moves)) in (1..=lines).zip(report.lines()) {
        let mut line = format!(
            "info depth {depth} seldepth {longest_line} multipv {rank} score {}",
            score_text(score)
        );
        if show_wdl {
            let [win, draw, loss] = chances(game, score);
            let _ = write!(line, " wdl {win} {draw} {loss}");
        }
        let nps = u128::from(nodes) * 1_000_000 / elapsed.as_micros().max(1);
        let time = elapsed.as_millis();
        let _ = write!(
            line,
            " nodes {nodes} nps {nps} hashfull {table_permille} tbhits {tablebase_hits} time {time} pv"
        );
        for &mv in moves {
            let _ = write!(line, " {}", game.uci(mv));
        }
        send(line);
    }
}

fn score_text(score: Score) -> String {
    match score.kind() {
        ScoreKind::WinIn(plies) => format!("mate {}", plies.div_ceil(2)),
        ScoreKind::LossIn(plies) => format!("mate -{}", plies / 2),
        // A tablebase win is not a mate: it is shown as a score that no evaluation reaches.
        ScoreKind::KnownWin(plies) => format!("cp {}", Score::MAX_VALUE - plies as i32),
        ScoreKind::KnownLoss(plies) => format!("cp {}", plies as i32 - Score::MAX_VALUE),
        _ => format!("cp {}", score.raw()),
    }
}
