//! Which of the ink in a photograph is the maze, and which the table, the edge of the sheet or a caption.

use super::light::Exposure;
use crate::base::diagnostic::Diagnostic;
use crate::formats::Job;
use crate::formats::image::blobs::{Blobs, Bounds};
use crate::formats::image::filters;
use crate::formats::image::ink::Ink;
use crate::model::maze::plane::Plane;

/// A piece so many corridors long is no letter or arrow.
const LARGE: f64 = 3.0;
/// One piece of a maze comes within so many corridors of another.
const NEAR: f64 = 1.8;
/// A piece that is so many levels darker than the paper on both its sides is printed, even at the edge of the sheet.
const BOLD: f64 = 80.0;
/// Arrows and marks stand within so many corridors of the walls.
pub(super) const SURROUNDINGS: f64 = 4.0;

pub(super) struct Subject {
    /// The large pieces of the maze.
    pub walls: Ink,
    /// Those, and the small pieces among and beside them.
    pub ink: Plane<bool>,
    /// Whether a piece that was left out may be another maze.
    pub has_rival: bool,
}

#[derive(Clone, Default)]
struct Tally {
    /// The sum of the squares of its contrast, in which the grain of a table counts for little.
    weight: f64,
    paper: f64,
    darkest: f32,
    /// Its pixels that have much brighter paper to one side, as those along the edge of the sheet do.
    lopsided: usize,
}

impl Subject {
    /// The weightiest piece, and the others that lie near it in turn. `None` if there is no ink.
    pub fn find(mut ink: Plane<bool>, exposure: &Exposure, job: &mut Job) -> Result<Option<Subject>, Diagnostic> {
        let (pieces, extent) = (Blobs::of(&ink, |is_ink| is_ink, job)?, ink.extent);
        let (tallies, is_firm) = (tallies(&pieces, exposure), exposure.are_firm(&pieces));
        let is_edge = |piece: usize| {
            let area = pieces.all[piece].area;
            5 * tallies[piece].lopsided > 3 * area && tallies[piece].weight < BOLD.powi(2) * area as f64
        };
        let weight = |piece: usize| {
            let is_suspect = is_edge(piece) || pieces.all[piece].bounds.reaches_edge(extent);
            tallies[piece].weight * f64::from(tallies[piece].darkest).powi(2) * if is_suspect { 0.01 } else { 1.0 }
        };
        let all = || (0..pieces.all.len()).filter(|&piece| is_firm[piece]);
        let Some(main) = all().max_by(|&a, &b| weight(a).total_cmp(&weight(b))) else { return Ok(None) };
        let mut is_wall: Vec<bool> = (0..pieces.all.len()).map(|piece| piece == main).collect();
        let mut walls = ink.map(|_| false);
        pieces.paint(&mut walls, true, |piece| piece == main);
        let Some(alone) = Ink::new(walls) else { return Ok(None) };
        let corridor = alone.corridor().min(pieces.all[main].size() as f64 / 4.0);
        let Ink { plane: mut walls, mut bounds, .. } = alone;

        let is_large = |piece: usize| pieces.all[piece].size() as f64 > LARGE * corridor;
        let paper = |piece: usize| tallies[piece].paper / pieces.all[piece].area as f64;
        // Inside a bold border the walls may be faint. Beyond it, a faint line is a fold, or the grain of the table.
        let is_alike = |piece: usize| {
            // A dark ground may be a shadow on the sheet; but under a piece that runs out of the picture, it is the
            // table.
            let dimmest = if pieces.all[piece].bounds.reaches_edge(extent) { 0.8 } else { 0.35 };
            !is_edge(piece)
                && tallies[piece].darkest > 0.62 * tallies[main].darkest
                && paper(piece) > dimmest * paper(main)
        };
        let mut waiting: Vec<usize> = all().filter(|&piece| piece != main && is_large(piece)).collect();
        while !waiting.is_empty() {
            job.tick(walls.items.len())?;
            let near = filters::greatest(&walls.map(u8::from), (NEAR * corridor) as usize);
            let mut is_near = vec![false; pieces.all.len()];
            pieces.runs().for_each(|(pixels, piece)| is_near[piece] |= near.items[pixels].contains(&1));
            let is_inside = enclosed(&pieces, &walls);
            let is_on_sheet = |piece: usize| is_near[piece] || paper(piece) > 0.8 * paper(main);
            let joins =
                |&mut piece: &mut usize| is_near[piece] && is_alike(piece) || is_inside[piece] && is_on_sheet(piece);
            let joining: Vec<usize> = waiting.extract_if(.., joins).collect();
            if joining.is_empty() {
                break;
            }
            for piece in joining {
                (is_wall[piece], bounds) = (true, bounds.join(&pieces.all[piece].bounds));
            }
            pieces.paint(&mut walls, true, |piece| is_wall[piece]);
        }
        let has_rival = waiting.iter().any(|&piece| {
            let Bounds { rows, columns } = &pieces.all[piece].bounds;
            let is_broad = rows.len().min(columns.len()) as f64 > LARGE * corridor;
            is_broad
                && is_alike(piece)
                && !pieces.all[piece].bounds.meets(&bounds)
                && weight(piece) > 0.4 * weight(main)
        });
        let is_inside = enclosed(&pieces, &walls);
        let surroundings = bounds.grown((SURROUNDINGS * corridor) as usize, extent);
        let is_beside = |piece: usize| {
            let own = &pieces.all[piece].bounds;
            let is_printed = is_alike(piece) && surroundings.holds(own) || is_inside[piece];
            is_firm[piece] && !is_large(piece) && is_printed
        };
        pieces.paint(&mut ink, false, |piece| !is_wall[piece] && !is_beside(piece));
        Ok(Ink::new(walls).map(|walls| Subject { walls, ink, has_rival }))
    }
}

