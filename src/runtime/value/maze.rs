//! A maze as a value.

use std::fmt;
use std::sync::{Arc, OnceLock};

use fixedbitset::FixedBitSet;

use super::fields::{kept, names};
use super::{Object, Value};
use crate::base::budget::Budget;
use crate::base::diagnostic::Diagnostic;
use crate::base::wording::{counted, series};
use crate::model::clues::Pencil;
use crate::model::maze::style::Style;
use crate::model::maze::{Maze, PlaceId, Walk};
use crate::model::rules::{Lowering, Rule, Rules};
use crate::model::turns::Headings;

pub(crate) const MAZE_FIELDS: [&str; 4] = ["places", "passages", "starts", "goals"];
/// Those of a maze from the library.
pub(crate) const PENCIL_FIELDS: [&str; 5] = ["places", "passages", "starts", "goals", "clues"];

#[derive(Debug)]
pub(crate) struct MazeValue {
    pub maze: Maze,
    /// If `shade` made it: the whole maze, and which of its places are left.
    pub shading: Option<(Maze, FixedBitSet)>,
    /// Set once its own question is known to have just this answer, or none.
    pub only_answer: OnceLock<Option<Walk>>,
    rules: OnceLock<Arc<Rules>>,
    headings: OnceLock<Arc<Headings>>,
    places: OnceLock<Value>,
    passages: OnceLock<Value>,
}

/// The names of a maze's places or passages. Their number is known without them.
#[derive(Clone, Debug)]
pub(crate) enum Names {
    OfPlaces(Arc<MazeValue>),
    OfPassages(Arc<MazeValue>),
}

impl Names {
    pub fn count(&self) -> usize {
        match self {
            Names::OfPlaces(of) => of.maze.graph.place_count(),
            Names::OfPassages(of) => of.maze.graph.passage_count(),
        }
    }
}

impl MazeValue {
    fn new(maze: Maze, shading: Option<(Maze, FixedBitSet)>) -> MazeValue {
        MazeValue {
            maze,
            shading,
            only_answer: OnceLock::new(),
            rules: OnceLock::new(),
            headings: OnceLock::new(),
            places: OnceLock::new(),
            passages: OnceLock::new(),
        }
    }

    pub fn headings(&self, budget: &Budget) -> Result<Arc<Headings>, Diagnostic> {
        let headings =
            self.headings.get().cloned().map_or_else(|| Headings::of(&self.maze, budget).map(Arc::new), Ok)?;
        Ok(self.headings.get_or_init(|| headings).clone())
    }

    /// Its own rules, and then some more.
    pub fn rules_with(&self, more: &[Rule], budget: &Budget) -> Result<Option<Arc<Rules>>, Diagnostic> {
        let conditions = self.maze.rules.iter().chain(more).map(|rule| &rule.condition);
        let lowered = || {
            crate::engine::require_whole_build().map_err(crate::base::budget::Halt::into_diagnostic)?;
            Lowering::of(conditions, &self.maze, budget).map(Arc::new)
        };
        match more {
            [] if self.maze.rules.is_empty() => Ok(None),
            [] => {
                let rules = self.rules.get().cloned().map_or_else(lowered, Ok)?;
                Ok(Some(self.rules.get_or_init(|| rules).clone()))
            }
            _ => lowered().map(Some),
        }
    }

    pub fn pencil(&self) -> Result<&Pencil, Diagnostic> {
        self.maze.pencil.as_deref().ok_or_else(|| {
            Diagnostic::bad_value(
                "this maze is not a puzzle of the library, or has been changed since",
                "give it what `slitherlink`, `hashi`, `compose` or their like gave",
            )
        })
    }

    pub fn styled(&self, style: Style) -> Arc<MazeValue> {
        let style = Arc::new(style);
        let styled = |maze: &Maze| Maze { style: style.clone(), ..maze.clone() };
        let shading = self.shading.as_ref().map(|(whole, unshaded)| (styled(whole), unshaded.clone()));
        Arc::new(MazeValue { headings: self.headings.clone(), ..MazeValue::new(styled(&self.maze), shading) })
    }

