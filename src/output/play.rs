//! What there is to show of a walk in a puzzle: where its piece goes, or each position in turn.

use std::sync::Arc;

use crate::base::wording::abridged;
use crate::model::maze::cells::Cell;
use crate::model::maze::positions::{Ground, Pieces, Positions};
use crate::model::maze::shape::Tiling;
use crate::model::maze::walls::Walls;
use crate::model::maze::{Directory, Draft, Maze, Passage, PlaceId, Walk};
use crate::model::query::Kind;
use crate::runtime::name_in;
use crate::runtime::puzzle::values_at;
use crate::runtime::value::{Board, Value, WalkValue};

pub(crate) struct Play<'a> {
    pub puzzle: &'a Positions,
    pub maze: &'a Maze,
    pub walk: &'a Walk,
}

/// One position of a strip.
#[derive(Clone)]
pub(crate) struct Frame {
    pub caption: String,
    /// The name of the move that led to it.
    pub name: String,
    pub look: Option<Pieces>,
    pub board: Option<Arc<Board>>,
    /// The squares on which pieces stand, and those that the move has changed.
    pub pieces: Vec<usize>,
    pub changed: Vec<usize>,
    /// The other variables.
    pub notes: Vec<String>,
}

/// The way of one piece.
pub(crate) enum Track {
    /// The square after each move.
    OnBoard(Arc<Board>, Vec<usize>),
    /// A walk in a maze, which has a passage more for each jump.
    InMaze(Value),
}

