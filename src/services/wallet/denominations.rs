//! Selects the notes that make up an amount.

use num_integer::{gcd, lcm};

use crate::common::Money;
use crate::ledger::Notes;

/// The largest table of the search for the fewest notes. Minegeld needs 14,000 entries.
const MAX_TABLE_SIZE: i64 = 100_000;

/// The fewest notes that make up as much of `amount` as possible. `denominations` are in descending order.
pub fn make_change(denominations: &[(String, Money)], amount: Money) -> Vec<Notes> {
    let unit = denominations.iter().fold(0, |unit, (_, value)| gcd(unit, value.cents())).max(1);
    let values: Vec<i64> = denominations.iter().map(|(_, value)| value.cents() / unit).collect();
    let (mut counts, mut remainder) = (vec![0; values.len()], amount.cents().max(0) / unit);

    // Smaller notes that add up to a multiple of a larger one could be exchanged for it. So an optimal solution has less
    // than the least common multiple in each, and the rest is in the largest note.
    for (index, &value) in values.iter().enumerate() {
        let multiples = values[index + 1..].iter().map(|smaller| lcm(i128::from(value), i128::from(*smaller)));
        let max_in_smaller_notes = multiples.fold(i128::from(value), i128::saturating_add);
        if max_in_smaller_notes <= MAX_TABLE_SIZE.into() {
            counts[index] = (remainder - max_in_smaller_notes as i64).max(0) / value;
            remainder -= counts[index] * value;
            break;
        }
        (counts[index], remainder) = (remainder / value, remainder % value);
    }

    // For each sum: the number of notes that make it up, and the index of the last one's denomination.
    let mut table: Vec<Option<(u32, usize)>> = vec![Some((0, 0))];
    let is_payable = values.last().is_some_and(|smallest| *smallest <= remainder);
    for sum in 1..=if is_payable { remainder } else { 0 } {
        let candidates = values.iter().enumerate().filter(|(_, value)| **value <= sum);
        table.push(candidates.filter_map(|(index, value)| Some((table[(sum - value) as usize]?.0 + 1, index))).min());
    }
    let mut sum = table.iter().rposition(Option::is_some).unwrap_or(0);
    while let Some((1.., index)) = table[sum] {
        counts[index] += 1;
        sum -= values[index] as usize;
    }
    let to_notes = |((item, value), count): (&(String, Money), i64)| Notes {
        item: item.clone(),
        value: *value,
        count: count.try_into().unwrap_or(u32::MAX),
    };
    denominations.iter().zip(counts).filter(|(_, count)| *count > 0).map(to_notes).collect()
}

/// A small subset of `available`, in descending order, that is worth at least `amount`; `None` if there is none.
pub fn select_covering_notes(available: &[Notes], amount: Money) -> Option<Vec<Notes>> {
    let (mut remainder, mut smaller_total, mut selected) = (amount, Notes::sum_values(available), Vec::new());
    for notes in available {
        smaller_total -= notes.value * notes.count;
        let (quotient, value) = (remainder.cents().max(0) / notes.value.cents(), notes.value.cents());
        // One more, if the smaller notes cannot make up the rest.
        let rounds_up = remainder.cents() - quotient * value > smaller_total.cents();
        let count = (quotient + i64::from(rounds_up)).min(notes.count.into()) as u32;
        remainder -= notes.value * count;
        selected.push(Notes { count, ..notes.clone() });
    }
    (remainder <= Money::ZERO).then_some(selected)
}
