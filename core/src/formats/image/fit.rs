//! Clean ink as a maze: cells or blocks where the walls lie on a lattice, and otherwise traced.

use super::ink::Ink;
use super::patches::Patches;
use super::{Drawing, Found, Reading, blocks, cells, frame, lattice, trace};
use crate::base::diagnostic::Diagnostic;
use crate::base::help::{Help, option};
use crate::formats::{Format, Job, bad_file};

pub(super) fn whichever(drawing: &Drawing, job: &mut Job) -> Result<Found, Diagnostic> {
    let (wanted, speck, patches) = (job.options.format, job.options.speck, &drawing.patches);
    let no_walls = || bad_file("this image has no walls larger than a speck", "make `speck:` smaller");
    let without = |speck| drawing.ink.without_pieces(job, |piece| piece.size() * drawing.window.scale <= speck);
    let unspecked = speck.map(without).transpose()?.map(|ink| ink.ok_or_else(no_walls)).transpose()?;
    let unframed = frame::inside(unspecked.as_ref().unwrap_or(&drawing.ink), patches, job)?;
    job.remarks.extend(unframed.is_some().then(|| "a frame is left out".into()));
    let less = unframed.or(unspecked);
    let ink = less.as_ref().unwrap_or(&drawing.ink);
    if wanted != Some(Format::Traced) {
        if let Some(reading) = on_a_lattice(ink, patches, job)? {
            return Ok(Found::new(reading, 1));
        }
        let tidy = ink.tidied(job)?;
        let trimmed = frame::without_ticks(tidy.as_ref().unwrap_or(ink));
        for ink in [trimmed, tidy].iter().flatten() {
            if let Some(reading) = on_a_lattice(ink, patches, job)? {
                return Ok(Found::new(reading, 1));
            }
        }
    }
    let mended = if matches!(wanted, None | Some(Format::Traced)) { drawing.mended_line(job)? } else { None };
    if wanted == Some(Format::Cells) {
        let help = "leave `format:` out, and it is traced";
        return Err(bad_file("the walls of this image lie on no regular lattice", help));
    }
    if wanted == Some(Format::Blocks) || wanted.is_none() && mended.is_none() && ink.is_too_fine_to_trace() {
        let reading = blocks::of_pixels(ink.plane.clone(), ink.bounds.clone(), &drawing.patches, job)?;
        return Ok(Found::new(reading, 1));
    }
    if wanted.is_none() && ink.falls_in_two() {
        let help = Help::from("crop it to one maze; ") + option("format", "traced") + " reads it as it is";
        job.doubt("this image seems to hold two mazes, and is read as one", help, None);
    }
    let faint = if mended.is_none() { drawing.faint_ink() } else { None };
    let reading = trace::read(mended.as_ref().unwrap_or(ink), faint, drawing, job)?;
    Ok(Found::new(reading, drawing.window.scale))
}

/// Walls as thick as the corridors are blocks, and thinner ones stand between cells. So do thicker ones, if no block
/// fits.
fn on_a_lattice(ink: &Ink, patches: &Patches, job: &mut Job) -> Result<Reading, Diagnostic> {
    job.tick(ink.plane.items.len() / 4)?;
    let axes = lattice::Axis::both(ink);
    let order = if axes.iter().all(lattice::Axis::has_thin_walls) {
        [Format::Cells, Format::Blocks]
    } else {
        [Format::Blocks, Format::Cells]
    };
    for format in order.into_iter().filter(|&format| job.options.format.is_none_or(|wanted| wanted == format)) {
        let read = if format == Format::Cells { cells::read } else { blocks::read };
        if let Some(reading) = read(ink, &axes, patches, job)? {
            return Ok(Some(reading));
        }
    }
    Ok(None)
}
