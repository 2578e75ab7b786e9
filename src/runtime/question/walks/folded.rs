//! A question about a puzzle that has not been unfolded: what of it a search can take.

use super::table::Reading;
use super::{Walks, bounds, defaults, lookup};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::number::Length;
use crate::base::source::Span;
use crate::engine::positions::{Aim, Metric, Store};
use crate::engine::solve;
use crate::model::query::{ANY_LENGTH, ANY_STEPS, Extreme, Query};
use crate::runtime::puzzle::search::{Extent, Request, Searched};
use crate::runtime::puzzle::{self, Puzzle};
use crate::runtime::question::read_clauses;
use crate::runtime::site::Site;
use crate::runtime::value::Value;
use crate::runtime::{Mode, Outcome, Placed};
use crate::syntax::ast::{Operand, Place, PlaceKind, Question, Verb};

/// A maze in which the question has the same answers as in the whole puzzle.
pub(super) fn enough_of(site: &mut Site, puzzle: &Puzzle, question: &Question, span: Span) -> Outcome<Searched> {
    if site.world.mode == Mode::Load {
        site.world.only_in_a_run()?;
    }
    let whole = |site: &mut Site| Ok(Searched { maze: puzzle.unfolded(site.world)?, caveats: None });
    if site.world.mode != Mode::Run || puzzle.is_unfolded() {
        return whole(site);
    }
    let request = request(site, puzzle, question);
    // Only the whole maze can say that a position is none of its own, and why there is no way.
    if !question.clauses.is_empty() && puzzle.unfold_if_small(site.world)? {
        request.ok().flatten().map_or(Ok(()), |request| puzzle.try_promises_for(site.world, &request))?;
        return whole(site);
    }
    match request? {
        None => whole(site),
        Some(request) if question.explain => puzzle.unsearched(site.world, &request),
        Some(request @ Request { extent: Extent::Nearest(aim), .. }) => puzzle.nearest(site.world, &request, aim),
        Some(request) => {
            puzzle.widened(site, &request, |site, part, most| has_answer(site, question, span, part, most))
        }
    }
}

/// `None` if the question needs the whole puzzle.
fn request(site: &mut Site, puzzle: &Puzzle, question: &Question) -> Outcome<Option<Request>> {
    let (mut steps, mut length) = (ANY_STEPS, ANY_LENGTH);
    let [mut from, mut to, mut avoided, mut via] = [(); 4].map(|()| None::<Store>);
    let mut has_any_end = false;
    for clause in &question.clauses {
        let (places, store): (Vec<&Place>, _) = match (clause.word, &clause.operand) {
            ("steps", Operand::Bound { comparison, bound }) => {
                steps = steps.and(bounds::on_steps(*comparison, &site.number(bound)?, question.kind).at(clause.span)?);
                continue;
            }
            ("length", Operand::Bound { comparison, bound }) => {
                let own = bounds::on_length(*comparison, &site.number(bound)?, question.kind);
                length = length.and(own.at(clause.span)?);
                continue;
            }
            ("modulo" | "seed", _) | (_, Operand::By(_)) => continue,
            ("to", Operand::Places(places))
                if let [only] = &places[..]
                    && let Some(word @ ("goal" | "any")) = lookup::keyword(only) =>
            {
                has_any_end = word == "any";
                continue;
            }
            ("from", Operand::Places(places)) => (places.iter().collect(), &mut from),
            ("to", Operand::Places(places)) => (places.iter().collect(), &mut to),
            ("via", Operand::Places(places)) => (places.iter().collect(), &mut via),
            ("avoiding", Operand::Selectors(all)) if all.iter().all(|selector| selector.second.is_none()) => {
                (all.iter().map(|selector| &selector.first).collect(), &mut avoided)
            }
            _ => return Ok(None),
        };
        let store = store.get_or_insert_default();
        for place in places {
            if !add_positions(site, puzzle, place, store).at(place.span)? {
                return Ok(None);
            }
        }
    }
    let (avoided, via) = (avoided.unwrap_or_default(), via.unwrap_or_default());
    let has_lengths = puzzle.rules.outline.has_lengths;
    let most_steps = if steps.max == ANY_STEPS.max { Length::ENDLESS } else { Length::ONE.times(steps.max) };
    let (metric, most) = match has_lengths {
        false => (Metric::Steps, most_steps.min(length.max)),
        true if most_steps == Length::ENDLESS => (Metric::Lengths, length.max),
        true => (Metric::Steps, most_steps),
    };
    let is_solved = matches!(question.verb, Verb::Solve);
    let wants_shortest = question.extreme.map_or(is_solved, |extreme| extreme == Extreme::Shortest)
        && (metric == Metric::Lengths || !has_lengths);
    let is_any_way_an_answer = via.is_empty() && !has_any_end && (steps.min, length.min) == (0, Length::ZERO);
    let extent = match wants_shortest {
        _ if question.kind.is_some_and(|kind| !kind.has_ends()) => return Ok(None),
        false if most == Length::ENDLESS => return Ok(None),
        false => Extent::All,
        true if !is_any_way_an_answer => Extent::Enough,
        true if question.is_any => Extent::Nearest(Aim::AnyWay),
        true => Extent::Nearest(if is_solved { Aim::OneBestWay } else { Aim::BestWays }),
    };
    Ok(Some(Request { from, to, has_any_end, avoided, via, metric, most, extent }))
}

