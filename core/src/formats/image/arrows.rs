//! Arrows beside the gates: the one that points in is at the start.

use std::f64::consts::TAU;

use super::blobs::{Blob, Blobs, Bounds};
use super::{Drawing, Found};
use crate::base::diagnostic::Diagnostic;
use crate::formats::Job;
use crate::model::maze::PlaceId;
use crate::model::maze::cells::Extent;
use crate::model::maze::plane::Plane;

/// An arrow lies within so many corridors of its gate.
const REACH: f64 = 7.0;
const MOST_GATES: usize = 16;

/// Changes ends that were only guessed from the gates. Gives whether arrows settled them.
pub(super) fn follow(found: &mut Found, drawing: &Drawing, job: &mut Job) -> Result<bool, Diagnostic> {
    let gates = found.gates().to_vec();
    if !(2..=MOST_GATES).contains(&gates.len()) {
        return Ok(false);
    }
    let (mut ins, mut outs) = (Vec::new(), Vec::new());
    for &gate in &gates {
        match points_in(gate, found, drawing, job)? {
            Some(true) => ins.push(gate),
            Some(false) => outs.push(gate),
            None => {}
        }
    }
    // With two gates, one arrow tells both.
    let others = |these: &[PlaceId]| gates.iter().copied().filter(|gate| !these.contains(gate)).collect();
    match (ins.len(), outs.len(), gates.len()) {
        (1, 0, 2) if !found.leads_to_centre() => outs = others(&ins),
        (0, 1, 2) if !found.leads_to_centre() => ins = others(&outs),
        (0, ..) | (_, 0, _) => return Ok(false),
        _ => {}
    }
    (found.maze.starts, found.maze.goals) = (ins, outs);
    job.remarks.push("arrows show the way in".into());
    Ok(true)
}

/// Whether the arrow at a gate points towards it; `None` if there is no arrow.
fn points_in(gate: PlaceId, found: &Found, drawing: &Drawing, job: &mut Job) -> Result<Option<bool>, Diagnostic> {
    let (at, corridor) = (found.position(gate), found.corridor());
    let [row, column] = at.map(|at| at as usize);
    let near = Bounds { rows: row..row + 1, columns: column..column + 1 };
    let near = near.grown((REACH * corridor) as usize, drawing.ink.plane.extent);
    let extent = Extent { rows: near.rows.len() as u32, columns: near.columns.len() as u32 };
    let (top, left) = (near.rows.start as i32, near.columns.start as i32);
    let drawn = Plane::new(extent, extent.cells().map(|cell| drawing.is_drawn(cell.moved(top, left))).collect());
    let pieces = Blobs::of(&drawn, |is_drawn| is_drawn, job)?;
    let mut pixels = vec![Vec::new(); pieces.all.len()];
    let may_be_arrow = |piece: usize| {
        let size = pieces.all[piece].size() as f64;
        // A letter has others close beside it.
        let beside = pieces.all[piece].bounds.grown((0.3 * size) as usize, extent);
        let is_neighbour =
            |other: &&Blob| (0.5 * size..2.0 * size).contains(&(other.size() as f64)) && other.bounds.meets(&beside);
        size >= (0.4 * corridor).max(6.0)
            && size < (REACH - 1.0) * corridor
            && pieces.all.iter().filter(is_neighbour).count() == 1
    };
    let may_be_arrow: Vec<bool> = (0..pieces.all.len()).map(may_be_arrow).collect();
    for (run, piece) in pieces.runs().filter(|&(_, piece)| may_be_arrow[piece]) {
        let cells = run.map(|pixel| extent.cell(pixel as u32).moved(top, left));
        pixels[piece]
            .extend(cells.map(|cell| [f64::from(cell.row) + 0.5 - at[0], f64::from(cell.column) + 0.5 - at[1]]));
    }
    job.tick(pixels.iter().map(|pixels| 16 * pixels.len()).sum())?;
    let gap = |pixels: &[[f64; 2]]| pixels.iter().map(|pixel| pixel[0].hypot(pixel[1])).fold(f64::MAX, f64::min);
    // What lies further in than the gate is a piece of wall.
    let middle = drawing.ink.bounds.middle().map(|at| at as f64);
    let outward = (at[0] - middle[0]).atan2(at[1] - middle[1]).sin_cos();
    let depth = |pixels: &[[f64; 2]]| {
        -pixels.iter().map(|pixel| pixel[0] * outward.0 + pixel[1] * outward.1).sum::<f64>() / pixels.len() as f64
    };
    pixels.retain(|pixels| gap(pixels) < 2.5 * corridor && depth(pixels) < 0.7 * corridor);
    pixels.sort_by(|a, b| gap(a).total_cmp(&gap(b)));
    Ok(pixels.iter().find_map(|pixels| points_at_origin(pixels)))
}

