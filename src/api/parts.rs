//! The parts of a maze, a walk or a table, as numbers and not as the names that a script sees.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::value::Value;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::source::normalised;
use crate::model::maze::cells::Cell;
use crate::model::maze::{Directory, MazeKind, PlaceId, Walk};
use crate::model::query::Kind;
use crate::output::save::picture;
use crate::runtime;
use crate::runtime::value::report::{Chart, Over};
use crate::runtime::value::{MazeValue, Report};

/// A maze. Its places are numbered from 0 in the order of `.places`, and its passages in that of `.passages`.
///
/// ```
/// let answers = maze_lang::Session::new().run("", "maze m { a -- b; b -> c length 2 }; solve from a to c").unwrap();
/// let walk = answers[0].value();
/// let passages = walk.maze().unwrap().passages();
/// assert_eq!(walk.course().unwrap().passages, [0, 1]);
/// assert_eq!((passages[1].from, passages[1].to, passages[1].is_one_way), (1, 2, true));
/// ```
#[derive(Clone, Debug)]
pub struct MazeView(Arc<MazeValue>);

/// One passage of a [`MazeView`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Passage {
    /// The number of its first place.
    pub from: usize,
    /// The number of its second.
    pub to: usize,
    /// Whether it can be walked only from the first to the second.
    pub is_one_way: bool,
    /// A number.
    pub length: Value,
    /// The one that it was given.
    pub name: Option<String>,
}

/// Where a walk goes, in the numbers of its [`MazeView`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Course {
    /// The place where it begins.
    pub first: usize,
    /// In the order in which it takes them.
    pub passages: Vec<usize>,
    /// `route`, `trail`, `walk` or `cycle`; or `network`, `tree` or `set`, which have no first place and no order.
    pub kind: String,
}

fn no_such(what: &str, number: usize) -> Diagnostic {
    Diagnostic::new(Code::BadValue, format!("there is no {what} with the number {number} there"))
}

impl Value {
    /// The maze that this is, or that this answer is in.
    pub fn maze(&self) -> Option<MazeView> {
        match &self.0 {
            runtime::value::Value::Maze(maze) => Some(MazeView(maze.clone())),
            runtime::value::Value::Walk(walk) => Some(MazeView(walk.of.clone())),
            runtime::value::Value::Routes(routes) => Some(MazeView(routes.of.clone())),
            runtime::value::Value::Network(network) => Some(MazeView(network.of.clone())),
            _ => None,
        }
    }

    /// That of a walk or a network, if one was found.
    pub fn course(&self) -> Option<Course> {
        if let runtime::value::Value::Network(network) = &self.0 {
            let passages = network.of.maze.graph.passage_numbers(network.outcome.as_ref().ok()?);
            return Some(Course { first: 0, passages, kind: network.kind.noun().into() });
        }
        let runtime::value::Value::Walk(value) = &self.0 else { return None };
        let walk = value.outcome.as_ref().ok()?;
        let passages = value.maze().graph.passage_numbers(&walk.passages);
        Some(Course { first: walk.first as usize, passages, kind: value.kind.noun().into() })
    }

    /// For what `count … by passage` gave, the number of the passage in each row.
    pub fn passages_counted(&self) -> Option<Vec<usize>> {
        let runtime::value::Value::Report(report) = &self.0 else { return None };
        let Report::Chart(Chart { over: Over::Passages(of, ids), .. }) = &**report else { return None };
        Some(of.maze.graph.passage_numbers(ids))
    }

    /// The lines of a dinner table: `couple`, `apart` or `beside`, each with its two people.
    pub fn table_rules(&self) -> Option<Vec<(&'static str, [String; 2])>> {
        let runtime::value::Value::Table(table) = &self.0 else { return None };
        let couples = table.partners().map(|pair| ("couple", pair));
        let apart = table.apart.iter().map(|&pair| ("apart", pair));
        let beside = table.beside.iter().map(|&pair| ("beside", pair));
        let rules = couples.chain(apart).chain(beside);
        Some(rules.map(|(word, pair)| (word, pair.map(|person| table.name(person).into()))).collect())
    }
}

impl MazeView {
    /// The maze as a value.
    pub fn value(&self) -> Value {
        Value(runtime::value::Value::Maze(self.0.clone()))
    }

    /// Whether it was declared with `bridges`.
    pub fn is_bridges(&self) -> bool {
        self.0.maze.kind == MazeKind::Bridges
    }

    /// Whether its places are cells, with names such as `(1, 1)`.
    pub fn has_cells(&self) -> bool {
        self.0.maze.cells().is_some()
    }

    /// Whether its places have positions or its passages lines, which turns go by.
    pub fn has_positions(&self) -> bool {
        self.0.maze.place_without_position().is_none() || !self.0.maze.lines.is_empty()
    }

    /// The number of the place with this name or label.
    pub fn place(&self, name: &str) -> Option<usize> {
        self.0.maze.place_called(&normalised(name)).ok().map(|place| place as usize)
    }

