//! The places and passages that a clause lists, looked up in the maze.

use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::source::Span;
use crate::base::wording::{abridged, counted};
use crate::model::clauses::Listed;
use crate::model::maze::{Directory, Maze, PlaceId, Selection};
use crate::runtime::question::bad_question;
use crate::runtime::site::Site;
use crate::runtime::{Outcome, Placed, Stop, places};
use crate::syntax::ast::{Clause, Operand, Place, PlaceKind, Selector};

/// The keyword that a place in a clause is, if it is one.
pub(super) fn keyword(place: &Place) -> Option<&'static str> {
    let PlaceKind::Bare(word) = &place.kind else { return None };
    ["any", "all", "start", "goal"].into_iter().find(|keyword| word.eq_ignore_ascii_case(keyword))
}

/// `everything` is the keyword for every place in this clause. A label may stand for several only if `takes_sets`.
pub(super) fn listed_places(
    site: &mut Site,
    place: &Place,
    maze: Option<&Maze>,
    everything: &str,
    takes_sets: bool,
) -> Outcome<Listed> {
    match keyword(place) {
        Some(word) if word == everything => Ok(Listed::EVERYTHING),
        Some(word) => keyword_places(word, place.span, maze, &format!("did you mean `{everything}`? ")).map(Listed::of),
        None => {
            let names = places::names(site, place, maze)?;
            let maze = maze.ok_or(Stop::Unknown)?;
            let places = names
                .iter()
                .map(|named| if takes_sets { named.places_in(maze) } else { Ok(vec![named.place_in(maze)?]) });
            Ok(Listed::of(places.collect::<Outcome<Vec<_>>>()?.concat()))
        }
    }
}

pub(super) fn selections(site: &mut Site, selector: &Selector, maze: Option<&Maze>) -> Outcome<Vec<Selection>> {
    let places = selector.places();
    let all = match places.clone().find_map(|place| Some((keyword(place)?, place.span))) {
        Some((word, span)) if selector.second.is_none() => {
            return keyword_places(word, span, maze, "").map(|places| vec![Selection::Places(places)]);
        }
        _ => places::selecting(site, selector, maze)?,
    };
    let selection = |mut selecting: places::Selecting| {
        let names = std::iter::once(&mut selecting.first).chain(selecting.second.as_mut().map(|(_, second)| second));
        for (named, word) in names.zip(places.clone()).filter_map(|(named, place)| Some((named, keyword(place)?))) {
            let [place] = keyword_places(word, named.span, maze, "")?[..] else {
                return Err(bad_question(
                    format!("this maze has several {word}s, and one is needed here"),
                    "name the one that you mean",
                ))
                .at(named.span);
            };
            named.name = maze.ok_or(Stop::Unknown)?.place_name(place);
        }
        selecting.within(maze.ok_or(Stop::Unknown)?)
    };
    all.into_iter().map(selection).collect()
}

/// The ends of each route of `joining`.
pub(super) fn pairs_to_join(
    site: &mut Site,
    selectors: &[Selector],
    maze: Option<&Maze>,
) -> Outcome<Vec<[PlaceId; 2]>> {
    let mut seen = rustc_hash::FxHashSet::default();
    let pairs = site.each(selectors, |site, selector| {
        let pairs = match &selector.second {
            None if keyword(&selector.first) == Some("all") => {
                let maze = maze.ok_or(Stop::Unknown)?;
                let pairs = labelled_pairs(maze).at(selector.span)?;
                if let Some(warning) = unpaired_label(maze) {
                    site.lint(warning, selector.span);
                }
                pairs
            }
            None => {
                return Err(bad_question(
                    "`joining` needs two places for each route",
                    "write `joining A -- B, C -- D`, or `joining all`",
                ))
                .at(selector.span);
            }
            Some((arrow, second)) => {
                let ends =
                    site.each([&selector.first, second], |site, place| listed_places(site, place, maze, "", false))?;
                let ([from], [to]) = (&ends[0].named[..], &ends[1].named[..]) else {
                    return Err(bad_question("each end of a route is one place", "name the one that you mean"))
                        .at(selector.span);
                };
                vec![if *arrow == crate::syntax::ast::Arrow::Backward { [*to, *from] } else { [*from, *to] }]
            }
        };
        match pairs.iter().flatten().find(|&&end| !seen.insert(end)).zip(maze) {
            Some((&end, maze)) => Err(bad_question(
                format!("`{}` is an end twice", maze.place_name(end)),
                "the routes share no place, so their ends must all differ",
            ))
            .at(selector.span),
            None => Ok(pairs),
        }
    })?;
    Ok(pairs.concat())
}

