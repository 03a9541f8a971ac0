//! The name of the unit of money.
//!
//! Like a locale, the unit applies to every amount that is formatted or parsed. It is therefore thread-local for the
//! duration of [`Unit::run_scoped`], and not a parameter of each message.

use std::cell::RefCell;
use std::fmt;
use std::rc::Rc;

const DEFAULT_NAME: &str = "Mg";

thread_local! {
    static CURRENT_UNIT: RefCell<Unit> = const { RefCell::new(Unit(None)) };
}

/// The default is Minegeld, abbreviated as `Mg`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Unit(Option<Rc<str>>);

impl Unit {
    /// In characters. A longer name would not fit the forms.
    pub const MAX_NAME_LENGTH: usize = 12;

    /// `None` if `name` is too long, has a control character, or could be read as part of a number.
    pub fn parse(name: &str) -> Option<Self> {
        let is_valid = name.chars().count() <= Self::MAX_NAME_LENGTH
            && name.contains(|character| !".,+-".contains(character))
            && !name.contains(|character: char| character.is_control() || character.is_ascii_digit());
        is_valid.then(|| Self((name != DEFAULT_NAME).then(|| name.into())))
    }

    /// The unit of the innermost [`Unit::run_scoped`] on this thread, or the default.
    pub fn get_current() -> Self {
        CURRENT_UNIT.with_borrow(Self::clone)
    }

    /// Runs `callback` with this as the current unit.
    pub fn run_scoped<T>(&self, callback: impl FnOnce() -> T) -> T {
        struct RestoreGuard(Unit);
        impl Drop for RestoreGuard {
            fn drop(&mut self) {
                CURRENT_UNIT.set(std::mem::take(&mut self.0));
            }
        }
        let _guard = RestoreGuard(CURRENT_UNIT.replace(self.clone()));
        callback()
    }

    pub fn is_default(&self) -> bool {
        self.0.is_none()
    }

    pub fn get_name(&self) -> &str {
        self.0.as_deref().unwrap_or(DEFAULT_NAME)
    }

    /// The name that follows an amount in words.
    pub fn get_long_name(&self) -> &str {
        self.0.as_deref().unwrap_or("Minegeld")
    }

    /// Removes this unit's name from either end of `lowercase_amount`, or the default name from its end.
    pub(super) fn strip_name<'a>(&self, lowercase_amount: &'a str) -> &'a str {
        let name = self.get_name().to_lowercase();
        lowercase_amount
            .strip_suffix(&name)
            .or_else(|| lowercase_amount.strip_prefix(&name))
            .or_else(|| lowercase_amount.strip_suffix("mg"))
            .unwrap_or(lowercase_amount)
            .trim()
    }
}

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.get_name())
    }
}
