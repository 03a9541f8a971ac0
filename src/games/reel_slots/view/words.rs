//! Formats amounts in words.

use crate::common::money::Money;
use crate::common::text::Text;
use crate::common::unit::Unit;
use crate::tr;

const BELOW_TWENTY: &str = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen \
                            fifteen sixteen seventeen eighteen nineteen";
const TENS: &str = "twenty thirty forty fifty sixty seventy eighty ninety";

/// The English words for 0 to 99. Each is translated as a unit, since languages order tens and ones differently.
pub fn iter_number_words() -> impl Iterator<Item = String> {
    let expand_tens = |tens: &'static str| {
        std::iter::once(tens.to_owned())
            .chain(BELOW_TWENTY.split(' ').skip(1).take(9).map(move |ones| format!("{tens}-{ones}")))
    };
    BELOW_TWENTY.split(' ').map(str::to_owned).chain(TENS.split(' ').flat_map(expand_tens))
}

fn spell_number(number: u64) -> Text {
    let magnitude =
        [1_000_000_000_000, 1_000_000_000, 1_000_000, 1000, 100].into_iter().find(|magnitude| number >= *magnitude);
    let Some(magnitude) = magnitude else {
        return Text::from_pattern(&iter_number_words().nth(number as usize).unwrap_or_default(), &[]);
    };
    let leading_words = match (magnitude, number / magnitude) {
        (100, count) => tr!("@1 hundred", spell_number(count)),
        (1000, count) => tr!("@1 thousand", spell_number(count)),
        (1_000_000, 1) => tr!("one million"),
        (1_000_000, count) => tr!("@1 million", spell_number(count)),
        (1_000_000_000, 1) => tr!("one billion"),
        (1_000_000_000, count) => tr!("@1 billion", spell_number(count)),
        (_, 1) => tr!("one trillion"),
        (_, count) => tr!("@1 trillion", spell_number(count)),
    };
    if number.is_multiple_of(magnitude) {
        leading_words
    } else {
        Text::join([leading_words, spell_number(number % magnitude)], " ")
    }
}

pub(super) fn spell_amount(amount: Money) -> Text {
    let (mg, cents) = (amount.cents().unsigned_abs() / 100, amount.cents().unsigned_abs() % 100);
    let whole_units = Text::join([spell_number(mg), Unit::get_current().get_long_name().into()], " ");
    if cents == 0 { whole_units } else { tr!("@1 and @2/100", whole_units, format!("{cents:02}")) }
}
