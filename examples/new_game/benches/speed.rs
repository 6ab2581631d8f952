use anyply::{benchmark, prelude::*};
use breakthrough::{Breakthrough, evaluate};

fn main() {
    benchmark("breakthrough", &Breakthrough::new(6, 6).unwrap(), evaluate, NoTactics);
}
