//! Positions in chains. Neighbours in the data differ by few features, so all but the first of a
//! chain hold only their changes, and the trainer sums only those rows. Chains are shuffled whole.

use std::ops::Range;

use anyply_game_core::{Rng, Side};
use anyply_network::{Buckets, InputComparer, Viewpoint};

use crate::data::Example;

/// Longer chains save little more, and make a batch less varied.
pub const MAX_LINKS: usize = 16;

/// The chains of one shard.
#[derive(Default)]
pub struct Chains {
    pub chains: Vec<Chain>,
    links: Vec<Link>,
    /// For each link in turn, the inputs added and then those removed.
    changes: Vec<u16>,
}

#[derive(Clone, Copy)]
pub struct Chain {
    first_link: u32,
    first_change: u32,
    links: u8,
    pub viewpoints: [Viewpoint; 2],
}

/// One position of a chain.
#[derive(Clone, Copy)]
pub struct Link {
    /// The expected result for the mover.
    pub target: f32,
    pub changes: u32,
    added: u32,
    pub mover: Side,
    pub phase: u8,
    pub output_bucket: u8,
}

/// Chains that lie side by side in memory, with their changes turned into rows.
#[derive(Default)]
pub struct Batch {
    /// The number of links in each chain.
    pub lengths: Vec<u8>,
    pub links: Vec<Link>,
    pub rows: Vec<Row>,
}

#[derive(Clone, Copy)]
pub struct Row {
    /// For the first side and for the second.
    pub numbers: [u32; 2],
    /// 1 or -1.
    pub sign: i16,
}

impl Chains {
    pub fn positions(&self) -> usize {
        self.links.len()
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.chains[..])
            + size_of_val(&self.links[..])
            + size_of_val(&self.changes[..])
    }
}

impl Batch {
    /// Where each chain is among the links.
    pub fn chains(&self) -> impl Iterator<Item = Range<usize>> {
        self.lengths.iter().scan(0, |end, &length| {
            *end += usize::from(length);
            Some(*end - usize::from(length)..*end)
        })
    }

    /// Replaces the contents. With an `rng`, each of `mirrors` is applied to half of the chains.
    pub fn gather<'a>(
        &mut self,
        buckets: &Buckets,
        chains: impl Iterator<Item = (&'a Chains, Chain)>,
        mirrors: &[Vec<usize>],
        mut rng: Option<&mut Rng>,
    ) {
        self.lengths.clear();
        self.links.clear();
        self.rows.clear();
        let mut chosen: Vec<&Vec<usize>> = Vec::new();
        for (all, Chain { first_link, first_change, links, viewpoints }) in chains {
            let mut changes = all.changes[first_change as usize..].iter();
            chosen.clear();
            chosen
                .extend(mirrors.iter().filter(|_| rng.as_mut().is_some_and(|it| it.below(2) == 0)));
            self.lengths.push(links);
            for &link in &all.links[first_link as usize..][..links.into()] {
                self.links.push(link);
                self.rows.extend((0..link.changes).zip(&mut changes).map(|(index, &input)| {
                    let feature =
                        chosen.iter().fold(usize::from(input / 2), |at, mirror| mirror[at]);
                    let input = 2 * feature as u16 + input % 2;
                    Row {
                        numbers: Side::BOTH
                            .map(|side| buckets.row(side, viewpoints[side.index()], input) as u32),
                        sign: if index < link.added { 1 } else { -1 },
                    }
                }));
            }
        }
    }
}

/// Makes [`Chains`], one position at a time.
pub struct ChainWriter<'a> {
    buckets: &'a Buckets,
    max_links: usize,
    written: Chains,
    last_inputs: Vec<u16>,
    comparer: InputComparer,
}

impl<'a> ChainWriter<'a> {
    pub fn new(buckets: &'a Buckets, max_links: usize) -> Self {
        let comparer = InputComparer::default();
        ChainWriter {
            buckets,
            max_links,
            written: Chains::default(),
            last_inputs: Vec::new(),
            comparer,
        }
    }

    pub fn add(&mut self, &Example { inputs, mover, phase, .. }: &Example<'_>, target: f32) {
        let viewpoints =
            Side::BOTH.map(|side| self.buckets.viewpoint(side, inputs.iter().copied()));
        let start = self.written.changes.len();
        let is_open = |chain: &Chain| {
            chain.viewpoints == viewpoints && usize::from(chain.links) < self.max_links
        };
        let Chains { chains, links, changes } = &mut self.written;
        let added = chains.last().is_some_and(is_open).then(|| {
            self.comparer.compare(self.buckets.rows(), &self.last_inputs, inputs, changes)
        });
        let added = match (added, chains.last_mut()) {
            (Some(added), Some(chain)) if changes.len() - start < inputs.len() => {
                chain.links += 1;
                added
            }
            _ => {
                changes.truncate(start);
                changes.extend_from_slice(inputs);
                let (first_link, first_change) = (links.len() as u32, start as u32);
                chains.push(Chain { first_link, first_change, links: 1, viewpoints });
                inputs.len()
            }
        };
        let (changes, added) = ((changes.len() - start) as u32, added as u32);
        let output_bucket = self.buckets.output(inputs.len() as u32) as u8;
        links.push(Link { target, changes, added, mover, phase, output_bucket });
        inputs.clone_into(&mut self.last_inputs);
    }

    pub fn finish(self) -> Chains {
        self.written
    }
}
