//! The steps by which the page shows a move: the game's own, or else worked out from its pictures.

use anyply_game_core::{Cell, MoveStep, Picture, Shape, Surface, Token};

/// Nobody would sit through more of a game's own steps.
const MAX_STEPS: usize = 64;

/// Steps that turn `before` into `after`, by a move with these `cells`. They begin with `own`, if
/// the game gave any.
pub fn steps(
    before: &Picture,
    after: &Picture,
    cells: &[Cell],
    own: Vec<MoveStep>,
) -> Vec<MoveStep> {
    if before.size() != after.size() {
        return Vec::new();
    }
    let (columns, rows) = before.size();
    let fits = |cell: &Cell| cell.0 < columns && cell.1 < rows;
    let is_own = !own.is_empty();
    let mut steps = if is_own { own } else { along(before, after, cells) };
    steps.truncate(MAX_STEPS);
    let mut board = before.clone();
    for step in &mut steps {
        step.slides.retain(|(from, to)| fits(from) && fits(to));
        step.throws.retain(|(from, to)| fits(from) && fits(to));
        step.changes.retain(|(cell, _)| fits(cell));
        apply(&mut board, step);
    }
    let rest = settle(&board, after);
    let is_apart = |last: &MoveStep| {
        let mut landings = last.slides.iter().map(|slide| slide.1);
        landings.all(|cell| rest.slides.iter().all(|slide| slide.0 != cell && slide.1 != cell))
    };
    match steps.last_mut() {
        // A castling rook moves with its king.
        Some(last) if !is_own && cells.len() == 2 && !last.slides.is_empty() && is_apart(last) => {
            last.slides.extend(rest.slides);
            last.changes.extend(rest.changes);
        }
        _ => steps.extend((rest != MoveStep::new()).then_some(rest)),
    }
    steps
}

/// The cards that move on a table, whose zones may grow and shrink.
pub fn card_slides(before: &Picture, after: &Picture) -> Vec<(Cell, Cell)> {
    let (old, new) = (before.size(), after.size());
    let padded = |it: &Picture| {
        Picture::new(old.0.max(new.0), old.1.max(new.1), |cell| it.token(cell).cloned())
    };
    settle(&padded(before), &padded(after)).slides
}

/// How many of a move's `steps` have happened once its cells have been `picked` this far.
pub fn reached(steps: &[MoveStep], picked: &[Cell]) -> usize {
    let reaches = |step: &MoveStep, cell| match step.slides.iter().chain(&step.throws).next() {
        Some(&(_, to)) => to == cell,
        None => step.changes.iter().any(|change| change.0 == cell),
    };
    let next =
        |done, &cell| done + usize::from(steps.get(done).is_some_and(|it| reaches(it, cell)));
    picked.iter().fold(0, next)
}

/// Makes a step whose cells are all on the board.
pub fn apply(board: &mut Picture, step: &MoveStep) {
    let lift = |&((column, row), to): &(Cell, Cell)| (to, board.rows[row][column].take());
    let lifted = Vec::from_iter(step.slides.iter().map(lift));
    for ((column, row), token) in lifted.into_iter().chain(step.changes.iter().cloned()) {
        board.rows[row][column] = token;
    }
}

/// A card is the same card whoever holds it. Seeds move one by one, and never as a heap.
fn is_same_piece(a: &Token, b: &Token) -> bool {
    let is_card = |token: &Token| token.symbol == Some(Token::CARD);
    let is_heap = a.count.is_some() && a.shape == Shape::Flat;
    !is_heap && (a == b || is_card(a) && is_card(b) && a.text == b.text)
}

