//! When the lints are run, and where their warnings point.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::doubts::Doubt;
use super::site::Site;
use super::{Outcome, World};
use crate::base::budget::Halt;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::help::{Help, option};
use crate::base::source::{Source, Span};
use crate::base::wording::as_place;
use crate::model::maze::{Maze, PlaceId};
use crate::runtime::lint::writing::Writing;
use crate::runtime::lint::{self, Finding, allow, locate};
use crate::syntax::ast::{Declaration, ExprKind, Place, PlaceKind, Statement};

/// Which likely mistakes to warn of.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Lints {
    None,
    /// Those that give a wrong answer in silence: a slip in a name or a label, and a passage written twice.
    #[default]
    OfAnswers,
    All,
}

impl Lints {
    fn include(self, code: Code) -> bool {
        match self {
            Lints::None => false,
            Lints::OfAnswers => {
                matches!(code, Code::SimilarName | Code::DiffersInCase | Code::RepeatedPassage | Code::UnpairedLabel)
            }
            Lints::All => true,
        }
    }
}

/// The name of a file, and some of its bytes.
type FilePart = (String, Range<usize>);

#[derive(Default)]
pub(crate) struct Warnings {
    pub lints: Lints,
    pub(super) doubts: Vec<Doubt>,
    /// The names of the declarations that have been searched for slips, where each is searched only once.
    examined: FxHashSet<Span>,
    /// Each warning that has been given, by its place and its message.
    warned: FxHashSet<(Option<FilePart>, String)>,
    /// What the lints have warned of: where, the code, and what tells two at one place apart.
    linted: FxHashSet<(Span, Code, Option<PlaceId>)>,
    /// What the comments of each source allow, by the source's first span.
    allowed: FxHashMap<Span, allow::Allowed>,
}

/// A run looks for slips only in what a person could have typed, since in a larger maze that would slow it.
const MOST_TYPED_NAMES: usize = 20_000;
/// In a longer file, names that are a slip apart are more often two real names.
const MOST_PLACES_OF_A_TYPED_FILE: usize = 100;

/// Whether a place's name stands in the script as it is.
pub(super) fn is_typed(place: &Place) -> bool {
    match &place.kind {
        PlaceKind::Bare(_) => true,
        PlaceKind::Quoted(text) => text.as_plain_text().is_some(),
        PlaceKind::Computed(_) => false,
    }
}

/// Gives a warning, unless a comment allows it at its place, or at one of the statements that it is `within`.
pub(super) fn warn(world: &mut World, warning: Diagnostic, within: &[Span]) {
    let allows = |&span: &Span| {
        let source = world.sources.holding(span);
        let allowed =
            world.warnings.allowed.entry(source.span(0..0)).or_insert_with(|| allow::Allowed::in_source(source));
        allowed.covers(source, span, warning.0.code)
    };
    if warning.0.span.iter().chain(within).any(allows) {
        return;
    }
    // A file that is loaded in a loop has new spans each time.
    let place = warning.0.span.map(|span| {
        let source = world.sources.holding(span);
        (source.name.clone(), source.range(span))
    });
    if world.warnings.warned.insert((place, warning.message().to_owned())) {
        world.surroundings.warn(warning.with_source_from(world.sources));
    }
}

/// `takes_option` if whatever read the file has `encoding:`.
pub(crate) fn warn_of_guess(world: &mut World, source: &Source, takes_option: bool, within: &[Span]) {
    if let Some(warning) = source.guess(takes_option) {
        warn(world, warning, within);
    }
}

/// What keeps track of a body for the lints, if they are to look at it.
pub(super) fn writing_for(world: &World, declaration: &Declaration) -> Option<Writing> {
    match world.warnings.lints {
        Lints::All => Some(Writing::with_room(usize::MAX)),
        Lints::OfAnswers if !world.warnings.examined.contains(&declaration.name.span) => {
            Some(Writing::with_room(MOST_TYPED_NAMES))
        }
        _ => None,
    }
}

/// Warns of a likely mistake, once for each place. A comment at the name of what it is `declaring` can allow it.
pub(super) fn lint(world: &mut World, warning: Diagnostic, span: Span, declaring: Option<Span>) {
    if world.warnings.lints.include(warning.0.code) && world.warnings.linted.insert((span, warning.0.code, None)) {
        warn(world, warning.at(span), &Vec::from_iter(declaring));
    }
}

/// What shows in the text alone. A script with errors may use a variable on a line that did not parse.
pub(crate) fn lint_script(world: &mut World, source: &Source, script: &[Statement], has_errors: bool) {
    let unused = if has_errors { Vec::new() } else { lint::variables::unused(script) };
    allow::unknown_codes(source).into_iter().chain(unused).for_each(|warning| warn(world, warning, &[]));
}

pub(super) fn lint_repeat(site: &mut Site, first: Span, span: Span) {
    let (message, help) = match first == span {
        true => (
            "this line makes the same passage twice",
            "if two are meant, write `times 2`; if not, make the loop skip one",
        ),
        false => (
            "this passage is written twice, so there are two",
            "remove one; if two are meant, write `times 2`, or name them",
        ),
    };
    let warning = Diagnostic::new(Code::RepeatedPassage, message).with_help(help);
    site.lint(if first == span { warning } else { warning.with_label(first, "first written here") }, span);
}

