//! A search tree as a picture, for a slide.

mod dot;
mod svg;

use std::path::Path;

use anyply_session::Error;
use anyply_session::explore::TreeNode;

use crate::images;
pub(crate) use svg::escaped;

pub(crate) const FORMATS: [&str; 4] = ["svg", "png", "dot", "gv"];

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Role {
    Max,
    Min,
    Chance,
    #[default]
    Leaf,
}

/// A node, with all that lies below it.
#[derive(Default)]
pub(crate) struct Diagram {
    /// The move that leads here.
    pub edge: String,
    pub role: Role,
    pub value: String,
    /// Small print beside it.
    pub note: String,
    pub is_pruned: bool,
    pub children: Vec<Diagram>,
}

impl Diagram {
    /// The explorer's tree. The moves that a cutoff skipped become one pruned node.
    pub fn of(node: &TreeNode) -> Self {
        let mut children: Vec<_> = node.children.iter().map(Diagram::of).collect();
        if !node.skipped.is_empty() && !children.is_empty() {
            let edge = match &node.skipped[..] {
                [only] => only.clone(),
                many => format!("{} more", many.len()),
            };
            children.push(Diagram { edge, is_pruned: true, ..Diagram::default() });
        }
        let role = match (node.source, node.role) {
            ("end" | "horizon", _) => Role::Leaf,
            (_, "max") => Role::Max,
            (_, "min") => Role::Min,
            _ => Role::Chance,
        };
        let note = match node.source {
            "table" => "table".to_owned(),
            _ if let Some(visits) = node.visits() => format!("n={visits}"),
            _ if children.is_empty() => String::new(),
            _ => window(&node.window[0], &node.window[1]),
        };
        let sign = match node.bound {
            "lower" => "≥",
            "upper" => "≤",
            _ => "",
        };
        let value = match node.visits() {
            Some(_) => format!("{:.0}%", 50.0 * (1.0 + node.utility)),
            None => format!("{sign}{}", node.value),
        };
        let edge = node.name.clone().unwrap_or_default();
        Diagram { edge, role, value, note, is_pruned: false, children }
    }

    pub fn svg(&self) -> String {
        svg::picture(self)
    }

    pub fn write(&self, path: &Path) -> Result<(), Error> {
        match ["dot", "gv"].iter().any(|extension| images::has_extension(path, extension)) {
            true => images::write(path, dot::graph(self).as_bytes()),
            false => images::write_svg(path, self.svg()),
        }
    }
}

/// Alpha and beta, or nothing while they exclude nothing.
pub(crate) fn window(alpha: &str, beta: &str) -> String {
    if (alpha, beta) == ("-inf", "+inf") {
        String::new()
    } else {
        format!("[{alpha}, {beta}]").replace("inf", "∞")
    }
}
