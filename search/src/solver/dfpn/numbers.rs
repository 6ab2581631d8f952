//! Proof and disproof numbers, and how the table stores them.

use crate::solver::table::COST_SHIFT;

/// No number of an open position is higher.
const MAX_NUMBER: f32 = 1e30;
/// A number is stored without its sign and these low bits.
const DROPPED_BITS: u32 = 7;
const NUMBER_BITS: u32 = 24;
const PROVEN: u64 = 1 << 56;
const DISPROVEN: u64 = 1 << 57;
const PATH_DEPENDENT: u64 = 1 << 58;

/// About how many positions are left to settle, to prove the goal and to disprove it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Numbers {
    pub proof: f32,
    pub disproof: f32,
    /// Once the goal is proven: the most plies that it takes.
    pub plies: u16,
    /// Whether a disproof holds only after the same moves, since it rests on a repetition, a move
    /// counter or the horizon. In an open position: whether some line has such a disproof.
    pub is_path_dependent: bool,
}

impl Numbers {
    pub fn open(proof: f32, disproof: f32) -> Self {
        let (proof, disproof) = (proof.min(MAX_NUMBER), disproof.min(MAX_NUMBER));
        Numbers { proof, disproof, plies: 0, is_path_dependent: false }
    }

    pub fn proven(plies: u16) -> Self {
        Numbers { proof: 0.0, disproof: f32::INFINITY, plies, is_path_dependent: false }
    }

    pub fn disproven(is_path_dependent: bool) -> Self {
        Numbers { proof: f32::INFINITY, disproof: 0.0, plies: 0, is_path_dependent }
    }

    pub fn is_proven(self) -> bool {
        self.proof == 0.0
    }

    pub fn is_disproven(self) -> bool {
        self.disproof == 0.0
    }

    pub fn is_settled(self) -> bool {
        self.is_proven() || self.is_disproven()
    }

    /// The number that the mover tries to bring to 0, and then the other.
    #[inline(always)]
    pub fn for_mover(self, attacks: bool) -> (f32, f32) {
        if attacks { (self.proof, self.disproof) } else { (self.disproof, self.proof) }
    }

    #[inline(always)]
    pub fn pack(self, cost: u8) -> u64 {
        let field = |number: f32| u64::from(number.to_bits() >> DROPPED_BITS);
        let numbers = match self {
            _ if self.is_proven() => PROVEN | u64::from(self.plies),
            _ if self.is_disproven() => DISPROVEN,
            _ => field(self.proof) | field(self.disproof) << NUMBER_BITS,
        };
        numbers
            | u64::from(cost) << COST_SHIFT
            | if self.is_path_dependent { PATH_DEPENDENT } else { 0 }
    }

    #[inline(always)]
    pub fn unpack(data: u64) -> Self {
        let number =
            |field: u64| f32::from_bits((field as u32 % (1 << NUMBER_BITS)) << DROPPED_BITS);
        let numbers = match data {
            _ if data & PROVEN != 0 => Numbers::proven(data as u16),
            _ if data & DISPROVEN != 0 => Numbers::disproven(false),
            _ => Numbers::open(number(data), number(data >> NUMBER_BITS)),
        };
        Numbers { is_path_dependent: data & PATH_DEPENDENT != 0, ..numbers }
    }
}