fn tallies(pieces: &Blobs, exposure: &Exposure) -> Vec<Tally> {
    let brightest = filters::greatest(&exposure.paper, exposure.radius);
    let mut tallies = vec![Tally::default(); pieces.all.len()];
    for (pixels, piece) in pieces.runs() {
        let tally = &mut tallies[piece];
        for pixel in pixels {
            let paper = f64::from(exposure.paper[pixel]);
            tally.weight += f64::from(exposure.depth(pixel)).powi(2);
            tally.paper += paper;
            tally.darkest = tally.darkest.max(exposure.darkness(pixel));
            tally.lopsided += usize::from(f64::from(brightest[pixel]) > 1.2 * paper);
        }
    }
    tallies
}

/// For each piece, whether most of it has walls above, below and to both sides.
fn enclosed(pieces: &Blobs, walls: &Plane<bool>) -> Vec<bool> {
    const NOWHERE: [usize; 2] = [usize::MAX, 0];
    let (width, mut in_row, mut in_column) =
        (walls.width(), vec![NOWHERE; walls.height()], vec![NOWHERE; walls.width()]);
    for (pixels, _) in pieces.runs().filter(|(pixels, _)| walls[pixels.start]) {
        for (row, column) in pixels.map(|pixel| (pixel / width, pixel % width)) {
            in_row[row] = [in_row[row][0].min(column), column];
            in_column[column] = [in_column[column][0].min(row), row];
        }
    }
    let mut inside = vec![0; pieces.all.len()];
    for (pixels, piece) in pieces.runs().filter(|(pixels, _)| !walls[pixels.start]) {
        let is_between = |[first, last]: [usize; 2], at: usize| first < at && at < last;
        inside[piece] += pixels
            .filter(|pixel| {
                is_between(in_row[pixel / width], pixel % width) && is_between(in_column[pixel % width], pixel / width)
            })
            .count();
    }
    inside.iter().zip(&pieces.all).map(|(inside, piece)| 2 * inside > piece.area).collect()
}
