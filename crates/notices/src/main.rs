//! Prints the notices of the packages that are named, as they build by default on this machine.

fn main() -> std::io::Result<()> {
    let packages: Vec<String> = std::env::args().skip(1).collect();
    let packages: Vec<&str> = packages.iter().map(String::as_str).collect();
    print!("{}", anyply_notices::collect(".".as_ref(), &packages, "host-tuple", &[])?);
    Ok(())
}
