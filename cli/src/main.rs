//! The `anyply` program: every generic command for every game, and the chess tools.

use anyply::Program;

fn main() -> std::process::ExitCode {
    anyply_cli::registry().run()
}