    /// In order.
    pub fn passages(&self) -> Vec<Passage> {
        let maze = &self.0.maze;
        let passages = maze.graph.passages().map(|(id, passage)| Passage {
            from: passage.from as usize,
            to: passage.to as usize,
            is_one_way: passage.one_way,
            length: Value(runtime::value::Value::Number(passage.length.into())),
            name: maze.given_name(id).map(|name| name.to_string()),
        });
        passages.collect()
    }

    /// For a maze of squares, whether each tile is wall, row by row. Where walls stand between cells, they have rows
    /// and columns of their own.
    ///
    /// # Errors
    ///
    /// If walls do not say all about its passages.
    pub fn walls(&self) -> Result<Vec<Vec<bool>>, Diagnostic> {
        let walls = picture::walls(&self.0.maze)
            .map_err(|why| Diagnostic::new(Code::BadValue, format!("this maze is no table of walls: {why}")))?;
        let row = |row| (0..walls.extent.columns).map(|column| walls.is_wall(Cell { row, column })).collect();
        Ok((0..walls.extent.rows).map(row).collect())
    }

    /// A copy that starts and ends at these places.
    ///
    /// # Errors
    ///
    /// If there is no place with one of the numbers.
    pub fn with_ends(&self, starts: &[usize], goals: &[usize]) -> Result<MazeView, Diagnostic> {
        let ends = |places: &[usize]| places.iter().map(|&place| self.place_id(place)).collect::<Result<Vec<_>, _>>();
        Ok(MazeView(self.0.with_ends([ends(starts)?, ends(goals)?])))
    }

    /// A copy in which some passages have these names, so that a question can tell each from those beside it.
    ///
    /// # Errors
    ///
    /// If there is no such passage, or a name is in use.
    pub fn with_passages_named(&self, names: &[(usize, String)]) -> Result<MazeView, Diagnostic> {
        let mut maze = self.0.maze.clone();
        let ids = Vec::from_iter(maze.graph.passage_ids());
        let mut by_id = BTreeMap::from_iter(maze.passage_names.iter().map(|(name, &id)| (id, name.clone())));
        for (passage, name) in names {
            by_id.insert(*ids.get(*passage).ok_or_else(|| no_such("passage", *passage))?, normalised(name));
        }
        let named = by_id.len();
        maze.passage_names = Arc::new(by_id.into_iter().map(|(id, name)| (name, id)).collect());
        if maze.passage_names.len() < named || maze.passage_names.keys().any(|name| maze.find_place(name).is_some()) {
            return Err(Diagnostic::new(Code::DuplicateName, "one of the names is in use"));
        }
        Ok(MazeView(runtime::value::Value::maze(maze).as_maze()?.clone()))
    }

    /// The walk or the network with a course; with none, the answer that there is no such route.
    ///
    /// # Errors
    ///
    /// If a passage does not lead on from where the walk has come to.
    pub fn walk(&self, course: Option<&Course>) -> Result<Value, Diagnostic> {
        let is_its = |kind: &Kind| course.is_some_and(|course| course.kind == kind.noun());
        if let Some((kind, course)) = [Kind::Networks, Kind::Trees, Kind::Sets].into_iter().find(is_its).zip(course) {
            let ids = Vec::from_iter(self.0.maze.graph.passage_ids());
            let id = |&number: &usize| ids.get(number).copied().ok_or_else(|| no_such("passage", number));
            let passages = course.passages.iter().map(id).collect::<Result<BTreeSet<_>, _>>()?;
            return Ok(Value(runtime::value::Value::network(self.0.clone(), kind, Ok(Vec::from_iter(passages)))));
        }
        let kind = [Kind::Trails, Kind::Walks, Kind::Cycles].into_iter().find(is_its).unwrap_or(Kind::Routes);
        let walk = course.map(|course| self.followed(course)).transpose()?;
        Ok(Value(runtime::value::Value::walk(self.0.clone(), kind, walk.ok_or(None))))
    }

    /// An answer to `joining`, with a route for each course.
    ///
    /// # Errors
    ///
    /// As for [`MazeView::walk`].
    pub fn routes(&self, courses: &[Course]) -> Result<Value, Diagnostic> {
        let walks = courses.iter().map(|course| self.followed(course)).collect::<Result<_, _>>()?;
        Ok(Value(runtime::value::Value::routes(self.0.clone(), Some(walks))))
    }

    fn place_id(&self, place: usize) -> Result<PlaceId, Diagnostic> {
        (place < self.0.maze.graph.place_count()).then_some(place as PlaceId).ok_or_else(|| no_such("place", place))
    }

    fn followed(&self, course: &Course) -> Result<Walk, Diagnostic> {
        let graph = &self.0.maze.graph;
        let ids = Vec::from_iter(graph.passage_ids());
        let mut walk = Walk { first: self.place_id(course.first)?, passages: Vec::new() };
        let mut here = walk.first;
        for &number in &course.passages {
            let link = graph.exits(here).find(|link| ids.get(number) == Some(&link.passage));
            let link = link.ok_or_else(|| no_such("passage", number))?;
            walk.passages.push(link.passage);
            here = link.other;
        }
        Ok(walk)
    }
}
