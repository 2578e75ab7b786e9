//! What people mean by the heading of a column or the name of an attribute, before its values are looked at.

const ENDS: [[&str; 2]; 3] = [["from", "to"], ["source", "target"], ["node1", "node2"]];
const LENGTHS: &str = "length distance weight cost";
/// With one of these words, a heading speaks of something other than a passage's own length.
const NO_LENGTHS: &str = "limit max maximum unit type";
const DRAWING: &str = "font stroke pen width arrow color colour opacity curve";
const BACKWARDS: &str = "reverse rev back backward backwards";
const KEYS: &str = "id edgeid osmid fid gid key index unnamed line";
const UNITS: &str = "km kilometres kilometers m metres meters mi miles ft feet yards dist \
                     time duration s sec secs seconds min mins minutes h hrs hours";
/// They may stand beside a unit, as in `travel time in minutes`.
const BESIDE_UNITS: &str = "travel trip walk walking drive driving total in";

pub(super) fn is_among(word: &str, list: &str) -> bool {
    list.split_whitespace().any(|own| own == word)
}

/// A heading less its case, its punctuation, and a unit in brackets.
pub(super) fn plain(heading: &str) -> String {
    let name = heading.split(['(', '[']).next().unwrap_or_default();
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// The words of a heading in lower case, however they are joined: `distanceKm`, `total_distance`.
fn words(heading: &str) -> Vec<String> {
    let mut spaced = String::new();
    for (c, before) in heading.chars().zip(std::iter::once(' ').chain(heading.chars())) {
        if c.is_uppercase() && before.is_lowercase() {
            spaced.push(' ');
        }
        spaced.extend(c.to_lowercase());
    }
    spaced.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).map(String::from).collect()
}

fn has_word(heading: &str, list: &str) -> bool {
    words(heading).iter().any(|word| is_among(word, list))
}

/// The columns of the two ends, if these are headings.
pub(super) fn end_columns<'a>(headings: impl Iterator<Item = &'a str>) -> Option<[usize; 2]> {
    let written: Vec<&str> = headings.collect();
    let headings: Vec<String> = written.iter().map(|heading| plain(heading)).collect();
    let column = |name: &str| headings.iter().position(|heading| heading == name);
    ENDS.iter().find_map(|[from, to]| Some([column(from)?, column(to)?])).or_else(|| paired_columns(&written))
}

/// In a wider table, two headings that differ only as `source_id` and `target_id` do.
fn paired_columns(headings: &[&str]) -> Option<[usize; 2]> {
    const PAIRS: [[&str; 2]; 4] = [["from", "to"], ["source", "target"], ["start", "end"], ["origin", "destination"]];
    const NO_PLACES: &str = "lat latitude lon lng long longitude x y time date year";
    const MOST_COLUMNS: usize = 100;
    let [first, second, _, ..] = headings else { return None };
    let has_numbers = headings.iter().any(|heading| heading.starts_with(|c: char| c.is_ascii_digit()));
    if has_numbers || headings.len() > MOST_COLUMNS {
        return None;
    }
    let words: Vec<Vec<String>> = headings.iter().map(|heading| words(heading)).collect();
    let partner = |own: &[String]| {
        let (opening, rest) = own.split_first().filter(|_| !own.iter().any(|word| is_among(word, NO_PLACES)))?;
        let [_, closing] = PAIRS.iter().find(|[from, _]| from == opening)?;
        words.iter().position(|other| other.split_first().is_some_and(|(word, more)| word == closing && more == rest))
    };
    let ends = words.iter().enumerate().find_map(|(column, own)| Some([column, partner(own)?]))?;
    // In `u,v,start,end`, the last two are times.
    Some(ends).filter(|&ends| ends == [0, 1] || !looks_like_headings(first, second))
}

/// Whether two names are what people call the columns of the ends, as `start` and `end`, or `City A` and `City B`.
pub(super) fn looks_like_headings(first: &str, second: &str) -> bool {
    const PAIRS: [[&str; 2]; 7] = [
        ["start", "end"],
        ["start", "finish"],
        ["origin", "destination"],
        ["source", "destination"],
        ["src", "dst"],
        ["src", "dest"],
        ["u", "v"],
    ];
    let (first, second) = (plain(first), plain(second));
    let are_numbered = |[one, two]: [char; 2]| {
        first.len() > 3 && first.strip_suffix(one).is_some_and(|stem| second.strip_suffix(two) == Some(stem))
    };
    PAIRS.contains(&[&first, &second])
        || [['1', '2'], ['a', 'b']].into_iter().any(are_numbered)
        || first.contains("from") && second.contains("to")
}

/// As `Total distance (km)` does.
pub(super) fn names_length(heading: &str) -> bool {
    words(heading).iter().any(|word| is_among(word.trim_end_matches('s'), LENGTHS))
        && ![NO_LENGTHS, DRAWING, BACKWARDS].iter().any(|list| has_word(heading, list))
}

/// As `Distance (km)` does.
pub(super) fn begins_as_length(heading: &str) -> bool {
    let first = heading.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
    is_among(&first.to_lowercase(), LENGTHS) && names_length(heading)
}

/// As `km` and `Travel time (s)` do, and `km/h` does not.
pub(super) fn names_unit(heading: &str) -> bool {
    let words = words(heading);
    words.iter().any(|word| word.len() > 1 && is_among(word, UNITS))
        && words.iter().all(|word| is_among(word, UNITS) || is_among(word, BESIDE_UNITS))
        && !heading.contains('/')
}

/// The heading whose way back this one is about: `cost` for `reverse_cost`. It is [`plain`].
pub(super) fn forward_of(heading: &str) -> Option<String> {
    let words = words(heading.split(['(', '[']).next().unwrap_or_default());
    let rest: Vec<&str> = words.iter().map(String::as_str).filter(|word| !is_among(word, BACKWARDS)).collect();
    (!rest.is_empty() && rest.len() < words.len()).then(|| rest.concat())
}

/// Whether its numbers only tell things apart, or say how to draw them.
pub(super) fn names_no_measure(heading: &str) -> bool {
    words(heading).last().is_none_or(|word| is_among(word, KEYS)) || has_word(heading, DRAWING)
}
