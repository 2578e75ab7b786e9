//! From places as written to their names, and from selectors to what they select.

use compact_str::{CompactString, ToCompactString, format_compact};
use smallvec::SmallVec;

use super::site::Site;
use super::{Outcome, Placed, puzzle};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::source::{Span, normalised};
use crate::model::maze::{Directory, Maze, Selection};
use crate::runtime::value::Value;
use crate::syntax::ast::{Arrow, Expr, Place, PlaceKind, Selector};

/// The text of a place, and where it was written.
#[derive(Clone)]
pub(super) struct Named {
    pub name: CompactString,
    pub span: Span,
}

/// A selector with its places worked out.
pub(super) struct Selecting {
    pub first: Named,
    pub second: Option<(Arrow, Named)>,
    pub span: Span,
}

/// Most places stand for one name.
pub(super) type Several<T> = SmallVec<[T; 1]>;

/// The name that a value stands for. If the maze is a puzzle, a record names one of its positions.
pub(crate) fn name_in(value: &Value, maze: Option<&Maze>) -> Result<CompactString, Diagnostic> {
    match value.plain() {
        Value::Text(text) => Ok(normalised(text)),
        Value::Number(number) => Ok(number.to_compact_string()),
        Value::Pair([row, column]) => Ok(format_compact!("({row}, {column})")),
        Value::Tuple(tuple) => Ok(format_compact!(
            "({})",
            tuple.items.iter().map(|item| name_in(item, None)).collect::<Result<Vec<_>, _>>()?.join(", ")
        )),
        Value::Record(record) => match maze.and_then(Maze::positions) {
            Some(positions) => puzzle::name_of(positions, record),
            None => Ok(value.to_compact_string()),
        },
        Value::Formula(_) => Err(super::unknowns::too_soon()),
        _ => Err(value.is_not("a number or text").with_help("a place is named by its text")),
    }
}

/// For where just one place can stand.
pub(super) fn named(site: &mut Site, place: &Place) -> Outcome<Named> {
    match names(site, place, None)?.into_inner() {
        Ok([only]) => Ok(only),
        Err(several) => {
            let message = format!("one place is needed here, and this list has {}", several.len());
            Err(Diagnostic::new(Code::BadValue, message).with_help("go through it with `for`")).at(place.span)
        }
    }
}

/// A list in parentheses stands for all its items.
pub(super) fn names(site: &mut Site, place: &Place, maze: Option<&Maze>) -> Outcome<Several<Named>> {
    let part = |site: &mut Site, expr: &Expr| name_in(&site.value(expr)?, None).at(expr.span);
    let named = |name: CompactString| match name.is_empty() {
        true => Err(Diagnostic::new(Code::BadValue, "a name cannot be empty")).at(place.span),
        false => Ok(Named { name, span: place.span }),
    };
    let name = match &place.kind {
        PlaceKind::Bare(word) if site.is_variable(place.span) => {
            let message = format!("`{word}` is a variable, so as a place it could be read in two ways");
            let help = format!("write `({word})` for its value, or `\"{word}\"` for a place of that name");
            return Err(Diagnostic::new(Code::VariableAsPlace, message).with_help(help)).at(place.span);
        }
        PlaceKind::Bare(word) => word.clone(),
        PlaceKind::Quoted(text) => part(site, text)?,
        PlaceKind::Computed(computed) => match (&computed.stem, &computed.parts) {
            (None, parts) if parts.len() == 1 => match site.value(&parts[0])?.plain() {
                Value::List(list) => {
                    site.world.budget.reserve(list.items.len() * size_of::<Named>())?;
                    return list.items.iter().map(|item| named(name_in(item, maze).at(parts[0].span)?)).collect();
                }
                value => name_in(value, maze).at(parts[0].span)?,
            },
            (stem, parts) => {
                let stem = stem.as_ref().map_or("", |stem| &stem.text);
                let parts = site.each(parts, part)?;
                let bytes = parts.iter().map(CompactString::len).sum();
                super::operators::admit_text(bytes).at(place.span)?;
                site.world.budget.reserve(3 * bytes).at(place.span)?;
                format_compact!("{stem}({})", parts.join(", "))
            }
        },
    };
    Ok([named(name)?].into())
}

pub(super) fn selecting(site: &mut Site, selector: &Selector, maze: Option<&Maze>) -> Outcome<Vec<Selecting>> {
    let names = site.each(selector.places(), |site, place| names(site, place, maze))?;
    let span = selector.span;
    let Some((arrow, _)) = selector.second else {
        return Ok(names.concat().into_iter().map(|first| Selecting { first, second: None, span }).collect());
    };
    let pairs = pairs(&names[0], &names[1]).at(span)?;
    Ok(pairs
        .map(|(first, second)| Selecting { first: first.clone(), second: Some((arrow, second.clone())), span })
        .collect())
}

/// What stands on the two sides of an arrow, one of which may be a list.
pub(super) fn pairs<'a, T>(left: &'a [T], right: &'a [T]) -> Result<impl Iterator<Item = (&'a T, &'a T)>, Diagnostic> {
    pairs_of(left, right, "of this arrow")
}

pub(super) fn pairs_of<'a, A, B>(
    left: &'a [A],
    right: &'a [B],
    whereabouts: &str,
) -> Result<impl Iterator<Item = (&'a A, &'a B)> + use<'a, A, B>, Diagnostic> {
    if left.len() > 1 && right.len() > 1 {
        return Err(Diagnostic::new(Code::Ambiguous, format!("there is a list on both sides {whereabouts}"))
            .with_help("go through one of them with `for`"));
    }
    Ok(left.iter().flat_map(move |left| right.iter().map(move |right| (left, right))))
}

impl Named {
    pub fn place_in(&self, maze: &impl Directory) -> Outcome<u32> {
        maze.place_called(&self.name).at(self.span)
    }

    pub fn places_in(&self, maze: &impl Directory) -> Outcome<Vec<u32>> {
        maze.places_called(&self.name).at(self.span)
    }
}

impl Selecting {
    pub fn within(&self, maze: &impl Directory) -> Outcome<Selection> {
        let Some((arrow, second)) = &self.second else { return maze.called(&self.first.name).at(self.span) };
        let (from, to) = if *arrow == Arrow::Backward { (second, &self.first) } else { (&self.first, second) };
        let ends = (from.place_in(maze)?, to.place_in(maze)?);
        let passages = maze.between(ends.0, ends.1, *arrow != Arrow::Both);
        if !passages.is_empty() {
            return Ok(Selection::Passages(passages));
        }
        let from = &from.name;
        let to = &to.name;
        let error = match maze.between(ends.0, ends.1, false).is_empty() {
            true => Diagnostic::new(Code::UnknownPassage, format!("there is no passage between `{from}` and `{to}`"))
                .with_help(
                    "`A -- B` is the passages that join the two directly; for the places themselves, write `A, B`",
                ),
            false => {
                Diagnostic::new(Code::UnknownPassage, format!("there is no one-way passage from `{from}` to `{to}`"))
                    .with_help("`--` selects every passage between two places")
            }
        };
        Err(error).at(self.span)
    }
}
