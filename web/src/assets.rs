//! The page's files, embedded in the program.

/// Each file's name and text.
macro_rules! embed {
    ($folder:literal: $($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("../", $folder, "/", $name)))),*]
    };
}

pub const PAGE: &[(&str, &str)] = embed!["page":
    "index.html",
    "icon.svg",
    "style.css",
    "board.css",
    "record.css",
    "explorer.css",
    "advice.js",
    "analysis.js",
    "annotations.js",
    "api.js",
    "board.js",
    "clock.js",
    "controller.js",
    "controls.js",
    "dom.js",
    "errors.js",
    "explain.js",
    "explorer.js",
    "files.js",
    "game-list.js",
    "game-state.js",
    "game-tree.js",
    "graph.js",
    "main.js",
    "moves.js",
    "notes.js",
    "offers.js",
    "review.js",
    "scoring.js",
    "setup.js",
    "status.js",
    "store.js",
    "touch.js",
    "transport.js",
    "tree.js",
];

/// What a static site adds to the page, or replaces in it.
pub const SITE: &[(&str, &str)] = embed!["site":
    "offline.js",
    "transport.js",
    "worker.js",
    "engine/README.md",
    "engine/index.d.ts",
    "engine/index.js",
    "engine/module.js",
];
