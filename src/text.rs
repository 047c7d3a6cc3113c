//! Users' text in error messages.

/// The text in quotes, with control characters escaped, cut short if it is long.
pub fn quoted(text: &str) -> String {
    const LONGEST: usize = 100;
    let mut shown = String::from("'");
    for character in text.chars().take(LONGEST) {
        if character.is_control() {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    if text.chars().nth(LONGEST).is_some() {
        shown.push('…');
    }
    shown + "'"
}
