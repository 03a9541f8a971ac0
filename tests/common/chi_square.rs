//! Chi-square and serial tests of random samples. Each test must also reject a slightly biased copy of the samples.

use itertools::Itertools;
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

/// Whether `samples` fit `probabilities`. Unbiased samples fail for about 1 seed in 30,000.
fn passes_chi_square_test(samples: &[usize], probabilities: &[f64]) -> bool {
    let counts = samples.iter().counts();
    let compute_term = |(value, probability): (usize, &f64)| {
        let expected_count = probability * samples.len() as f64;
        (*counts.get(&value).unwrap_or(&0) as f64 - expected_count).powi(2) / expected_count
    };
    let (statistic, degrees_of_freedom) =
        (probabilities.iter().enumerate().map(compute_term).sum::<f64>(), probabilities.len() as f64 - 1.0);
    // Wilson-Hilferty approximation: the cube root of the statistic is close to normally distributed.
    let variance = 2.0 / (9.0 * degrees_of_freedom);
    ((statistic / degrees_of_freedom).cbrt() - 1.0 + variance) / variance.sqrt() < 4.0
}

/// Whether consecutive samples are independent.
fn passes_serial_test(samples: &[usize], probabilities: &[f64]) -> bool {
    let pairs = samples.iter().tuples().map(|(first, second)| first * probabilities.len() + second).collect_vec();
    passes_chi_square_test(
        &pairs,
        &probabilities.iter().cartesian_product(probabilities).map(|(a, b)| a * b).collect_vec(),
    )
}

#[track_caller]
pub fn assert_unbiased(samples: &[usize], probabilities: &[f64]) {
    assert!(passes_chi_square_test(samples, probabilities) && passes_serial_test(samples, probabilities));

    let mut rng = StdRng::seed_from_u64(9);
    let biased_samples = samples.iter().map(|sample| if rng.random_ratio(1, 50) { 0 } else { *sample }).collect_vec();
    assert!(
        !passes_chi_square_test(&biased_samples, probabilities),
        "the chi-square test accepted samples with a 2% bias towards 0"
    );
    let correlated_samples = samples
        .iter()
        .tuple_windows()
        .map(|(previous, sample)| if rng.random_ratio(1, 20) { *previous } else { *sample });
    assert!(
        !passes_serial_test(&correlated_samples.collect_vec(), probabilities),
        "the serial test accepted samples with 5% repeats"
    );
}
