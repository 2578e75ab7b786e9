//! Two names that were probably meant as one.

use std::hash::{Hash, Hasher};

use rustc_hash::{FxHashMap, FxHasher};

use super::{Finding, shown};
use crate::base::diagnostic::Code;
use crate::base::wording::plainer;
use crate::model::maze::{Maze, PlaceId};

/// Longer names are not compared.
const LONGEST: usize = 60;

/// `times_typed` says how often somebody typed a place's name; `None` for a name that was worked out.
pub(crate) fn findings(maze: &Maze, times_typed: impl Fn(PlaceId, &str) -> Option<u32>) -> Vec<Finding> {
    let first = maze.graph.place_count() - maze.places.written.len();
    let names = maze.places.written.iter().zip(first as PlaceId..).filter(|(name, _)| name.len() <= LONGEST);
    let typed: Vec<Typed> = names
        .filter(|(name, _)| name.contains(char::is_alphabetic))
        .filter_map(|(name, place)| Some(Typed { name, place, is_once: times_typed(place, name)? == 1 }))
        .collect();
    // A file's reader warns of this itself.
    let is_read = maze.origin.as_ref().is_some_and(|origin| origin.format != "maze");
    let mut found = if is_read { Vec::new() } else { nearly_the_same(maze, &typed) };
    found.extend(slips(maze, &typed));
    found
}

#[derive(Clone, Copy)]
struct Typed<'a> {
    name: &'a str,
    place: PlaceId,
    is_once: bool,
}

/// The likelier slip of the two first: the one that is written once, or else the later.
fn suspect_first<'a>(a: Typed<'a>, b: Typed<'a>) -> [Typed<'a>; 2] {
    if (a.is_once, a.place) > (b.is_once, b.place) { [a, b] } else { [b, a] }
}

fn nearly_the_same(maze: &Maze, typed: &[Typed]) -> Vec<Finding> {
    if !typed.iter().any(|each| each.name.contains(char::is_uppercase) || plainer(each.name).is_some()) {
        return Vec::new();
    }
    let mut seen: FxHashMap<String, Typed> = FxHashMap::default();
    let mut pairs: Vec<[Typed; 2]> = Vec::new();
    for &each in typed {
        let first = *seen.entry(plainer(each.name).unwrap_or_else(|| each.name.to_lowercase())).or_insert(each);
        pairs.extend((first.place != each.place).then(|| suspect_first(each, first)));
    }
    // Several pairs such as `a` and `A` are a scheme, as of keys and their doors.
    let is_short = |[suspect, _]: &[Typed; 2]| suspect.name.chars().filter(|c| c.is_alphabetic()).count() == 1;
    if pairs.iter().filter(|pair| is_short(pair)).count() > 1 {
        pairs.retain(|pair| !is_short(pair));
    }
    let finding = |[suspect, other]: [Typed; 2]| {
        let name = shown(maze, suspect.place);
        let meant = shown(maze, other.place);
        let is_case = suspect.name.to_lowercase() == other.name.to_lowercase();
        let how = if is_case { "case" } else { "accents or punctuation" };
        let message = format!("`{name}` and `{meant}` differ only in {how}, and are two places");
        let finding = Finding::new(
            Code::DiffersInCase,
            message,
            format!("if they are one, write `{meant}`"),
            Some(suspect.place),
        );
        Finding { other: Some((other.place, "the other")), ..finding }
    };
    pairs.into_iter().map(finding).collect()
}

/// Hashes of a name, and of it less each of its letters. Two names a slip apart share one.
fn keys(name: &str) -> impl Iterator<Item = u64> {
    let gaps = name.char_indices().filter(|(_, c)| c.is_alphabetic()).map(|(at, c)| (at, at + c.len_utf8()));
    let has_word = name.chars().filter(|c| c.is_alphabetic()).count() >= 3;
    std::iter::once((0, 0)).chain(gaps).filter(move |_| has_word).map(|(start, end)| {
        let mut hasher = FxHasher::default();
        name.bytes().take(start).chain(name.bytes().skip(end)).for_each(|byte| byte.hash(&mut hasher));
        hasher.finish()
    })
}

fn slips(maze: &Maze, typed: &[Typed]) -> Vec<Finding> {
    // More names than this that are alike but for one letter are a series, such as `roomA` to `roomZ`.
    const MOST_ALIKE: usize = 3;
    let mut suspects: FxHashMap<u64, smallvec::SmallVec<[u32; 2]>> = FxHashMap::default();
    for (each, index) in typed.iter().zip(0..).filter(|(each, _)| each.is_once) {
        keys(each.name).for_each(|key| suspects.entry(key).or_default().push(index));
    }
    let mut pairs: Vec<[Typed; 2]> = Vec::new();
    for &each in typed.iter().filter(|_| !suspects.is_empty()) {
        let alike =
            keys(each.name).filter_map(|key| suspects.get(&key)).filter(|alike| alike.len() <= MOST_ALIKE).flatten();
        let others = alike.map(|&index| typed[index as usize]).filter(|other| is_slip(other.name, each.name));
        pairs.extend(others.map(|other| suspect_first(other, each)));
    }
    pairs.sort_by_key(|[suspect, other]| (suspect.place, other.is_once, other.place));
    pairs.dedup_by_key(|[suspect, _]| suspect.place);
    let finding = |[suspect, other]: [Typed; 2]| {
        let name = shown(maze, suspect.place);
        let meant = shown(maze, other.place);
        let message = format!("`{name}` is named only once, and is very like `{meant}`");
        let finding = Finding::new(Code::SimilarName, message, format!("did you mean `{meant}`?"), Some(suspect.place));
        Finding { other: Some((other.place, "another place")), ..finding }
    };
    pairs.into_iter().map(finding).collect()
}

/// Whether one is the other with two letters swapped, or one doubled, dropped or changed, inside a word. The shorter
/// the word, the likelier that the other is a word too, as `mill` and `hill` are; and a first or last letter often
/// tells a series apart.
pub fn is_slip(a: &str, b: &str) -> bool {
    let (mut short, mut long): (Vec<char>, Vec<char>) = (a.chars().collect(), b.chars().collect());
    if short.len() > long.len() {
        std::mem::swap(&mut short, &mut long);
    }
    let at = short.iter().zip(&long).take_while(|(a, b)| a == b).count();
    let Some(&odd) = long.get(at).filter(|odd| odd.is_lowercase()) else { return false };
    let before = long[..at].iter().rev().take_while(|c| c.is_alphabetic()).count();
    let after = long[at + 1..].iter().take_while(|c| c.is_lowercase()).count();
    let word = before + 1 + after;
    let is_inside = before > 0 && after > 0;
    if short.len() < long.len() {
        let is_doubled = at > 0 && long[at - 1] == odd;
        let is_numeral = long[at - before..=at + after].iter().all(|c| "ivx".contains(*c));
        return short[at..] == long[at + 1..] && !is_numeral && (is_doubled && word >= 4 || is_inside && word >= 5);
    }
    let is_swapped =
        after > 0 && short[at] == long[at + 1] && short[at + 1] == odd && short[at + 2..] == long[at + 2..];
    is_swapped && word >= 4 || short[at].is_lowercase() && short[at + 1..] == long[at + 1..] && is_inside && word >= 6
}
