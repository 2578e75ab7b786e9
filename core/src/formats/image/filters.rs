//! Each pixel from those in a square round it. Beyond the edge, an image goes on as it ends.

use crate::model::maze::plane::Plane;

/// Mixes each pixel with the two that are `step` above and below it, then with those as far to its left and right.
fn mixed(plane: &Plane<u8>, step: usize, mix: impl Fn(u8, u8, u8) -> u8) -> Plane<u8> {
    let (width, last) = (plane.width(), plane.height() - 1);
    let (mut items, mut line) = (Vec::with_capacity(plane.items.len()), vec![0; width + 2 * step]);
    for row in 0..=last {
        let (above, below) = (plane.row(row.saturating_sub(step)), plane.row((row + step).min(last)));
        for (((mixed, &a), &b), &c) in line[step..].iter_mut().zip(above).zip(plane.row(row)).zip(below) {
            *mixed = mix(a, b, c);
        }
        let (first, end) = (line[step], line[step + width - 1]);
        line[..step].fill(first);
        line[step + width..].fill(end);
        items.extend(line.iter().zip(&line[step..]).zip(&line[2 * step..]).map(|((&a, &b), &c)| mix(a, b, c)));
    }
    Plane::new(plane.extent, items)
}

pub(super) fn blurred(plane: &Plane<u8>) -> Plane<u8> {
    mixed(plane, 1, |a, b, c| ((u16::from(a) + 2 * u16::from(b) + u16::from(c) + 2) / 4) as u8)
}

/// Each round triples the side of the square that has been seen.
fn extreme(plane: &Plane<u8>, radius: usize, pick: impl Fn(u8, u8) -> u8) -> Plane<u8> {
    let round = |plane: &Plane<u8>, step: usize| mixed(plane, step, |a, b, c| pick(pick(a, b), c));
    let (mut seen, mut plane) = (1, round(plane, 1));
    while seen < radius {
        let step = (2 * seen + 1).min(radius - seen);
        (seen, plane) = (seen + step, round(&plane, step));
    }
    plane
}

/// The greatest value within `radius`, which is at least 1.
pub(super) fn greatest(plane: &Plane<u8>, radius: usize) -> Plane<u8> {
    extreme(plane, radius, u8::max)
}

/// With each dark stroke filled in that is at most twice `radius` wide. The edge of anything wider stays where it is.
pub(super) fn closed(plane: &Plane<u8>, radius: usize) -> Plane<u8> {
    extreme(&greatest(plane, radius), radius, u8::min)
}