/// The steps along a move's cells.
fn along(before: &Picture, after: &Picture, cells: &[Cell]) -> Vec<MoveStep> {
    let is_changed = |cell: Cell| before.token(cell) != after.token(cell);
    let set = |cell| MoveStep::new().set(cell, after.token(cell).cloned());
    let throw = |from, to| match after.token(to) {
        Some(_) => set(to).throw(from, to),
        None => set(to),
    };
    let changed_from = |index: usize| cells[index..].iter().copied().filter(|&it| is_changed(it));
    let Some(&first) = cells.first() else { return Vec::new() };
    if before.token(first).is_none() {
        return match before.surface {
            Surface::Rack => changed_from(0).map(|cell| throw((cell.0, 0), cell)).collect(),
            // The parts of a wall come together.
            Surface::Grooves => Vec::new(),
            _ => changed_from(0).map(set).collect(),
        };
    }
    let Some(end) = landing(before, after, cells) else {
        // The piece stays, as one that shoots or splits does.
        let targets = changed_from(1).filter(|_| !is_changed(first));
        return targets.map(|cell| throw(first, cell)).collect();
    };
    let hop = |pair: &[Cell]| {
        let (from, to) = (pair[0], pair[1]);
        let sums = (from.0.saturating_add(to.0), from.1.saturating_add(to.1));
        let over = (sums.0 / 2, sums.1 / 2);
        let is_jumped = sums.0 % 2 + sums.1 % 2 == 0 && !cells.contains(&over);
        let step = MoveStep::new().slide(from, to);
        match is_jumped && is_changed(over) && after.token(over).is_none() {
            true => step.set(over, None),
            false => step,
        }
    };
    let later = changed_from(end + 1).map(|cell| throw(cells[end], cell));
    cells[..=end].windows(2).map(hop).chain(later).collect()
}

/// The index of the cell on which the piece from the first of `cells` comes to rest, if it moves.
fn landing(before: &Picture, after: &Picture, cells: &[Cell]) -> Option<usize> {
    let (first, piece) = (cells[0], before.token(cells[0])?);
    let find = |fits: &dyn Fn(&Token) -> bool| {
        (1..cells.len()).rfind(|&index| {
            let (old, new) = (before.token(cells[index]), after.token(cells[index]));
            new.is_some_and(fits) && (old != new || cells[index] == first)
        })
    };
    let same = find(&|token| is_same_piece(token, piece));
    match same.filter(|&index| cells[index] == first || after.token(first) != Some(piece)) {
        None if after.token(first).is_none() => find(&|token| token.seat() == piece.seat()),
        same => same,
    }
}

/// The step that makes `board` like `after`. A piece that leaves one cell and arrives in another slides.
fn settle(board: &Picture, after: &Picture) -> MoveStep {
    let (columns, rows) = board.size();
    let cells = (0..rows).flat_map(|row| (0..columns).map(move |column| (column, row)));
    let changed = Vec::from_iter(cells.filter(|&cell| board.token(cell) != after.token(cell)));
    let mut leaving = Vec::from_iter(changed.iter().filter_map(|&it| Some((it, board.token(it)?))));
    let mut arriving =
        Vec::from_iter(changed.iter().filter_map(|&it| Some((it, after.token(it)?))));
    let mut step = MoveStep::new();
    let is_turned_up: fn(&Token, &Token) -> bool =
        |old, new| (old.symbol, new.symbol) == (Some(Token::CARD_BACK), Some(Token::CARD));
    for fits in [is_same_piece, is_turned_up] {
        arriving.retain(|&(to, new)| {
            let distance = |from: Cell| from.0.abs_diff(to.0) + from.1.abs_diff(to.1);
            let sources = (0..leaving.len()).filter(|&index| fits(leaving[index].1, new));
            let nearest = sources.min_by_key(|&index| distance(leaving[index].0));
            let from = nearest.map(|index| leaving.swap_remove(index).0);
            step.slides.extend(from.filter(|&from| from != to).map(|from| (from, to)));
            from.is_none()
        });
    }
    let mut slid = board.clone();
    apply(&mut slid, &step);
    let left = changed.into_iter().filter(|&cell| slid.token(cell) != after.token(cell));
    step.changes.extend(left.map(|cell| (cell, after.token(cell).cloned())));
    step
}

#[cfg(test)]
mod tests {
    use anyply_game_core::{Rng, Seat, Side, Viewer, Zone};

    use super::*;

    /// Capitals are the first side's, small letters the second's, `*` is nobody's and `.` is empty.
    fn board(rows: &str) -> Picture {
        let rows = Vec::from_iter(rows.split('/').map(str::as_bytes));
        Picture::new(rows[0].len(), rows.len(), |(column, row)| token(rows[row][column].into()))
    }

    fn token(letter: char) -> Option<Token> {
        let side = if letter.is_uppercase() { Side::First } else { Side::Second };
        (letter != '.').then(|| Token::new((letter != '*').then_some(side), letter))
    }

