//! A maze from a program's own data, with no script.

use super::value::Value;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::number::Length;
use crate::base::source::normalised;
use crate::base::wording::abridged;
use crate::model::maze::cells::{Cells, Extent};
use crate::model::maze::{Draft, Geometry, Maze, Passage, PlaceId};
use crate::runtime;

/// Makes a maze, with no start or goal. Places are numbered from 0 in the order in which they are added.
///
/// ```
/// use maze_lang::{MazeBuilder, Session};
///
/// let mut builder = MazeBuilder::new();
/// let (mill, inn) = (builder.place("mill")?, builder.place("inn")?);
/// builder.passage(mill, inn, &7.into())?;
/// let mut session = Session::new();
/// session.set("town", builder.finish())?;
/// assert_eq!(session.run("", "(solve town from inn to mill).length").unwrap()[0].to_string(), "7");
/// # Ok::<(), maze_lang::Diagnostic>(())
/// ```
pub struct MazeBuilder {
    draft: Draft,
    places: usize,
}

impl MazeBuilder {
    /// With no places yet.
    pub fn new() -> MazeBuilder {
        MazeBuilder { draft: Draft::new(Maze::empty()), places: 0 }
    }

    /// Adds a place, and gives its number.
    ///
    /// # Errors
    ///
    /// If the name is empty or is in use, or there are too many places.
    pub fn place(&mut self, name: &str) -> Result<usize, Diagnostic> {
        if name.is_empty() {
            return Err(Diagnostic::new(Code::BadValue, "a name cannot be empty"));
        }
        if self.draft.add_place(&normalised(name))? as usize != self.places {
            return Err(Diagnostic::new(
                Code::DuplicateName,
                format!("there are two places called `{}`", abridged(name)),
            ));
        }
        self.places += 1;
        Ok(self.places - 1)
    }

    /// Adds a passage that can be walked both ways.
    ///
    /// # Errors
    ///
    /// If a place has not been added, the length is not one that a passage can have, or there are too many passages.
    pub fn passage(&mut self, from: usize, to: usize, length: &Value) -> Result<(), Diagnostic> {
        self.add(from, to, length, false)
    }

    /// Adds a passage that can be walked only from the first place to the second.
    ///
    /// # Errors
    ///
    /// As for [`MazeBuilder::passage`].
    pub fn one_way_passage(&mut self, from: usize, to: usize, length: &Value) -> Result<(), Diagnostic> {
        self.add(from, to, length, true)
    }

    fn add(&mut self, from: usize, to: usize, length: &Value, one_way: bool) -> Result<(), Diagnostic> {
        self.draft.admit_passages(1)?;
        self.draft.add_passage(Passage {
            from: self.added(from)?,
            to: self.added(to)?,
            one_way,
            length: Length::of_passage(length.0.as_number()?)?,
        });
        Ok(())
    }

    /// Gives a place a row and a column, as `at` does.
    ///
    /// # Errors
    ///
    /// If the place has not been added, or either is no number.
    pub fn position(&mut self, place: usize, row: &Value, column: &Value) -> Result<(), Diagnostic> {
        let place = self.added(place)?;
        self.draft.maze.coordinates.insert(place, [row.0.as_number()?.clone(), column.0.as_number()?.clone()]);
        Ok(())
    }

    fn added(&self, place: usize) -> Result<PlaceId, Diagnostic> {
        if place >= self.places {
            return Err(Diagnostic::new(Code::UnknownPlace, format!("there is no place with the number {place}")));
        }
        Ok(place as PlaceId)
    }

    /// A maze of whole cells, row by row, in which each that is true is wall. It has no start or goal.
    ///
    /// # Errors
    ///
    /// If the rows are not all of one length, or there are too many cells.
    pub fn of_walls(walls: &[Vec<bool>]) -> Result<Value, Diagnostic> {
        let columns = walls.first().map_or(0, Vec::len);
        if columns == 0 || walls.iter().any(|row| row.len() != columns) {
            return Err(Diagnostic::new(Code::BadValue, "the rows must all have the same number of cells, 1 or more"));
        }
        let extent = Extent::new(walls.len(), columns)?;
        let cells = Cells::new(extent, |cell| !walls[cell.row as usize][cell.column as usize]);
        let maze = Maze::of_cells(cells, Geometry::blocks(Default::default()), |_, _| true);
        Ok(Value(runtime::value::Value::maze(maze)))
    }

    /// The maze.
    pub fn finish(self) -> Value {
        Value(runtime::value::Value::maze(self.draft.finish()))
    }
}

impl Default for MazeBuilder {
    fn default() -> MazeBuilder {
        MazeBuilder::new()
    }
}
