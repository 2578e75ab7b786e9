//! Small helpers for putting messages into English.

use std::fmt::Display;

/// The known name that `written` is most likely a slip for.
pub(crate) fn nearest<'a>(written: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const LONGEST_COMPARED: usize = 100;
    const MOST_COMPARED: usize = 20_000;
    let written = written.to_lowercase();
    let allowed = written.chars().count().div_euclid(3).min(2);
    known
        .into_iter()
        .take(MOST_COMPARED)
        .filter(|name| name.len() <= LONGEST_COMPARED && name.len().abs_diff(written.len()) <= 2 * allowed + 1)
        .map(|name| (strsim::osa_distance(&written, &name.to_lowercase()), name))
        .filter(|&(distance, _)| distance <= allowed)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, name)| name)
}

/// `1 step`, `2 steps`.
pub(crate) fn counted(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// `200 million`, for a round number that would be hard to read in digits.
pub(crate) fn readable(number: usize) -> String {
    const MILLION: usize = 1_000_000;
    if number > 0 && number.is_multiple_of(MILLION) {
        format!("{} million", number / MILLION)
    } else {
        number.to_string()
    }
}

/// `a, b and c`; a long series ends with how many more there are.
pub(crate) fn series(items: impl IntoIterator<Item = impl Display>, conjunction: &str) -> String {
    const MOST_NAMED: usize = 8;
    let mut items = items.into_iter();
    let mut named: Vec<String> = items.by_ref().take(MOST_NAMED).map(|item| item.to_string()).collect();
    match items.count() {
        0 => {}
        more => named.push(format!("{more} more")),
    }
    match named.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} {conjunction} {last}", others.join(", ")),
        _ => named.concat(),
    }
}

/// As [`series`], with each item in backquotes.
pub(crate) fn quoted_series(items: impl IntoIterator<Item = impl Display>, conjunction: &str) -> String {
    series(items.into_iter().map(|item| format!("`{item}`")), conjunction)
}

/// The text itself, or its two ends if it is too long for a message.
pub(crate) fn abridged(text: &str) -> String {
    const KEPT: usize = 60;
    match (text.char_indices().nth(KEPT), text.char_indices().nth_back(KEPT / 3)) {
        (Some((head, _)), Some((tail, _))) if head + KEPT < tail => format!("{}…{}", &text[..head], &text[tail..]),
        _ => text.to_owned(),
    }
}

/// Text as a string in a script.
pub(crate) fn as_string(text: &str) -> String {
    let escaped =
        text.replace('\\', "\\\\").replace('"', "\\\"").replace('{', "\\{").replace('\n', "\\n").replace('\t', "\\t");
    format!("\"{escaped}\"")
}

/// A name as a place in a script: in quotes, unless it is a word, a number or a cell.
pub(crate) fn as_place(name: &str) -> String {
    let is_number = |text: &str| text.parse::<u64>().is_ok_and(|number| number.to_string() == text);
    let is_word = name.starts_with(char::is_alphabetic)
        && name.chars().all(|c| c.is_alphabetic() || c.is_ascii_digit() || c == '_');
    let is_cell = name
        .strip_prefix('(')
        .and_then(|rest| rest.strip_suffix(')'))
        .is_some_and(|inside| inside.contains(", ") && inside.split(", ").all(is_number));
    if is_word || is_cell || is_number(name) { name.into() } else { as_string(name) }
}
