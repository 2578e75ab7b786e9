//! Small helpers for putting messages into English.

use std::fmt::Display;

use unicode_normalization::UnicodeNormalization;

/// The known name that `written` is most likely a slip for; the first, if several are as likely.
pub fn nearest<'a>(written: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const LONGEST_COMPARED: usize = 100;
    const MOST_COMPARED: usize = 20_000;
    let wanted = written.to_lowercase();
    let allowed = (wanted.chars().count() / 3).min(2);
    // A slip brings in or takes out at most one letter on each side. A long script may have thousands of mistakes, and
    // this spares nearly all the distances.
    let letters =
        |name: &str| name.chars().flat_map(char::to_lowercase).fold(0u64, |set, c| set | 1 << (c as u32 % 64));
    let own = letters(written);
    let is_alike = |name: &&str| {
        let other = letters(name);
        (own & !other).count_ones().max((other & !own).count_ones()) as usize <= allowed
    };
    let names = known.into_iter().take(MOST_COMPARED).filter(|name| name.len().max(written.len()) <= LONGEST_COMPARED);
    let slips = names.filter(is_alike).map(|name| (strsim::osa_distance(&wanted, &name.to_lowercase()), name));
    slips.filter(|&(slips, _)| slips <= allowed).min_by_key(|&(slips, _)| slips).map(|(_, name)| name)
}

/// `1 step`, `2 steps`.
pub fn counted(count: impl Display, noun: &str) -> String {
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

/// A name less what one typist writes and another does not: capitals, accents, an apostrophe, a full stop, a long
/// dash, the `.0` of a number. `None` if it has none of those, or is so short that they are often meant.
pub fn plainer(name: &str) -> Option<String> {
    const FEWEST_LETTERS: usize = 3;
    let is_made_of = |text: &str, digits: &str| !text.is_empty() && text.chars().all(|c| digits.contains(c));
    if name.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit()) {
        return None;
    }
    if let Some((whole, decimals)) = name.split_once(['.', ','])
        && is_made_of(whole, "-0123456789")
        && is_made_of(decimals, "0")
    {
        return Some(whole.into());
    }
    name.chars().filter(|c| c.is_alphabetic()).nth(FEWEST_LETTERS - 1)?;
    let typed = |(at, c): (usize, char)| match c {
        // At the end it is a prime, as in `mill'`.
        '\'' | '’' | '‘' | 'ʼ' | '´' | '`' => (at + c.len_utf8() == name.len()).then_some('\''),
        '“' | '”' => Some('"'),
        '‐' | '‑' | '–' | '—' => Some('-'),
        _ => Some(c),
    };
    let is_accent = |c: &char| ('\u{300}'..='\u{36f}').contains(c);
    let typed = String::from_iter(name.trim_end_matches('.').char_indices().filter_map(typed));
    let words: Vec<&str> = typed.split_whitespace().collect();
    Some(words.join(" ").to_lowercase().nfd().filter(|c| !is_accent(c)).nfc().collect()).filter(|plain| plain != name)
}

/// `a, b and c`; a long series ends with how many more there are.
pub fn series(items: impl IntoIterator<Item = impl Display>, conjunction: &str) -> String {
    const MOST_NAMED: usize = 8;
    let mut items = items.into_iter();
    let mut named: Vec<String> = items.by_ref().take(MOST_NAMED).map(|item| item.to_string()).collect();
    match (items.next(), items.count()) {
        (None, _) => {}
        (Some(last), 0) => named.push(last.to_string()),
        (_, after) => named.push(format!("{} more", after + 1)),
    }
    match named.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} {conjunction} {last}", others.join(", ")),
        _ => named.concat(),
    }
}

/// As [`series`], with each item in backquotes.
pub fn quoted_series(items: impl IntoIterator<Item = impl Display>, conjunction: &str) -> String {
    series(items.into_iter().map(|item| format!("`{item}`")), conjunction)
}

/// The text itself, or its two ends if it is too long for a message.
pub fn abridged(text: &str) -> String {
    const KEPT: usize = 60;
    match (text.char_indices().nth(KEPT), text.char_indices().nth_back(KEPT / 3)) {
        (Some((head, _)), Some((tail, _))) if head + KEPT < tail => format!("{}…{}", &text[..head], &text[tail..]),
        _ => text.to_owned(),
    }
}

/// Text as a string in a script.
pub fn as_string(text: &str) -> String {
    let escaped =
        text.replace('\\', "\\\\").replace('"', "\\\"").replace('{', "\\{").replace('\n', "\\n").replace('\t', "\\t");
    format!("\"{escaped}\"")
}

/// A name as a place in a script: in quotes, unless it is a word, a number or a cell.
pub fn as_place(name: &str) -> String {
    let is_number = |text: &str| text.parse::<u64>().is_ok_and(|number| number.to_string() == text);
    let is_word = name.starts_with(unicode_ident::is_xid_start) && name.chars().all(unicode_ident::is_xid_continue);
    let is_cell = name
        .strip_prefix('(')
        .and_then(|rest| rest.strip_suffix(')'))
        .is_some_and(|inside| inside.contains(", ") && inside.split(", ").all(is_number));
    if is_word || is_cell || is_number(name) { name.into() } else { as_string(name) }
}
