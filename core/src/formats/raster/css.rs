//! The functions of newer CSS that an SVG may give its colours by, and that the renderer does not know.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

/// A variable may be defined by another, but not for ever.
const DEEPEST: usize = 8;
/// No colour or width is longer.
const LONGEST_CALL: usize = 200;

/// With each `light-dark(…)` as it is in the light, and each `var(…)` as its first definition or its fallback.
pub(super) fn resolved(svg: &str) -> Cow<'_, str> {
    let mut text = Cow::from(svg);
    for _ in 0..DEEPEST {
        if !text.contains("var(") && !text.contains("light-dark(") || text.len() > crate::base::limits::SVG_BYTES {
            break;
        }
        let variables = definitions(svg);
        let known = replaced(&text, "var(", |name, fallback| variables.get(name).copied().or(fallback));
        text = replaced(&known, "light-dark(", |light, _| Some(light)).into();
    }
    text
}

/// The text less each block of rules that is only for a dark screen.
fn in_the_light(svg: &str) -> impl Iterator<Item = &str> {
    svg.split("prefers-color-scheme").enumerate().map(|(number, part)| {
        if number == 0 || !part.trim_start_matches([':', ' ']).starts_with("dark") {
            return part;
        }
        let mut depth = 0;
        let closes = |c: char| {
            depth += i32::from(c == '{') - i32::from(c == '}');
            c == '}' && depth <= 0
        };
        part.find(closes).map_or("", |end| &part[end..])
    })
}

/// Each `--name: value`.
fn definitions(svg: &str) -> FxHashMap<&str, &str> {
    let mut variables = FxHashMap::default();
    for rest in in_the_light(svg).flat_map(|part| part.match_indices("--").map(|(at, _)| near(&part[at..]))) {
        let name_end = rest.find(|c: char| !c.is_alphanumeric() && !"-_".contains(c)).unwrap_or(rest.len());
        if let Some(value) = rest[name_end..].trim_start().strip_prefix(':') {
            let value = value.split([';', '}', '"', '\'', '<']).next().unwrap_or_default();
            variables.entry(&rest[..name_end]).or_insert(value.trim());
        }
    }
    variables
}

fn near(text: &str) -> &str {
    &text[..text.floor_char_boundary(LONGEST_CALL)]
}

/// `value` is given the first argument of each call and the rest of them. Where it gives `None`, the call stays.
fn replaced<'a>(text: &'a str, opening: &str, value: impl Fn(&'a str, Option<&'a str>) -> Option<&'a str>) -> String {
    let mut result = String::new();
    let mut rest = text;
    while let Some((before, after)) = rest.split_once(opening) {
        result += before;
        match arguments(near(after)).and_then(|(first, others, end)| Some((value(first, others)?, end))) {
            Some((value, end)) => {
                result += value;
                rest = &after[end..];
            }
            None => {
                result += opening;
                rest = after;
            }
        }
    }
    result + rest
}

/// For the text after an opening bracket: the first argument, the others, and where the call ends.
fn arguments(text: &str) -> Option<(&str, Option<&str>, usize)> {
    let mut depth = 0;
    let mut comma = None;
    for (at, c) in text.char_indices() {
        match c {
            '(' => depth += 1,
            ')' if depth > 0 => depth -= 1,
            ')' => {
                let others = comma.map(|comma: usize| text[comma + 1..at].trim());
                return Some((text[..comma.unwrap_or(at)].trim(), others, at + 1));
            }
            ',' if depth == 0 => comma = comma.or(Some(at)),
            _ => {}
        }
    }
    None
}