    /// Itself, if those are its starts and goals already.
    pub fn with_ends(self: &Arc<Self>, [starts, goals]: [Vec<PlaceId>; 2]) -> Arc<MazeValue> {
        if self.maze.starts == starts && self.maze.goals == goals {
            return self.clone();
        }
        Arc::new(MazeValue::new(Maze { starts, goals, ..self.maze.clone() }, None))
    }

    fn size_in_words(&self) -> String {
        let Maze { graph, kind, .. } = &self.maze;
        format!(
            "a maze of {} and {}",
            counted(graph.place_count(), "place"),
            counted(graph.passage_count(), kind.passage())
        )
    }

    /// Its size and its ends.
    pub fn summary(&self) -> String {
        let maze = &self.maze;
        if let Some(Pencil { kind, clues, .. }) = maze.pencil.as_deref() {
            let title = crate::runtime::library::kind_named(kind).map_or("", |kind| kind.title());
            let given = counted(clues.given().count(), "clue");
            return format!("a {title} of {} by {}, with {given}", clues.rows, clues.columns);
        }
        // The other positions of such a puzzle are not made for a picture.
        if maze.positions().is_some_and(|puzzle| puzzle.pieces.is_some()) && maze.graph.passage_count() == 0 {
            return "a puzzle at its start".into();
        }
        let rules = Some(maze.rules.len()).filter(|&rules| rules > 0).map(|rules| counted(rules, "rule"));
        let rules = rules.map_or(String::new(), |rules| format!(" with {rules}"));
        let ends = [("from", &maze.starts), ("to", &maze.goals)]
            .into_iter()
            .filter(|(_, ends)| !ends.is_empty() && maze.asks_for_ends());
        let ends =
            ends.map(|(word, ends)| format!(" {word} {}", series(ends.iter().map(|&end| maze.place_name(end)), "or")));
        format!("{},{}{rules}", self.size_in_words(), ends.collect::<String>()).trim_end_matches(',').into()
    }
}

impl Object for MazeValue {
    fn type_name(&self) -> &'static str {
        "maze"
    }

    fn write(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.size_in_words())
    }

    fn weight(&self) -> usize {
        self.maze.graph.place_count() + self.maze.graph.passage_count()
    }

    fn field_names(&self) -> &'static [&'static str] {
        if self.maze.pencil.is_some() { &PENCIL_FIELDS } else { &MAZE_FIELDS }
    }

    fn field(&self, name: &str, budget: &Budget) -> Result<Value, Diagnostic> {
        let maze = &self.maze;
        let graph = &maze.graph;
        let ends = |places: &[PlaceId]| names(places.len(), places.iter().map(|&place| maze.place_name(place)), budget);
        match name {
            "places" => kept(&self.places, || {
                names(graph.place_count(), graph.places().map(|place| maze.place_name(place)), budget)
            }),
            "passages" => kept(&self.passages, || {
                names(graph.passage_count(), graph.passage_ids().map(|id| maze.passage_name(id)), budget)
            }),
            "clues" => Ok(Value::text(&self.pencil()?.clues.to_string())),
            "starts" => ends(&maze.starts),
            _ => ends(&maze.goals),
        }
    }

    fn subject(&self) -> Option<&Maze> {
        Some(&self.maze)
    }
}

impl Value {
    pub fn maze(maze: Maze) -> Value {
        Value::Maze(Arc::new(MazeValue::new(maze, None)))
    }

    pub fn shaded(maze: Maze, whole: Maze, unshaded: FixedBitSet) -> Value {
        Value::Maze(Arc::new(MazeValue::new(maze, Some((whole, unshaded)))))
    }

    /// As [`Value::field`], but a list that may be very long is put off.
    #[inline]
    pub fn field_to_be(&self, name: &str, budget: &Budget) -> Result<Value, Diagnostic> {
        match (self, name) {
            (Value::Maze(of), "places") => Ok(Value::Names(Names::OfPlaces(of.clone()))),
            (Value::Maze(of), "passages") => Ok(Value::Names(Names::OfPassages(of.clone()))),
            _ => self.field(name, budget),
        }
    }

    /// Itself, unless it is a list that was put off.
    pub fn made(self, budget: &Budget) -> Result<Value, Diagnostic> {
        match self {
            Value::Names(Names::OfPlaces(of)) => of.field("places", budget),
            Value::Names(Names::OfPassages(of)) => of.field("passages", budget),
            value => Ok(value),
        }
    }
}