/// False unless the place is `start`, a record, or a list of records.
fn add_positions(site: &mut Site, puzzle: &Puzzle, place: &Place, store: &mut Store) -> Outcome<bool> {
    let budget = site.world.budget;
    let not_one = || {
        let fields = Vec::from_iter(puzzle.variables().iter().map(|name| format!("{name}: …")));
        Diagnostic::new(Code::UnknownPlace, "this is no position of the puzzle")
            .with_help(format!("a position names each variable: `({})`", fields.join(", ")))
    };
    let value = match &place.kind {
        _ if lookup::keyword(place) == Some("start") => {
            return Ok(store.copy_all(&puzzle.starts, budget).map(|()| true)?);
        }
        PlaceKind::Computed(computed) => match (&computed.stem, &computed.parts[..]) {
            (None, [only]) => site.value(only)?,
            _ => return Err(not_one().into()),
        },
        PlaceKind::Bare(word) if word.bytes().all(|byte| byte.is_ascii_digit()) => return Err(not_one().into()),
        _ => return Ok(false),
    };
    let records = match value.plain() {
        Value::Record(record) => Some(vec![&**record]),
        Value::List(list) => list.records(),
        // A position's name is a text.
        Value::Text(_) => None,
        _ => return Err(not_one().into()),
    };
    let Some((records, start)) = records.zip(puzzle.starts.positions().next()) else { return Ok(false) };
    for record in records {
        let position = puzzle::packed(puzzle.variables(), record)?;
        puzzle::check_types(puzzle.variables(), &position, &start)?;
        store.insert(&position, budget)?;
    }
    Ok(true)
}

/// Whether a part has an answer that is no longer than `most`. If that is hard to tell, a larger part may be easier.
fn has_answer(site: &mut Site, question: &Question, span: Span, part: &Value, most: Length) -> Outcome<bool> {
    let (subject, budget) = (part.as_maze()?, site.world.budget);
    let mut reading = Reading::new(question, Some(subject.clone()), span);
    read_clauses::<Walks>(site, question, &mut reading)?;
    let mut asked = reading.into_asked();
    defaults::fill_in_defaults(&mut asked, &subject.maze)?;
    let mut query = Query { extreme: None, ..Walks::new(question, subject.clone(), asked, budget)?.query };
    query.length.max = query.length.max.min(most);
    let ration = 1_000_000 + 2000 * query.graph.passage_count() as u64;
    Ok(budget.within_steps(ration, || solve::solve(&query, budget))?.flatten().is_some())
}
