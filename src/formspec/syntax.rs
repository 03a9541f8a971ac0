//! Formspec tokens. They are appended directly to the output, because `write!` would take a third of the time spent on
//! a spin's forms.

/// Appends each [`Token`] to the string `$output`.
macro_rules! append {
    ($output:expr, $($token:expr),+ $(,)?) => {{
        $($crate::formspec::syntax::Token::append_to(&$token, &mut $output);)+
    }};
}
pub(super) use append;

pub trait Token {
    fn append_to(&self, output: &mut String);
}

impl Token for &str {
    fn append_to(&self, output: &mut String) {
        output.push_str(self);
    }
}

/// Rounded to two decimals, without leading or trailing zeros.
impl Token for f64 {
    fn append_to(&self, output: &mut String) {
        let hundredths = (self * 100.0).round() as i64;
        let (integer, fraction) = (hundredths.abs() / 100, (hundredths.abs() % 100) as u8);
        append!(*output, if hundredths < 0 { "-" } else { "" });
        if integer > 0 || fraction == 0 {
            output.push_str(itoa::Buffer::new().format(integer));
        }
        if fraction > 0 {
            output.extend(['.', char::from(b'0' + fraction / 10)]);
        }
        if fraction % 10 > 0 {
            output.push(char::from(b'0' + fraction % 10));
        }
    }
}

pub struct Pair(pub f64, pub f64);

impl Token for Pair {
    fn append_to(&self, output: &mut String) {
        append!(*output, self.0, ",", self.1);
    }
}

/// Text whose formspec metacharacters are escaped with a backslash.
pub struct Escaped<'a>(pub &'a str);

impl Token for Escaped<'_> {
    fn append_to(&self, output: &mut String) {
        let mut remaining = self.0;
        while let Some(index) =
            remaining.bytes().position(|byte| matches!(byte, b'\\' | b'[' | b']' | b';' | b',' | b'$'))
        {
            append!(*output, &remaining[..index], "\\", &remaining[index..=index]);
            remaining = &remaining[index + 1..];
        }
        output.push_str(remaining);
    }
}
