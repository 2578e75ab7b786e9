//! The beginning and the end of a maze's declaration.

use super::body::{self, Body};
use super::site::{Site, Unfinished};
use super::value::Value;
use super::{Outcome, Placed, Stop, question, verdict, warnings};
use crate::model::maze::{Maze, MazeKind};
use crate::syntax::ast::{Declaration, Expr, ExprKind};

pub(super) fn begin(site: &mut Site, declaration: &Declaration, unfinished: &mut Unfinished) -> Outcome<()> {
    let base = match &declaration.base {
        Some(base)
            if is_only_a_name(declaration)
                && let Ok(puzzle @ Value::Puzzle(_)) = site.value_or_puzzle(base) =>
        {
            *unfinished = Unfinished::Alias(puzzle);
            return Ok(());
        }
        Some(base) => base_maze(site, declaration, base).at(base.span),
        None => Ok(Maze::empty()),
    };
    let base = site.attempt(base)?;
    let is_copy = declaration.base.as_ref().is_some_and(|base| matches!(base.kind, ExprKind::Name(_)));
    let writing = warnings::writing_for(site.world, declaration);
    let original = base.as_ref().filter(|_| is_copy && writing.is_some()).cloned();
    let mut body = Body::new(declaration.name.span, base);
    body.original = original;
    body.writing = writing;
    body.allows_repeats = declaration.kind == MazeKind::Bridges;
    *unfinished = Unfinished::Maze(body.into());
    Ok(())
}

fn base_maze(site: &mut Site, declaration: &Declaration, base: &Expr) -> Outcome<Maze> {
    let value = site.value(base)?;
    let subject = value.as_maze()?;
    if !matches!(base.kind, ExprKind::Name(_)) {
        verdict::withdraw(site.world, subject);
    }
    let mut maze = subject.maze.clone();
    if !is_only_a_name(declaration) {
        maze.pencil = None;
    }
    if declaration.kind == MazeKind::Bridges && maze.kind != MazeKind::Bridges {
        maze.asked = None;
    }
    Ok(maze)
}

/// Whether it changes nothing in its base, so that a puzzle can stay folded.
fn is_only_a_name(declaration: &Declaration) -> bool {
    declaration.body.is_empty() && declaration.kind == MazeKind::Maze
}

pub(super) fn finish(
    site: &mut Site,
    declaration: &Declaration,
    unfinished: Unfinished,
    is_outermost: bool,
) -> Outcome<Value> {
    let mut body = match unfinished {
        Unfinished::Maze(body) => *body,
        Unfinished::Alias(puzzle) => return Ok(puzzle),
        _ => return Err(Stop::Unknown),
    };
    let writing = body.writing.take();
    let original = body.original.take();
    let ask = body.take_ask();
    let mut maze = Maze { kind: declaration.kind, ..body::finish(site, body)? };
    if let Some((ask, kept)) = ask {
        let unasked = Value::maze(maze.clone());
        maze.asked = Some(site.revisit(&kept, |site| question::read_own(site, &ask, unasked.as_maze()?))?.into());
    }
    if let Some(writing) = writing {
        warnings::lint_declared(site.world, declaration, &maze, original.as_ref(), &writing, is_outermost)?;
    }
    let value = Value::maze(maze);
    let span = declaration
        .base
        .as_ref()
        .filter(|_| is_only_a_name(declaration))
        .map_or(declaration.name.span, |base| base.span);
    verdict::note(site.world, &value, span);
    Ok(value)
}
