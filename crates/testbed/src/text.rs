//! Converts server text to plain text.

/// Removes Luanti's color and translation escapes, leaving the English text with its arguments substituted.
pub fn strip_escapes(text: &str) -> String {
    let mut result = String::new();
    let mut chars = text.chars();
    while let Some(char) = chars.next() {
        if char != '\x1b' {
            result.push(char);
        } else if chars.next() == Some('(') {
            chars.find(|&char| char == ')');
        }
    }
    result
}
