//! A question that is probably not the one that was meant.

use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::wording::as_place;
use crate::model::clauses::Clauses;
use crate::model::maze::Maze;
use crate::runtime::warnings::is_typed;
use crate::syntax::ast::{ExprKind, Operand, Place, PlaceKind, Question};

/// For routes from a place to itself.
pub(super) fn empty_route(question: &Question, maze: &Maze, clauses: &Clauses) -> Option<Diagnostic> {
    let (from, to) = clauses.from.as_ref().zip(clauses.to.as_ref())?;
    let ([start], [goal]) = (&from.named[..], &to.named[..]) else { return None };
    // Ends that are worked out may well be the same now and then, as in a loop over all pairs.
    let is_plain = |place: &Place| match &place.kind {
        PlaceKind::Computed(computed) => computed.parts.iter().all(|part| matches!(part.kind, ExprKind::Number(_))),
        _ => is_typed(place),
    };
    let are_plain = question.clauses.iter().all(|clause| match (clause.word, &clause.operand) {
        ("from" | "to", Operand::Places(places)) => places.iter().all(is_plain),
        _ => true,
    });
    let has_others = from.everything || to.everything || clauses.guide.is_some();
    (start == goal && are_plain && !has_others && maze.graph.place_count() > 1).then(|| {
        let name = as_place(&maze.place_name(*start));
        let message = format!("a route visits no place twice, so the only one from {name} to {name} has no step");
        Diagnostic::new(Code::EmptyRoute, message)
            .with_help(format!("for the ways round and back, ask for `cycles from {name}`"))
    })
}

/// A DIMACS file's bound is part of its own question, which one that names its kind leaves out.
pub(super) fn bound_left_out(maze: &Maze, clauses: &Clauses) -> Option<Diagnostic> {
    let asked = maze.asked.as_ref().filter(|_| maze.origin.as_ref().is_some_and(|origin| origin.format == "dimacs"))?;
    let most = asked.clauses.steps.max;
    (clauses.steps.max == u64::MAX && most != u64::MAX).then(|| {
        Diagnostic::new(Code::NotApplied, "the file's bound on the steps is not applied")
            .with_help(format!("leave out the kind, or add `steps <= {most}`"))
    })
}