pub(super) fn needed_passage(site: &mut Site, selector: &Selector, maze: Option<&Maze>) -> Outcome<Listed> {
    if selector.second.is_none() && keyword(&selector.first) == Some("all") {
        return Ok(Listed::EVERYTHING);
    }
    let written = site.world.quote(selector.span);
    let only = |selection| {
        Err(match selection {
            Selection::Passages(passages) if passages.len() == 1 => return Ok(passages[0]),
            Selection::Passages(passages) => {
                Diagnostic::new(Code::Ambiguous, format!("`{written}` matches {} passages", passages.len())).with_help(
                    "give the one that you mean a name in the maze, as in `honey: A -- B`, and write `over honey`",
                )
            }
            Selection::Places(_) => {
                Diagnostic::new(Code::UnknownPassage, format!("`{written}` is a place, not a passage"))
                    .with_help(format!("to visit it, write `via {written}`"))
            }
        })
    };
    selections(site, selector, maze)?.into_iter().map(only).collect::<Result<_, _>>().map(Listed::of).at(selector.span)
}

/// `from 1, 2` on a grid is one mistake, not two unknown places.
pub(super) fn no_bare_cell(clause: &Clause, maze: &Maze) -> Result<(), Diagnostic> {
    let (row, column) = match &clause.operand {
        _ if maze.cells().is_none() => return Ok(()),
        Operand::Places(places) if places.len() > 1 => (&places[0], &places[1]),
        Operand::Selectors(selectors) if clause.word == "avoiding" && selectors.len() > 1 => {
            (&selectors[0].first, &selectors[1].first)
        }
        _ => return Ok(()),
    };
    let is_stray_number = |name: &str| name.bytes().all(|byte| byte.is_ascii_digit()) && maze.called(name).is_err();
    match (&row.kind, &column.kind) {
        (PlaceKind::Bare(first), PlaceKind::Bare(second)) if is_stray_number(first) && is_stray_number(second) => {
            Err(Diagnostic::new(Code::UnknownPlace, "a cell needs parentheses")
                .at(row.span.to(column.span))
                .with_help(format!("write `({first}, {second})`; in a shell, put that in quotes")))
        }
        _ => Ok(()),
    }
}

/// The places that `start` or `goal` stands for. Any other keyword is out of place here.
fn keyword_places(word: &str, span: Span, maze: Option<&Maze>, suggestion: &str) -> Outcome<Vec<PlaceId>> {
    let is_spelt_so = |name: &&str| name.eq_ignore_ascii_case(word);
    let names = maze.into_iter().flat_map(|maze| maze.places.written.iter().chain(maze.labels.at_hand().keys()));
    let meant = || names.clone().map(|name| name.as_str()).find(is_spelt_so).unwrap_or(word);
    let quote_it = || format!("a place of that name needs quotes: `\"{}\"`", meant());
    let places = match word {
        "start" => &maze.ok_or(Stop::Unknown)?.starts,
        "goal" => &maze.ok_or(Stop::Unknown)?.goals,
        _ => {
            return Err(bad_question(
                format!("`{word}` has no meaning in this clause"),
                format!("{suggestion}{}", quote_it()),
            ))
            .at(span);
        }
    };
    // A puzzle's goals may all lie beyond the part that has been unfolded, or out of reach.
    if places.is_empty() && maze.is_none_or(|maze| maze.positions().is_none()) {
        return Err(Diagnostic::new(Code::NoEnd, format!("this maze has no {word}")).with_help(quote_it())).at(span);
    }
    Ok(places.clone())
}

/// A label that is one place short of a pair, or has one too many.
fn unpaired_label(maze: &Maze) -> Option<Diagnostic> {
    let (label, places) = maze.written_labels().find(|(_, places)| matches!(places.len(), 1 | 3))?;
    let message = format!("`{}` belongs to {}, so it is not joined", abridged(label), counted(places.len(), "place"));
    Some(Diagnostic::new(Code::UnpairedLabel, message).with_help("the ends of a route have a label of their own"))
}

/// The places of each label that has just two, in order of the earlier.
pub(super) fn labelled_pairs(maze: &Maze) -> Result<Vec<[PlaceId; 2]>, Diagnostic> {
    let mut pairs: Vec<[PlaceId; 2]> = maze
        .written_labels()
        .filter_map(|(_, places)| if let [a, b] = places[..] { Some([a.min(b), a.max(b)]) } else { None })
        .collect();
    pairs.sort_unstable();
    if pairs.is_empty() {
        return Err(bad_question(
            "no letter or label of this maze belongs to exactly two places",
            "write each letter twice in the picture, or `label \"A\": P, Q`",
        ));
    }
    Ok(pairs)
}
