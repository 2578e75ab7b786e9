//! What people mean by a symbol, before the grid is looked at.

/// These are wall wherever they stand, unless an option says otherwise.
pub(super) const USUAL_WALLS: &str = "#█%";
/// These are floor beside any wall.
const USUAL_FLOORS: &str = " .*·⬜□◻◽░";
const START_LETTERS: &str = "Ss";
const GOAL_LETTERS: &str = "GEFgef";
const START_SIGNS: &str = "🟩🟢";
const GOAL_SIGNS: &str = "🟥🔴🏁🚩";

/// How much a symbol looks like wall. Of two in one grid, the later is the wall unless the grid shows otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Look {
    Floor,
    Letter,
    Sign,
    Wall,
}

/// Whether the symbol is one of the characters of `list`.
pub(super) fn is_among(symbol: &str, list: &str) -> bool {
    symbol.chars().count() == 1 && list.contains(symbol)
}

pub(super) fn look(symbol: &str) -> Look {
    match symbol {
        "-1" => Look::Wall,
        _ if is_among(symbol, "#█%1XxWw@■▇▉▓▒◼◾⬛🟫🧱") => Look::Wall,
        _ if symbol != "*" && is_usual_floor(symbol) || is_among(symbol, "-_") => Look::Floor,
        _ if is_label(symbol) => Look::Letter,
        _ => Look::Sign,
    }
}

pub(super) fn is_usual_floor(symbol: &str) -> bool {
    is_among(symbol, USUAL_FLOORS)
}

pub(super) fn is_label(symbol: &str) -> bool {
    symbol.chars().all(char::is_alphanumeric)
}

pub(super) fn is_digits(symbol: &str) -> bool {
    !symbol.is_empty() && symbol.bytes().all(|byte| byte.is_ascii_digit())
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum End {
    Start,
    Goal,
}

/// `has_numbers` if 2 and 3 are the ends, as in a matrix of 0 and 1.
pub(super) fn end(symbol: &str, has_numbers: bool) -> Option<End> {
    let is = |letters, signs, [letter, number]: [&str; 2]| {
        is_among(symbol, letters) || is_among(symbol, signs) || symbol == letter || has_numbers && symbol == number
    };
    let start = is(START_LETTERS, START_SIGNS, ["A", "2"]).then_some(End::Start);
    start.or_else(|| is(GOAL_LETTERS, GOAL_SIGNS, ["B", "3"]).then_some(End::Goal))
}

/// One spelling for each value that a field can have: NumPy writes 1 as `1.` or `1.000000000000000000e+00`.
pub(super) fn plain(field: &str) -> &str {
    if field.len() == 1 {
        return field;
    }
    let is_nothing = |rest: &str| rest.trim_start_matches('0').trim_start_matches(['e', 'E', '+', '0']).is_empty();
    match field.split_once(['.', ',']).or_else(|| field.split_once("E+")) {
        Some((whole, rest)) if is_digits(whole.trim_start_matches('-')) && is_nothing(rest) => whole,
        _ if field.trim().is_empty() => " ",
        _ if field.eq_ignore_ascii_case("true") => "1",
        _ if field.eq_ignore_ascii_case("false") => "0",
        _ => field,
    }
}

/// The characters of a text, each with its offset. JSON's `\u2588` is one, and what chooses an emoji's style is none.
pub(super) fn characters(text: &str) -> impl Iterator<Item = (usize, char)> + Clone {
    let mut at = 0;
    let all = std::iter::from_fn(move || {
        let (start, rest) = (at, &text[at..]);
        let first = rest.chars().next()?;
        let escaped = |bytes: usize| {
            let decoded: String = serde_json::from_str(&format!("\"{}\"", rest.get(..bytes)?)).ok()?;
            Some((decoded.chars().next()?, bytes))
        };
        let found = if first == '\\' && rest.starts_with("\\u") { escaped(6).or_else(|| escaped(12)) } else { None };
        let (character, bytes) = found.unwrap_or((first, first.len_utf8()));
        at += bytes;
        Some((start, if matches!(character, '\u{a0}' | '\u{3000}') { ' ' } else { character }))
    });
    all.filter(|&(_, character)| !matches!(character, '\u{fe0e}' | '\u{fe0f}'))
}

/// The one character of a field, if it has no more.
pub(super) fn only_character(field: &str) -> Option<char> {
    let mut all = characters(field);
    all.next().filter(|_| all.next().is_none()).map(|(_, character)| character)
}