/// `None` unless these pixels are an arrow that points roughly at the origin, or away from it.
fn points_at_origin(pixels: &[[f64; 2]]) -> Option<bool> {
    let [down, right] = [0, 1].map(|axis| pixels.iter().map(|pixel| pixel[axis]).sum::<f64>());
    let outward = down.atan2(right);
    let turns = [0.0, 1.0, -1.0, 2.0, -2.0, 3.0, -3.0, 4.0, -4.0, 5.0, -5.0].map(|turn| outward + turn * TAU / 72.0);
    turns.into_iter().find_map(|angle| match [angle + TAU / 2.0, angle].map(|angle| is_arrow(pixels, angle)) {
        [true, false] => Some(true),
        [false, true] => Some(false),
        _ => None,
    })
}

/// An arrow is alike on both sides of an unbroken spine. Its head widens evenly from the tip, and then stops short.
fn is_arrow(pixels: &[[f64; 2]], angle: f64) -> bool {
    let (sine, cosine) = angle.sin_cos();
    let turned = || pixels.iter().map(|[down, right]| (down * sine + right * cosine, down * cosine - right * sine));
    let tip = turned().map(|(along, _)| along).fold(f64::MIN, f64::max);
    let spine = turned().map(|(_, across)| across).sum::<f64>() / pixels.len() as f64;
    // For each step back from the tip: how far it reaches to each side, and how near it comes to the spine.
    let mut slices: Vec<[f64; 3]> = Vec::new();
    for (along, across) in turned().map(|(along, across)| ((tip - along + 0.01) as usize, across - spine)) {
        slices.resize(slices.len().max(along + 1), [0.0, 0.0, f64::MAX]);
        let [left, right, nearest] = slices[along];
        slices[along] = [left.max(-across), right.max(across), nearest.min(across.abs())];
    }
    let widths: Vec<f64> = slices.iter().map(|[left, right, _]| left + right).collect();
    let widest = widths.iter().copied().fold(0.0, f64::max);
    let head = widths.iter().position(|&width| width >= 0.9 * widest).unwrap_or(0);
    // A triangle may be drawn in outline, but then its base is closed, as that of the letter A is not.
    let is_closed = slices[head..].iter().any(|&[left, right, nearest]| nearest <= 1.5 && left + right >= 0.8 * widest);
    let flaws = slices
        .iter()
        .filter(|[left, right, nearest]| (left - right).abs() > 1.5 + 0.2 * widest || *nearest > 1.5 && !is_closed);
    let widens_evenly =
        (0..head).all(|step| (widths[step] / widest - step as f64 / head as f64).abs() < 0.25 + 1.0 / widest);
    let stops_short = widths.get(head + 2 + head * 2 / 3).is_none_or(|&width| width < 0.62 * widest);
    let tapers = widths[head..].iter().filter(|&&width| (0.62 * widest..0.85 * widest).contains(&width)).count();
    head >= 3
        && widest >= 4.0
        && 6 * flaws.count() <= slices.len()
        && widens_evenly
        && stops_short
        && 4 * tapers <= head + 4
}
