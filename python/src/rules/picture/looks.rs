//! Reads `picture_plan`: how a board differs from a plain grid of discs.

use std::cell::RefCell;
use std::collections::HashSet;
use std::sync::Arc;

use anyply_game_core::{Picture, Plan, Shape, Surface, Token};
use pyo3::prelude::*;

use super::{owner_of, seat_marked, token_of};
use crate::job::value_error;
use crate::rules::collections::{as_mapping, pairs};

/// A position or a size, as Python orders it: down, and then across.
type Pair = [f32; 2];
type RowAndColumn = [usize; 2];

/// What `picture_plan` gives.
#[derive(Default)]
pub struct Looks {
    pub surface: Surface,
    /// How tokens with these texts, or for a stack or a die these texts before a number, are drawn.
    shapes: Vec<(String, Shape)>,
    /// The names of the counters that are dice.
    pub dice: Vec<String>,
    places: Option<Vec<(RowAndColumn, Option<Pair>)>>,
    sizes: Vec<(RowAndColumn, Pair)>,
    lines: Vec<Vec<RowAndColumn>>,
    regions: Vec<(u32, Vec<RowAndColumn>)>,
    labels: Vec<(Pair, String)>,
    /// The plan for the size of the last picture.
    plan: RefCell<Option<Arc<Plan>>>,
}

impl Looks {
    const SURFACES: &[(&str, Surface)] = &[
        ("ruled", Surface::Ruled),
        ("checkered", Surface::Checkered),
        ("bare", Surface::Bare),
        ("points", Surface::Points),
        ("hexagons", Surface::Hexagons),
        ("dots", Surface::Dots),
        ("grooves", Surface::Grooves),
    ];
    const SHAPES: &[(&str, Shape)] = &[
        ("pawn", Shape::Pawn),
        ("stack", Shape::Stack),
        ("die", Shape::Die),
        ("block", Shape::Block),
    ];
    const KEYS: &[(&str, &str)] = &[
        ("surface", "ruled, checkered, bare, points, hexagons, dots or grooves"),
        ("shapes", "a dict from a text to pawn, stack, die or block"),
        ("dice", "a list of counters' names"),
        ("places", "a list of (row, column), or a dict from each to its (down, across)"),
        ("sizes", "a dict from (row, column) to (height, width)"),
        ("lines", "lists of (row, column)"),
        ("regions", "a dict from a colour such as 0xff8800 to a list of (row, column)"),
        ("labels", "a dict from (down, across) to a text"),
    ];

