//! Reel positions.

use std::fmt;
use std::ops::{Deref, DerefMut};

use itertools::Itertools;

use crate::games::reel_slots::definition::limits::MAX_REELS;

/// Strip entry `index` (0-based) is in the second row or, on a half stop, half a row above it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Stop {
    pub index: u16,
    pub is_half: bool,
}

impl Stop {
    /// The 1-based stop number: 7, or 7.5 for the half stop after it.
    pub fn to_number(self) -> f64 {
        f64::from(self.index) + if self.is_half { 1.5 } else { 1.0 }
    }
}

/// One stop for each reel, stored inline so that a spin does not allocate.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Stops {
    stops: [Stop; MAX_REELS],
    reel_count: u8,
}

impl Stops {
    /// Every reel at its first stop.
    #[inline]
    pub(super) fn new(reel_count: usize) -> Self {
        Self { reel_count: reel_count as u8, ..Self::default() }
    }
}

impl Deref for Stops {
    type Target = [Stop];
    #[inline]
    fn deref(&self) -> &[Stop] {
        &self.stops[..self.reel_count.into()]
    }
}

impl DerefMut for Stops {
    #[inline]
    fn deref_mut(&mut self) -> &mut [Stop] {
        &mut self.stops[..self.reel_count.into()]
    }
}

impl FromIterator<Stop> for Stops {
    fn from_iter<I: IntoIterator<Item = Stop>>(stops: I) -> Self {
        let mut result = Self::default();
        for (element, stop) in result.stops.iter_mut().zip(stops) {
            *element = stop;
            result.reel_count += 1;
        }
        result
    }
}

/// `3,7.5,12`
impl fmt::Display for Stops {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.iter().map(|stop| stop.to_number()).format(","))
    }
}
