//! Answers too long for a terminal, cut down to their size and a glimpse.

use super::{Ink, Look};
use crate::base::wording::counted;
use crate::runtime::value::Value;

const MOST_ITEMS: usize = 200;
const ITEMS_KEPT: usize = 20;
/// About a screenful.
const LONGEST_LINE: usize = 2000;
const KEPT_AT_EACH_END: usize = 60;

/// `text` writes a value out whole, and `how` says how the user can have it so.
pub(crate) fn shortened(value: &Value, text: impl Fn(&Value) -> String, how: &str, look: Look) -> String {
    let (mut shown, mut size) = match value.plain() {
        Value::List(list)
            if list.items.len() > MOST_ITEMS
                && let Ok(first) = Value::list(list.items[..ITEMS_KEPT].into()) =>
        {
            let first = text(&first);
            let open_ended =
                first.strip_suffix(']').filter(|_| !first.contains('\n')).map(|items| format!("{items}, …]"));
            (open_ended.unwrap_or(first + "\n…"), Some(counted(list.items.len(), "item")))
        }
        _ => (text(value), None),
    };
    // A picture's lines are as long as its colours make them, and already fit.
    let is_long = |line: &str| line.len() > LONGEST_LINE && !line.contains('\x1b');
    if shown.lines().any(is_long) {
        size = size.or(Some(match value.plain() {
            Value::Number(_) => counted(shown.bytes().filter(u8::is_ascii_digit).count(), "digit"),
            Value::List(list) => counted(list.items.len(), "item"),
            _ => counted(shown.chars().count(), "character"),
        }));
        let ends = |line: &str| {
            let (head, tail) =
                (line.floor_char_boundary(KEPT_AT_EACH_END), line.ceil_char_boundary(line.len() - KEPT_AT_EACH_END));
            format!("{}…{}", &line[..head], &line[tail..])
        };
        shown = shown
            .lines()
            .map(|line| if is_long(line) { ends(line) } else { line.into() })
            .collect::<Vec<String>>()
            .join("\n");
    }
    size.into_iter()
        .fold(shown, |shown, size| format!("{shown}\n{}", look.paint(&format!("({size}; {how})"), Ink::Dim)))
}
