//! The serial number of a voucher.

use std::fmt;
use std::str::FromStr;

use rand::{CryptoRng, RngExt};
use serde::{Deserialize, Serialize};

use super::error::{LedgerError, Result};

/// 128 random bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Serial(u128);

impl Serial {
    pub fn generate(rng: &mut impl CryptoRng) -> Self {
        Self(rng.random())
    }

    /// The stored form, without separators.
    pub fn to_hex(self) -> String {
        format!("{:032X}", self.0)
    }
}

/// Four groups of eight hexadecimal digits.
impl fmt::Display for Serial {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let hex = self.to_hex();
        write!(f, "{}-{}-{}-{}", &hex[..8], &hex[8..16], &hex[16..24], &hex[24..])
    }
}

impl FromStr for Serial {
    type Err = LedgerError;

    fn from_str(input: &str) -> Result<Self> {
        let digits = input.replace(['-', ' '], "");
        let value = u128::from_str_radix(&digits, 16).ok().filter(|_| digits.len() == 32 && !digits.starts_with('+'));
        value.map(Self).ok_or(LedgerError::UnknownVoucher)
    }
}

impl From<Serial> for String {
    fn from(serial: Serial) -> Self {
        serial.to_string()
    }
}

impl TryFrom<String> for Serial {
    type Error = LedgerError;

    fn try_from(text: String) -> Result<Self> {
        text.parse()
    }
}