impl<'a> Play<'a> {
    pub fn of(value: &'a Value) -> Option<Play<'a>> {
        match value {
            Value::Walk(walk) => Play::of_walk(walk),
            Value::List(list) if list.items.len() == 1 => Play::of(&list.items[0]),
            _ => None,
        }
    }

    pub fn of_walk(value: &'a WalkValue) -> Option<Play<'a>> {
        Some(Play { puzzle: value.maze().positions()?, maze: value.maze(), walk: value.outcome.as_ref().ok()? })
    }

    /// Each position, with the name of the move that led to it.
    pub fn positions(&self) -> impl Iterator<Item = (&'a str, Vec<Value>)> {
        let names =
            std::iter::once("").chain(self.walk.passages.iter().map(|&id| self.maze.caption(id).unwrap_or_default()));
        names.zip(self.walk.places(&self.maze.graph).map(|place| values_at(self.puzzle, place).collect()))
    }

    /// The headings, and a row for each position.
    pub fn table(&self) -> (Vec<&'a str>, Vec<Vec<Value>>) {
        let has_names = self.walk.passages.iter().any(|&id| self.maze.caption(id).is_some());
        let headings = ["step"]
            .into_iter()
            .chain(has_names.then_some("move"))
            .chain(self.puzzle.variables.iter().map(|name| name.as_str()));
        let row = |(step, (name, values)): (usize, (&str, Vec<Value>))| {
            [Value::integer(step)].into_iter().chain(has_names.then(|| Value::text(name))).chain(values).collect()
        };
        (headings.collect(), self.positions().enumerate().map(row).collect())
    }

    pub fn track(&self) -> Option<Track> {
        let pieces = self.positions().map(|(_, values)| values.into_iter().next());
        match self.puzzle.on.as_ref()? {
            Ground::Board(board) => Some(Track::OnBoard(
                board.clone(),
                pieces.map(|piece| piece?.as_square_of(board).ok()).collect::<Option<_>>()?,
            )),
            Ground::Maze(maze) => {
                let mut places: Vec<PlaceId> = pieces.map(|piece| place_of(&piece?, maze)).collect::<Option<_>>()?;
                places.dedup();
                let joining = |maze: &Maze, step: &[PlaceId]| {
                    maze.graph.links(step[0]).find(|link| link.other == step[1]).map(|link| link.passage)
                };
                let jumps: std::collections::BTreeSet<&[PlaceId]> =
                    places.windows(2).filter(|step| joining(maze, step).is_none()).collect();
                let mut draft = Draft::new(Maze::clone(maze));
                for step in jumps {
                    draft.add_passage(Passage::plain(step[0], step[1]));
                }
                let maze = draft.finish();
                let walk = Walk {
                    first: places[0],
                    passages: places.windows(2).map(|step| joining(&maze, step)).collect::<Option<_>>()?,
                };
                Some(Track::InMaze(Value::walk(Value::maze(maze).as_maze().ok()?.clone(), Kind::Walks, Ok(walk))))
            }
        }
    }

    /// Whether a variable is itself a board.
    pub fn has_own_board(&self) -> bool {
        values_at(self.puzzle, self.walk.first).any(|value| matches!(value, Value::Board(_)))
    }

    /// Whether [`Play::frames`] has boards.
    pub fn has_boards(&self) -> bool {
        self.frames().next().is_some_and(|frame| frame.board.is_some())
    }

    pub fn frames(&self) -> impl Iterator<Item = Frame> {
        let ground = self.puzzle.on.as_ref().and_then(Backdrop::of);
        let mut before = None::<Frame>;
        self.positions().enumerate().map(move |(step, (name, values))| {
            let own = values.iter().position(|value| matches!(value, Value::Board(_)));
            let board = match own.map(|index| &values[index]) {
                Some(Value::Board(board)) => Some(board.clone()),
                _ => ground.as_ref().map(|ground| ground.board.clone()),
            };
            let ground = ground.as_ref().filter(|ground| {
                board
                    .as_ref()
                    .is_some_and(|board| (board.rows, board.columns) == (ground.board.rows, ground.board.columns))
            });
            let listed = if let Value::List(list) = &values[0] { &list.items[..] } else { &values[..1] };
            let pieces: Vec<usize> = listed.iter().filter_map(|piece| ground?.square(piece)).collect();
            let changed = match (&before, &board) {
                (Some(Frame { board: Some(old), pieces: stood, .. }), Some(new))
                    if old.squares.len() == new.squares.len() =>
                {
                    let differing = (0..new.squares.len()).filter(|&square| old.squares[square] != new.squares[square]);
                    differing.chain(pieces.iter().copied().filter(|square| !stood.contains(square))).collect()
                }
                _ => Vec::new(),
            };
            let unshown = self
                .puzzle
                .variables
                .iter()
                .zip(&values)
                .enumerate()
                .filter(|&(index, _)| Some(index) != own && (index > 0 || ground.is_none()));
            let notes = unshown.map(|(_, (name, value))| abridged(&format!("{name}: {}", value.abridged()))).collect();
            let caption = match (step, name) {
                (0, _) => "start".into(),
                (_, "") => step.to_string(),
                _ => abridged(&format!("{step}: {name}")),
            };
            let frame = Frame { caption, name: name.into(), look: self.puzzle.pieces, board, pieces, changed, notes };
            before.insert(frame).clone()
        })
    }
}

pub(super) fn place_of(piece: &Value, maze: &Maze) -> Option<PlaceId> {
    maze.place_called(&name_in(piece, None).ok()?).ok()
}

/// What a puzzle is `on`, as a board.
struct Backdrop<'a> {
    board: Arc<Board>,
    maze: Option<(&'a Maze, Option<Walls>)>,
}

impl<'a> Backdrop<'a> {
    fn of(on: &'a Ground) -> Option<Backdrop<'a>> {
        let maze: &Maze = match on {
            Ground::Board(board) => return Some(Backdrop { board: board.clone(), maze: None }),
            Ground::Maze(maze) => maze,
        };
        let cells = maze.cells().filter(|cells| maze.tracing().is_none() && cells.tiling == Tiling::Squares)?;
        let walls = Walls::of(maze);
        let extent = walls.as_ref().map_or(cells.extent, |walls| walls.extent);
        let is_wall =
            |cell: Cell| walls.as_ref().map_or_else(|| cells.place(cell).is_none(), |walls| walls.is_wall(cell));
        let squares = extent.cells().map(|cell| if is_wall(cell) { '#' } else { '.' }).collect();
        Some(Backdrop {
            board: Arc::new(Board { rows: extent.rows as usize, columns: extent.columns as usize, squares }),
            maze: Some((maze, walls)),
        })
    }

    fn square(&self, piece: &Value) -> Option<usize> {
        let Some((maze, walls)) = &self.maze else { return piece.as_square_of(&self.board).ok() };
        let cell = maze.cells()?.cell(place_of(piece, maze)?)?;
        let tile = walls.as_ref().map_or(cell, |walls| walls.tile(cell));
        Some(tile.row as usize * self.board.columns + tile.column as usize)
    }
}