    fn between(before: &str, after: &str, cells: &[Cell]) -> Vec<MoveStep> {
        steps(&board(before), &board(after), cells, Vec::new())
    }

    fn slide(from: usize, to: usize) -> MoveStep {
        MoveStep::new().slide((from, 0), (to, 0))
    }

    #[test]
    fn each_hop_takes_the_piece_that_it_jumps() {
        let cells = [(0, 0), (2, 0), (4, 0)];
        let steps = between("Ma.a.", "....K", &cells);
        let crowning = MoveStep::new().set((4, 0), token('K'));
        assert_eq!(steps, [slide(0, 2).set((1, 0), None), slide(2, 4).set((3, 0), None), crowning]);
        assert_eq!([1, 2].map(|picked| reached(&steps, &cells[..picked])), [0, 1]);
    }

    #[test]
    fn a_queen_moves_and_then_shoots_even_where_she_stood() {
        for (after, target) in [("..Q*", (3, 0)), ("*.Q.", (0, 0))] {
            let steps = between("Q...", after, &[(0, 0), (2, 0), target]);
            let arrow = MoveStep::new().throw((2, 0), target).set(target, token('*'));
            assert_eq!(steps, [slide(0, 2), arrow]);
            assert_eq!(reached(&steps, &[(0, 0), (2, 0)]), 1);
        }
    }

    #[test]
    fn a_rook_castles_with_its_king_whichever_cells_name_the_move() {
        let both = slide(0, 2).slide((3, 0), (1, 0));
        assert_eq!(between("K..R", ".RK.", &[(0, 0), (2, 0)]), [both]);
        let both = slide(3, 1).slide((0, 0), (2, 0));
        assert_eq!(between("K..R", ".RK.", &[(0, 0), (3, 0)]), [both]);
    }

    #[test]
    fn a_piece_is_placed_before_what_it_flips_or_takes() {
        let set = |column, letter| MoveStep::new().set((column, 0), token(letter));
        assert_eq!(between(".oX", "XXX", &[(0, 0)]), [set(0, 'X'), set(1, 'X')]);
        let steps = between(".oX", "X.X", &[(0, 0), (1, 0)]);
        assert_eq!((reached(&steps, &[(0, 0)]), steps), (1, vec![set(0, 'X'), set(1, '.')]));
    }

    #[test]
    fn a_disc_falls_from_the_top_of_a_rack() {
        let [before, after] = ["././o", "./X/o"].map(|it| board(it).surface(Surface::Rack));
        let fall = MoveStep::new().throw((0, 0), (0, 1)).set((0, 1), token('X'));
        assert_eq!(steps(&before, &after, &[(0, 1)], Vec::new()), [fall]);
    }

    #[test]
    fn a_card_leaves_its_hand_whether_that_is_open_or_hidden() {
        let table = |hand: &[&str], pile: &[&str], viewer| {
            Picture::zones([Zone::hand("Ann", Seat(0), hand, viewer), Zone::face_up("Pile", pile)])
        };
        let played = |viewer| {
            card_slides(&table(&["QS", "2C"], &[], viewer), &table(&["2C"], &["QS"], viewer))
        };
        assert_eq!(played(Viewer::Referee), [((1, 0), (0, 0)), ((0, 0), (0, 1))]);
        assert_eq!(played(Viewer::Public), [((1, 0), (0, 1))]);
    }

    #[test]
    fn the_steps_end_in_the_next_picture_whatever_the_game_says() {
        let mut rng = Rng::new(1);
        for round in 0..3000 {
            let [before, after] = [(); 2].map(|()| {
                let letters = String::from_iter((0..6).map(|_| b"..Aa*B"[rng.below(6)] as char));
                board(&format!("{}/{}", &letters[..3], &letters[3..]))
            });
            let cells = Vec::from_iter((0..round % 5).map(|_| (rng.below(4), rng.below(3))));
            let own = cells.chunks_exact(2).filter(|_| round % 3 == 0);
            let own = own.map(|it| MoveStep::new().slide(it[0], it[1]).set(it[0], token('B')));
            let mut shown = before.clone();
            steps(&before, &after, &cells, own.collect())
                .iter()
                .for_each(|it| apply(&mut shown, it));
            assert_eq!(shown, after, "from\n{before}by {cells:?}");
        }
    }
}
