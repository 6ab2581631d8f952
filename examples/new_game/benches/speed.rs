use anyply_search::{benchmark, prelude::*};
use breakthrough::{Breakthrough, evaluate};

fn main() {
    let criterion = &mut criterion::Criterion::default().configure_from_args();
    benchmark(criterion, "breakthrough", &Breakthrough::new(6, 6).unwrap(), evaluate, NoTactics);
}
