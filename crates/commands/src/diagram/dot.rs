//! A diagram in Graphviz's language.

use std::fmt::Write;

use super::{Diagram, Role};

const PRUNED: &str = ", style=dashed, color=gray55, fontcolor=gray55";

pub fn graph(root: &Diagram) -> String {
    let mut text = "digraph search {\n  ordering=out; edge [arrowhead=none];\n".to_owned();
    add(root, None, &mut 0, &mut text);
    text + "}\n"
}

fn add(node: &Diagram, parent: Option<usize>, count: &mut usize, text: &mut String) {
    let (number, style) = (*count, if node.is_pruned { PRUNED } else { "" });
    *count += 1;
    let shape = match node.role {
        Role::Max => "trapezium",
        Role::Min => "invtrapezium",
        Role::Chance => "ellipse",
        Role::Leaf => "box",
    };
    let [value, note, edge] = [&node.value, &node.note, &node.edge]
        .map(|it| it.replace('\\', "\\\\").replace('"', "\\\""));
    let _ =
        writeln!(text, "  n{number} [label=\"{value}\", xlabel=\"{note}\", shape={shape}{style}];");
    if let Some(parent) = parent {
        let _ = writeln!(text, "  n{parent} -> n{number} [label=\"{edge}\"{style}];");
    }
    node.children.iter().for_each(|child| add(child, Some(number), count, text));
}