/// `base` is what the declaration is a copy of, if that has been declared and so warned of.
pub(super) fn lint_declared(
    world: &mut World,
    declaration: &Declaration,
    maze: &Maze,
    base: Option<&Maze>,
    writing: &Writing,
    is_outermost: bool,
) -> Outcome<()> {
    let mention = |place: PlaceId| writing.mention(&maze.place_name(place));
    world.warnings.examined.insert(declaration.name.span);
    if writing.is_full() {
        return Ok(());
    }
    let is_loaded = maze.origin.is_some() && base.is_none() && world.warnings.lints == Lints::All;
    let times_typed = |place, name: &str| match writing.mention(name) {
        Some(mention) => mention
            .is_typed
            .then_some(mention.times + u32::from(base.is_some_and(|base| base.places.written.contains(name)))),
        None if is_loaded => Some(maze.graph.degree(place) as u32),
        None if maze.origin.is_some() => Some(2),
        None => base.map(|_| 2),
    };
    let has_names = is_loaded || writing.has_typed_name();
    let mut found = if has_names { lint::names::findings(maze, times_typed) } else { Vec::new() };
    found.retain(|finding| is_loaded || finding.place.and_then(mention).is_some());
    // A family, or a maze in a loop, is often tried at sizes that cannot be solved.
    if is_outermost && world.warnings.lints == Lints::All {
        let shape =
            |maze: &Maze, is_named: &dyn Fn(PlaceId) -> bool| lint::shape::findings(maze, is_named, world.budget);
        let own = shape(maze, &|place| is_loaded || mention(place).is_some_and(|mention| mention.is_typed))?;
        let inherited = base.filter(|_| !own.is_empty()).map_or(Ok(Vec::new()), |base| shape(base, &|_| true))?;
        found.extend(
            own.into_iter().filter(|own| inherited.iter().all(|old| old.warning.message() != own.warning.message())),
        );
    }
    let picture = declaration
        .base
        .as_ref()
        .and_then(|base| if let ExprKind::Picture(content) = base.kind { Some(content) } else { None });
    for Finding { mut warning, place, other } in found {
        let as_goal = place
            .filter(|_| warning.0.code == Code::UnreachableGoal)
            .and_then(|goal| writing.goal(&maze.place_name(goal)));
        let in_picture = || {
            let source = world.sources.holding(picture?);
            locate::in_text(source, source.range(picture?), maze, place?)
        };
        let span = as_goal.or_else(|| Some(mention(place?)?.first)).or_else(in_picture);
        warning.0.labels.extend(other.and_then(|(other, label)| Some((mention(other)?.first, label.into()))));
        if let Some((meant, _)) = other.filter(|_| warning.0.code == Code::SimilarName)
            && let Some(slip) = place.and_then(mention).filter(|slip| slip.is_typed)
        {
            warning = warning.with_fix(slip.first, as_place(&maze.place_name(meant)));
        }
        match span {
            Some(span) => lint(world, warning, span, Some(declaration.name.span)),
            // Several findings may have no better place than the name, so they are told apart by their places.
            None if world.warnings.linted.insert((declaration.name.span, warning.0.code, place)) => {
                warn(world, warning.at(declaration.name.span), &[]);
            }
            None => {}
        }
    }
    Ok(())
}

/// Warns of what is doubtful in the maze of a file that is no script.
pub(crate) fn lint_file(world: &mut World, source: &Source, maze: &Maze) -> Result<(), Halt> {
    let mut found = slips_in_file(maze);
    found.extend(lint::shape::findings(maze, |_| true, world.budget)?);
    warn_in_file(world, source, maze, found, &[source.span(0..0)]);
    if could_be_clues(maze) && source.text.contains('.') {
        let doubt = Diagnostic::new(Code::DoubtfulReading, "this was checked only as a picture, with no start or goal");
        warn(world, doubt.with_help(for_clues()).at(source.span(0..0)), &[source.span(0..0)]);
    }
    Ok(())
}

/// Whether a file's maze is a grid with no ends, no pairs to join and hardly a wall.
pub(super) fn could_be_clues(maze: &Maze) -> bool {
    let is_open = maze.cells().is_some_and(|cells| cells.missing() < cells.len() / 2) && maze.geometry.is_blocks();
    is_open && maze.starts.is_empty() && maze.goals.is_empty() && !maze.is_numberlink()
}

pub(super) fn for_clues() -> Help {
    Help::from("if these are the clues of a puzzle, name its kind, as with ") + option("format", "masyu")
}

/// On a run, where nothing else looks at the names in a file.
pub(super) fn lint_typed_file(world: &mut World, source: &Source, maze: &Maze, within: &[Span]) {
    let is_typed = maze
        .origin
        .as_ref()
        .is_some_and(|origin| ["csv", "edges", "arrows", "dot", "mermaid"].contains(&origin.format));
    if world.warnings.lints == Lints::OfAnswers && is_typed && maze.graph.place_count() <= MOST_PLACES_OF_A_TYPED_FILE {
        warn_in_file(world, source, maze, slips_in_file(maze), &[within, &[source.span(0..0)]].concat());
    }
}

fn warn_in_file(world: &mut World, source: &Source, maze: &Maze, found: Vec<Finding>, within: &[Span]) {
    let whole: Range<usize> = 0..source.text.len();
    // Finding a name reads the whole file.
    for (Finding { mut warning, place, other }, count) in found.into_iter().zip(0..) {
        let find = |place| {
            locate::in_text(source, whole.clone(), maze, place)
                .filter(|_| count < crate::base::limits::DIAGNOSTICS_SHOWN)
        };
        warning.0.labels.extend(other.and_then(|(other, label)| Some((find(other)?, label.into()))));
        let warning = place.into_iter().fold(warning, |warning, place| locate::on_image(warning, maze, place));
        warn(world, warning.at(place.and_then(find).unwrap_or(source.span(0..0))), within);
    }
}

fn slips_in_file(maze: &Maze) -> Vec<Finding> {
    lint::names::findings(maze, |place, _| Some(maze.graph.degree(place) as u32))
}
