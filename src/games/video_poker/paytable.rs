//! What each hand pays.

use strum::{EnumCount, VariantArray};

use super::ranking::HandRank;
use crate::common::Money;
use crate::common::schema::reader::TableReader;

const MAX_PAY: f64 = 1_000_000.0;

#[derive(Clone, Debug)]
pub struct Paytable {
    pub has_wild_deuces: bool,
    /// For each rank, in hundredths of the bet, stake included.
    pub pays: [u64; HandRank::COUNT],
}

impl Paytable {
    pub fn read_fields(fields: &mut TableReader) -> Self {
        let mut paytable = Self { has_wild_deuces: fields.read_bool("deuces_wild"), pays: [0; _] };
        let Some(node) = fields.get_required("pays") else { return paytable };
        let Some(mut entries) = node.read_table() else { return paytable };
        for &rank in HandRank::VARIANTS.iter().filter(|rank| **rank != HandRank::Nothing) {
            let Some(entry) = entries.get(rank.into()) else { continue };
            if !rank.is_payable(paytable.has_wild_deuces) {
                entry.report_error(format!("this hand needs deuces_wild = {}", !paytable.has_wild_deuces));
            }
            paytable.pays[rank as usize] = entry.read_hundredths(0.0..=MAX_PAY).unwrap_or(1);
        }
        entries.report_unknown_fields();
        if paytable.list_paying_ranks().is_empty() {
            node.report_error("nothing pays: add a hand, such as royal_flush = 800");
        }
        paytable
    }

    /// In descending order.
    pub fn list_paying_ranks(&self) -> Vec<HandRank> {
        HandRank::VARIANTS.iter().copied().filter(|rank| self.pays[*rank as usize] > 0).collect()
    }

    pub fn compute_payout(&self, rank: HandRank, bet: Money) -> Money {
        bet.multiply_by_fraction(self.pays[rank as usize], 100)
    }

    pub fn compute_max_payout(&self, bet: Money) -> Money {
        bet.multiply_by_fraction(self.pays.into_iter().fold(0, u64::max), 100)
    }
}
