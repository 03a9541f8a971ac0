//! Amounts as people type and read them.

use minislots::common::Money;
use minislots::common::amount::AmountError;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

#[test]
fn amounts_are_read_as_people_type_them() {
    let cases = [
        ("25", 2500),
        ("2.5", 250),
        (".05", 5),
        ("7.", 700),
        ("1,000", 100_000),
        (" 10 Mg ", 1000),
        ("+3mg", 300),
        ("1k", 100_000),
        ("2,5K", 250_000),
        ("1.5m", 150_000_000),
        ("1 k Mg", 100_000),
        ("1 000", 100_000),
        ("1\u{a0}000", 100_000),
        ("1'000.50", 100_050),
        ("1.000,50", 100_050),
        ("1,000.50", 100_050),
        ("2,50", 250),
        ("1.000.000", 100_000_000),
        ("0,500", 50),
        ("1000.000", 100_000),
    ];
    for (typed, cents) in cases {
        assert_eq!(typed.parse(), Ok(Money::from_cents(cents)), "{typed}");
    }
}

#[test]
fn a_doubtful_amount_is_refused_with_its_cause() {
    let cases = [
        (
            AmountError::NotANumber,
            &["", ".", "mg", "k", "ten", "1e3", "nan", "inf", "0x10", "1.2.3", "1 00", "1,00,000", "--5", "５"][..],
        ),
        (AmountError::NotPositive, &["-5", "-0.01"]),
        (AmountError::TooManyDecimals, &["0.001", "1.2345"]),
        (AmountError::Ambiguous { as_thousands: "1,000".into(), as_decimal: "1".into() }, &["1.000"]),
        (AmountError::Ambiguous { as_thousands: "1,500k".into(), as_decimal: "1.5k".into() }, &["1.500k"]),
        (AmountError::TooLarge, &["10000000000000.01", "99999999999999999999999"]),
    ];
    for (cause, texts) in cases {
        for typed in texts {
            assert_eq!(typed.parse::<Money>(), Err(cause.clone()), "{typed}");
        }
    }
}

#[test]
fn a_share_and_a_number_from_outside_are_rounded_down() {
    assert_eq!(Money::from_cents(1000).multiply_by_fraction(2, 3), Money::from_cents(666));
    assert_eq!(Money::from_number(0.299), Some(Money::from_cents(29)));
    assert_eq!([-0.01, f64::NAN, f64::INFINITY, 2e13].map(Money::from_number), [None; 4]);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::with_cases(2000) })]

    #[test]
    fn an_amount_survives_being_shown_or_passed_as_a_number(cents in 0..=Money::MAX.cents(), shift in 0..50) {
        let amount = Money::from_cents(cents >> shift);
        prop_assert_eq!(amount.to_string().parse(), Ok(amount));
        prop_assert_eq!(Money::from_number(amount.as_mg()), Some(amount));
    }

    #[test]
    fn no_text_gives_an_amount_out_of_range(typed in "[-+0-9.,]{0,22}( ?[mM]g|é)?") {
        prop_assert!(typed.parse().ok().is_none_or(|amount| (Money::ZERO..=Money::MAX).contains(&amount)));
    }
}
