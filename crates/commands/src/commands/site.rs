use std::path::PathBuf;

use anyply_session::{Error, Registry};

use crate::console::Console;

/// Builds the page of `serve` as static files, which need no server of ours
///
/// It has cargo compile this program to WebAssembly, so run it in the program's source folder.
#[derive(clap::Args)]
#[command(after_help = "Example:
  {program} site --out public")]
pub(crate) struct Args {
    /// The folder to write
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Write to the folder whatever it holds, and replace files that `site` did not write
    #[arg(long)]
    force: bool,
    /// Build quickly, for a large and slow site
    #[arg(long)]
    debug: bool,
    /// More arguments for `cargo build`
    #[arg(last = true, value_name = "ARGUMENT")]
    cargo: Vec<String>,
}

#[cfg(all(feature = "site", not(target_os = "unknown")))]
pub(super) fn run(args: &Args, registry: &Registry, console: &Console) -> Result<(), Error> {
    use anyply_web::site::{self, Build};

    let build = Build { is_debug: args.debug, arguments: &args.cargo };
    site::write(registry, &build, &args.out, args.force, console)?;
    let folder = args.out.display();
    let text = || format!("The site is in {folder}. Put it on any web server.");
    console.result(&serde_json::json!({ "out": folder.to_string() }), text)
}

#[cfg(not(all(feature = "site", not(target_os = "unknown"))))]
pub(super) fn run(_: &Args, _: &Registry, _: &Console) -> Result<(), Error> {
    Err(Error::Input("this program was built without anyply's feature `site`".to_owned()))
}
