//! A maze as a picture in text, if one can hold it.

use crate::base::number::Length;
use crate::model::maze::Geometry;
use crate::model::maze::Maze;
use crate::model::maze::walls::Walls;
use crate::output::Look;
use crate::output::figure::Figure;
use crate::output::picture::Picture;

/// The error says what they would lose.
pub(crate) fn walls(maze: &Maze) -> Result<Walls, &'static str> {
    let graph = &maze.graph;
    let cells = maze
        .cells()
        .filter(|_| maze.has_walls() && maze.tracing().is_none() && maze.places.written.is_empty())
        .ok_or("it is not a grid of cells with walls")?;
    if !maze.lines.is_empty() {
        return Err("its passages are on lines");
    }
    if graph.has_one_way() || graph.uniform_length() != Some(Length::ONE) {
        return Err("its passages are not all two-way and of length 1");
    }
    for (place, cell) in graph.places().filter_map(|place| Some((place, cells.cell(place)?))) {
        let beside = cell.neighbours().into_iter().filter_map(|next| cells.place(next));
        let joined = beside.clone().filter(|&next| graph.links(place).any(|link| link.other == next)).count();
        if joined != graph.degree(place) || maze.geometry.is_blocks() && joined != beside.count() {
            return Err("its passages are not just the steps between neighbouring cells");
        }
    }
    Walls::of(maze).ok_or("it has no walls")
}

/// The error says what a picture would lose.
pub(super) fn text(maze: &Maze) -> Result<String, &'static str> {
    walls(maze)?;
    // In a file, a blank outside would be read as floor.
    let geometry = if maze.geometry.is_shaped() { Geometry::posts(Vec::new()) } else { maze.geometry.clone() };
    // A mark would be read as a label, or as wall.
    let plain = Maze { geometry, marks: Default::default(), asked: None, ..maze.clone() };
    let picture = Picture::new(&Figure::bare(&plain)).ok_or("it has no walls")?;
    if maze.geometry.is_posts() {
        // A cell that has been removed is written as floor that is walled in.
        return Ok(picture.plain(Look::PLAIN, ' ').replace('#', " "));
    }
    // Blank floor at the edge would be taken for a margin, or be trimmed off by an editor.
    let text = picture.plain(Look::PLAIN, ' ');
    let has_blank_edge = text.lines().any(|line| line.starts_with(' ') || line.ends_with(' '));
    Ok(if has_blank_edge { picture.plain(Look::PLAIN, '.') } else { text })
}
