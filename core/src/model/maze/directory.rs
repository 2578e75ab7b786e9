//! Finding places and passages by name, alike in a finished maze and in one being written.

use super::cells::Cell;
use super::origin::Ground;
use super::shape::{Shape, Tiling};
use super::{Maze, Passage, PassageId, PlaceId};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::wording::{abridged, counted, quoted_series};

/// What a name, or a pair of places, stands for.
pub enum Selection {
    Places(Vec<PlaceId>),
    Passages(Vec<PassageId>),
}

pub trait Directory {
    /// The maze whose grid, if it has one, the names of cells refer to.
    fn base(&self) -> &Maze;
    fn find_place(&self, name: &str) -> Option<PlaceId>;
    fn find_label(&self, name: &str) -> Option<Vec<PlaceId>>;
    fn find_passage(&self, name: &str) -> Option<PassageId>;
    fn passages_at(&self, place: PlaceId) -> Vec<(PassageId, Passage)>;
    fn has_name(&self, passage: PassageId) -> bool;
    /// The written names of places, labels and passages, to suggest from.
    fn known_names(&self) -> impl Iterator<Item = &str>;

    /// A place, or else all the places with this label.
    fn find_places(&self, name: &str) -> Option<Vec<PlaceId>> {
        let labelled = |label| self.find_label(label).filter(|places| !places.is_empty());
        let as_place = self.find_place(name).map(|place| vec![place]);
        as_place.or_else(|| labelled(name)).or_else(|| {
            let spellings = [("centre", "centre"), ("center", "centre"), ("gate", "gate")];
            labelled(spellings.iter().find(|(spelling, _)| name.eq_ignore_ascii_case(spelling))?.1)
        })
    }

    fn places_called(&self, name: &str) -> Result<Vec<PlaceId>, Diagnostic> {
        const PLACES_OFFERED: usize = 5;
        self.find_places(name).ok_or_else(|| {
            let error = self.unknown_place(name);
            let places = self.known_names().filter(|known| self.find_place(known).is_some());
            match quoted_series(places.take(PLACES_OFFERED).map(abridged), "and") {
                places if places.is_empty() || error.help().is_some() => error,
                places => error.with_help(format!("the maze has places such as {places}")),
            }
        })
    }

    fn place_called(&self, name: &str) -> Result<PlaceId, Diagnostic> {
        match self.places_called(name)?[..] {
            [place] => Ok(place),
            ref several => {
                let message = format!("`{name}` labels {} places, and one is needed here", several.len());
                Err(Diagnostic::new(Code::Ambiguous, message).with_help("name the one that you mean, as in `(2, 3)`"))
            }
        }
    }

    fn called(&self, name: &str) -> Result<Selection, Diagnostic> {
        match self.find_passage(name) {
            Some(passage) => Ok(Selection::Passages(vec![passage])),
            None => self
                .places_called(name)
                .map(Selection::Places)
                .or_else(|error| self.passages_shown_as(name).map(Selection::Passages).ok_or(error)),
        }
    }

    /// Those that `.passages` shows as this text, such as `a -- b`; or failing that, as `b -- a`.
    fn passages_shown_as(&self, text: &str) -> Option<Vec<PassageId>> {
        text.match_indices(" -").take(100).find_map(|(at, _)| {
            let (one_way, second) = match text[at + 2..].split_at_checked(2)? {
                ("- ", second) => (false, second),
                ("> ", second) => (true, second),
                _ => return None,
            };
            let (from, to) = (self.find_place(&text[..at])?, self.find_place(second)?);
            let mut found = self.passages_at(from);
            found.retain(|&(id, passage)| {
                passage.one_way == one_way && passage.other_end(from) == to && !self.has_name(id)
            });
            if one_way || found.iter().any(|(_, passage)| passage.from == from) {
                found.retain(|(_, passage)| passage.from == from);
            }
            (!found.is_empty()).then(|| found.into_iter().map(|(id, _)| id).collect())
        })
    }

    /// Every passage between two places, or only the one-way passages from the first to the second.
    fn between(&self, from: PlaceId, to: PlaceId, one_way: bool) -> Vec<PassageId> {
        let fits =
            |passage: &Passage| passage.other_end(from) == to && (!one_way || passage.one_way && passage.to == to);
        self.passages_at(from).into_iter().filter(|(_, passage)| fits(passage)).map(|(id, _)| id).collect()
    }

    fn unknown_place(&self, name: &str) -> Diagnostic {
        let error = |message: String| Diagnostic::new(Code::UnknownPlace, message);
        let unknown = error(format!("there is no place called `{}`", abridged(name)));
        if self.find_passage(name).is_some() {
            return error(format!("`{name}` is a passage, not a place"))
                .with_help(format!("to use it, write `over {name}`"));
        }
        if self.base().places.positions.is_some() {
            return error(format!("the puzzle never comes to the position `{}`", abridged(name)))
                .with_help("a position is a record of all the variables, as in `(a: 4, b: 0)`");
        }
        let Some(shape @ Shape { extent, tiling }) = self.base().cells().map(|cells| cells.shape()) else {
            return unknown.suggesting(name, self.known_names());
        };
        match shape.cell_named(name).and_then(|cell| extent.index(cell)) {
            Some(_) if self.base().geometry.is_blocks() => error(format!("`{name}` is a wall, not a place"))
                .with_help(format!("cells are (row, column), counted from 1; `open {name}` would make it floor")),
            Some(index) if let Some(tracing) = self.base().tracing() => {
                let what =
                    if tracing.ground[index] == Ground::Wall { "on a wall" } else { "cut off from the traced lines" };
                error(format!("`{name}` is {what}")).with_help(
                    "pixels are (row, column), counted from 1 at the top left; \
                     `save` the maze as a PNG to see its lines",
                )
            }
            Some(_) => unknown.with_help("that cell has been removed"),
            None if tiling != Tiling::Squares => {
                let last = Cell { row: extent.rows - 1, column: shape.row_length(extent.rows - 1) - 1 };
                let [first, last] = [Cell { row: 0, column: 0 }, last].map(|cell| shape.name(cell));
                unknown
                    .with_help(format!("the cells of `{}` run from {first} to {last}, row by row", shape.written()))
                    .suggesting(name, self.known_names())
            }
            None => {
                let (rows, columns) = (counted(extent.rows, "row"), counted(extent.columns, "column"));
                let help = format!("cells are (row, column), counted from 1; this grid has {rows} and {columns}");
                unknown.with_help(help).suggesting(name, self.known_names())
            }
        }
    }
}

impl Directory for Maze {
    fn base(&self) -> &Maze {
        self
    }

    fn find_place(&self, name: &str) -> Option<PlaceId> {
        self.place_named(name)
    }

    fn find_label(&self, name: &str) -> Option<Vec<PlaceId>> {
        self.labels.get(name).cloned()
    }

    fn has_name(&self, passage: PassageId) -> bool {
        self.given_name(passage).is_some()
    }

    fn find_passage(&self, name: &str) -> Option<PassageId> {
        self.passage_names.get(name).copied()
    }

    fn passages_at(&self, place: PlaceId) -> Vec<(PassageId, Passage)> {
        self.graph.links(place).map(|link| (link.passage, self.graph.passage(link.passage))).collect()
    }

    fn known_names(&self) -> impl Iterator<Item = &str> {
        self.places.written.iter().chain(self.labels.keys()).chain(self.passage_names.keys()).map(|name| name.as_str())
    }
}