    pub fn read(returned: &Bound<'_, PyAny>) -> PyResult<Self> {
        let mut looks = Looks::default();
        for item in pairs(returned, "picture_plan")? {
            let known = item.extract::<(String, Bound<'_, PyAny>)>().ok();
            let known = known.and_then(|(key, value)| Some((named(Self::KEYS, &key)?, key, value)));
            let Some((wanted, key, value)) = known else {
                let keys = Vec::from_iter(Self::KEYS.iter().map(|it| it.0)).join(", ");
                let cause =
                    format!("`picture_plan` must give a dict with any of {keys}, not {item:?}");
                return Err(value_error(cause));
            };
            looks.set(&key, &value).ok_or_else(|| {
                value_error(format!("`picture_plan` must give as `{key}` {wanted}, not {value:?}"))
            })?;
        }
        Ok(looks)
    }

    fn set(&mut self, key: &str, value: &Bound<'_, PyAny>) -> Option<()> {
        let cell = |it: &Bound<'_, PyAny>| it.extract::<RowAndColumn>().ok();
        match key {
            "surface" => self.surface = named(Self::SURFACES, value.extract().ok()?)?,
            "dice" => self.dice = value.extract().ok()?,
            "shapes" => {
                self.shapes = each(value, |it| {
                    let (text, shape): (String, String) = it.extract().ok()?;
                    Some((text, named(Self::SHAPES, &shape)?))
                })?;
            }
            "places" if as_mapping(value).is_some() => {
                self.places = Some(each(value, |it| it.extract().ok())?);
            }
            "places" => self.places = Some(each(value, |it| Some((cell(it)?, None)))?),
            "sizes" => self.sizes = each(value, |it| it.extract().ok())?,
            "lines" => self.lines = each(value, |line| each(line, cell))?,
            "regions" => {
                self.regions = each(value, |it| {
                    let (colour, cells): (u32, Bound<'_, PyAny>) = it.extract().ok()?;
                    Some((colour, each(&cells, cell)?))
                })?;
            }
            _ => {
                self.labels = each(value, |it| {
                    let (at, text): (Pair, Bound<'_, PyAny>) = it.extract().ok()?;
                    Some((at, text.str().ok()?.to_string()))
                })?;
            }
        }
        Some(())
    }

    pub fn token(&self, text: &str, marks: &[String]) -> Option<Token> {
        // In a groove, a dash is a wall.
        if self.surface == Surface::Grooves && text == "-" {
            return Some(Token::new(None, text));
        }
        let stem = text.trim_end_matches(|letter: char| letter.is_ascii_digit());
        let number = text[stem.len()..].parse().ok();
        let owner = |text| owner_of(seat_marked(text, marks));
        Some(match (named(&self.shapes, text), named(&self.shapes, stem), number) {
            (Some(Shape::Pawn), ..) => Token::pawn(owner(text), text),
            (Some(Shape::Block), ..) => Token::block(owner(text)).text(text),
            (_, Some(Shape::Stack), Some(height)) => Token::stack(owner(stem), stem, height),
            (_, Some(Shape::Die), Some(face)) => Token::die(owner(stem), face).text(text),
            _ => return token_of(text, marks),
        })
    }

    pub fn with_plan(&self, picture: Picture) -> Picture {
        let parts = self.sizes.len() + self.lines.len() + self.regions.len() + self.labels.len();
        if parts == 0 && self.places.is_none() {
            return picture;
        }
        let mut kept = self.plan.borrow_mut();
        kept.take_if(|plan| plan.size() != picture.size());
        let plan = kept.get_or_insert_with(|| self.make_plan(picture.size()).into()).clone();
        picture.shared_plan(plan)
    }

    fn make_plan(&self, (columns, rows): (usize, usize)) -> Plan {
        let cell = |&[row, column]: &RowAndColumn| (column, row);
        let mut plan = Plan::new(columns, rows);
        plan = plan.lines(self.lines.iter().map(|line| line.iter().map(cell)));
        if let Some(places) = &self.places {
            let cells: HashSet<_> = places.iter().map(|place| cell(&place.0)).collect();
            plan = plan.only(|it| cells.contains(&it));
        }
        for (at, centre) in self.places.iter().flatten() {
            let [down, across] = centre.unwrap_or(at.map(|it| it as f32));
            plan = plan.place(cell(at), (across, down));
        }
        for (at, [height, width]) in &self.sizes {
            plan = plan.resize(cell(at), (*width, *height));
        }
        for (colour, cells) in &self.regions {
            plan = plan.region(*colour, cells.iter().map(cell));
        }
        self.labels
            .iter()
            .fold(plan, |plan, ([down, across], text)| plan.label((*across, *down), text))
    }
}

fn named<T: Copy>(all: &[(impl AsRef<str>, T)], name: &str) -> Option<T> {
    all.iter().find(|it| it.0.as_ref() == name).map(|it| it.1)
}

/// The items of a list, or the pairs of a dict, if `read` takes them all.
fn each<T>(
    all: &Bound<'_, PyAny>,
    read: impl Fn(&Bound<'_, PyAny>) -> Option<T>,
) -> Option<Vec<T>> {
    pairs(all, "picture_plan").ok()?.iter().map(read).collect()
}
