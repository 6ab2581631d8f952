use anyply_game_core::{Cell, Picture};
use anyply_picture::{Draw, Drawing};
use std::fmt::{Debug};
use std::panic::{RefUnwindSafe, UnwindSafe};

fn draw_drawing<It: Draw>(it: &It) { let _: Drawing = <It as Draw>::drawing(it); }
fn draw_evcxr_display<It: Draw>(it: &It) { let _: () = <It as Draw>::evcxr_display(it); }

fn drawing_png(it: &Drawing) { let _: Vec<u8> = Drawing::png(it); }
fn drawing_new(picture: Picture) { let _: Drawing = Drawing::new(picture); }
fn drawing_highlight(it: Drawing, cells: impl IntoIterator<Item = Cell>) { let _: Drawing = Drawing::highlight(it, cells); }
fn drawing_arrow(it: Drawing, cells: impl IntoIterator<Item = Cell>) { let _: Drawing = Drawing::arrow(it, cells); }
fn drawing_flipped(it: Drawing, is_flipped: bool) { let _: Drawing = Drawing::flipped(it, is_flipped); }
fn drawing_svg(it: &Drawing) { let _: String = Drawing::svg(it); }
fn drawing_evcxr_display(it: &Drawing) { let _: () = Drawing::evcxr_display(it); }
fn drawing_is(it: Drawing) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug { it }
