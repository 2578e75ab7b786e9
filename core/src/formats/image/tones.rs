//! Which pixels are ink, which paper, and which a coloured mark.

use super::blobs::Bounds;
use super::polarity::walls_are_light;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::formats::raster::Rgb;
use crate::formats::{Job, Options};
use crate::model::maze::plane::Plane;

/// A pixel in one byte. Below [`COLOURED`] it is a grey, at half its lightness; from there on, a [`Hue`] and a
/// sixteenth.
pub(super) type Tone = u8;
const COLOURED: Tone = 128;
/// In a photograph made clean, ink is 0 and these are the other greys.
pub(super) const STAIN: Tone = 100;
pub(super) const PAPER: Tone = 127;

pub(super) const LIGHT_WALLS: &str = "the walls are light on dark";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Hue {
    /// The faded edge of a colour, or tinted paper.
    Pale,
    Red,
    Yellow,
    Green,
    Blue,
    Purple,
}

const STRONG_HUES: [Hue; 5] = [Hue::Red, Hue::Yellow, Hue::Green, Hue::Blue, Hue::Purple];

/// Channels that differ by less than this are grey, with the noise of a scan.
const LEAST_CHROMA: i32 = 32;
/// Anything darker is a black wall, stained by the green beside it.
const DARKEST_GREEN: u8 = 56;

#[inline]
pub(super) fn lightness_of(pixel: Rgb) -> u8 {
    let [red, green, blue] = pixel.map(u16::from);
    ((77 * red + 150 * green + 29 * blue) >> 8) as u8
}

/// With a threshold, every grey is black or white.
#[inline]
pub(super) fn of(pixel: Rgb, threshold: Option<u8>) -> Tone {
    let [red, green, blue] = pixel.map(i32::from);
    let (least, most) = (red.min(green).min(blue), red.max(green).max(blue));
    let lightness = lightness_of(pixel);
    let lightness = threshold.map_or(lightness, |threshold| if lightness < threshold { 0 } else { 255 });
    let chroma = most - least;
    if chroma < LEAST_CHROMA {
        return lightness / 2;
    }
    let degrees = match most {
        _ if most == red => (60 * (green - blue) / chroma).rem_euclid(360),
        _ if most == green => 120 + 60 * (blue - red) / chroma,
        _ => 240 + 60 * (red - green) / chroma,
    };
    // The green that programs call by that name is half black, and a JPEG washes much of the rest out of a small patch.
    let is_greenish = (90..150).contains(&degrees) && lightness >= DARKEST_GREEN;
    let (least_percent, least_strong) = if is_greenish { (20, 56) } else { (40, 80) };
    // This share stays the same as a colour fades to white, so the edge of a mark is not taken for grey.
    if 100 * chroma < least_percent * (255 - least) {
        return lightness / 2;
    }
    let hue = match degrees {
        _ if chroma < least_strong => Hue::Pale,
        17..75 => Hue::Yellow,
        75..165 => Hue::Green,
        165..270 => Hue::Blue,
        270..340 => Hue::Purple,
        _ => Hue::Red,
    };
    COLOURED + 16 * hue as u8 + lightness / 16
}

fn lightness(tone: Tone) -> usize {
    usize::from(if tone < COLOURED { 2 * tone + 1 } else { 16 * (tone % 16) + 8 })
}

pub(super) fn is_coloured(tone: Tone) -> bool {
    tone >= COLOURED
}

pub(super) fn has_hue(tone: Tone, hue: Hue) -> bool {
    tone >= COLOURED && (tone - COLOURED) / 16 == hue as u8
}

pub(super) struct Meanings {
    is_ink: [bool; 256],
    /// Ink that is nearer to the paper than to the darkest ink, if the image has that tone at all.
    is_faint: [bool; 256],
    /// The pixels of each tone that is a mark.
    marks: [usize; 256],
    /// How many different ones the image has.
    pub tones: usize,
    pub has_coloured_walls: bool,
    pub is_inverted: bool,
}

impl Meanings {
    pub fn of_clean(tones: &Plane<Tone>) -> Meanings {
        let mut marks = histogram(&tones.items);
        marks[..usize::from(COLOURED)].fill(0);
        let is_ink = std::array::from_fn(|tone| tone == 0);
        Meanings { is_ink, is_faint: [false; 256], marks, tones: 3, has_coloured_walls: false, is_inverted: false }
    }

    /// The lightness, turned so that ink is low. `None` for a mark.
    pub fn level(&self, tone: Tone) -> Option<u8> {
        let level = lightness(tone) as u8;
        let is_plain =
            tone < COLOURED || self.is_ink(tone) || self.has_coloured_walls && self.marks[usize::from(tone)] == 0;
        is_plain.then_some(if self.is_inverted { !level } else { level })
    }

    pub fn is_ink(&self, tone: Tone) -> bool {
        self.is_ink[usize::from(tone)]
    }

    pub fn is_mark(&self, tone: Tone, hue: Hue) -> bool {
        has_hue(tone, hue) && self.marks[usize::from(tone)] > 0
    }

    pub fn has_marks(&self, hue: Hue) -> bool {
        (0..=255).any(|tone| self.is_mark(tone, hue))
    }

    /// `None` if all the ink is dark.
    pub fn faint_ink(&self, tones: &Plane<Tone>) -> Option<Plane<bool>> {
        self.is_faint.contains(&true).then(|| tones.map(|tone| self.is_faint[usize::from(tone)]))
    }

    pub fn ink(&self, tones: Plane<Tone>) -> Plane<bool> {
        Plane::new(tones.extent, tones.items.into_iter().map(|tone| self.is_ink(tone)).collect())
    }
}

fn histogram(tones: &[Tone]) -> [usize; 256] {
    // Four tables, since adding to one count again and again makes each addition wait for the last.
    let mut counts = [[0; 256]; 4];
    let (fours, rest) = tones.as_chunks::<4>();
    fours.iter().for_each(|four| (0..4).for_each(|lane| counts[lane][usize::from(four[lane])] += 1));
    rest.iter().for_each(|&tone| counts[0][usize::from(tone)] += 1);
    std::array::from_fn(|tone| counts.iter().map(|lane| lane[tone]).sum())
}

/// What `wall:` says, if it is given.
pub(super) fn are_walls_light(options: &Options) -> Result<Option<bool>, Diagnostic> {
    match options.wall.as_deref() {
        None => Ok(None),
        Some("black") => Ok(Some(false)),
        Some("white") => Ok(Some(true)),
        Some(_) => Err(Diagnostic::new(Code::BadValue, "in an image, `wall:` is \"black\" or \"white\"")),
    }
}

pub(super) fn meanings(tones: &Plane<Tone>, job: &mut Job) -> Result<Meanings, Diagnostic> {
    job.tick(tones.items.len() / 8)?;
    let counts = histogram(&tones.items);
    let hue = wall_colour(tones, &counts);
    let is_in_colour = hue.is_some();
    let is_plain =
        |tone: Tone| tone < COLOURED || has_hue(tone, Hue::Pale) || hue.is_some_and(|hue| has_hue(tone, hue));
    let mut levels = [0; 256];
    (0..=255).filter(|&tone| is_plain(tone)).for_each(|tone| levels[lightness(tone)] += counts[usize::from(tone)]);
    let (darkest, lightest) = (level_at(&levels, 0.001), level_at(&levels, 0.999));
    let is_light = |tone: Tone| 2 * lightness(tone) > darkest + lightest;
    let is_inverted = are_walls_light(job.options)?.unwrap_or_else(|| {
        darkest < lightest && darkest < 100 && walls_are_light(tones, |tone| is_plain(tone).then(|| is_light(tone)))
    });
    if is_inverted {
        levels.reverse();
        job.remarks.push(LIGHT_WALLS.into());
    }
    let level = |tone: Tone| if is_inverted { 255 - lightness(tone) } else { lightness(tone) };
    let may_be_ink = |tone: Tone| is_plain(tone) && (is_in_colour || is_inverted || tone < COLOURED);
    let ink_below = |cut: usize| std::array::from_fn(|tone| may_be_ink(tone as Tone) && level(tone as Tone) < cut);
    let cut = palest_ink(&levels);
    let mut is_ink: [bool; 256] = ink_below(cut);
    // A grey floor on a white page: the paper that counts is the lightest inside the walls.
    if leaves_no_floor(tones, &counts, &is_ink) {
        levels[cut..].fill(0);
        is_ink = Some(palest_ink(&levels)).filter(|&lower| lower > 0).map_or(is_ink, ink_below);
    }
    let middle = (level_at(&levels, 0.001) + level_at(&levels, 0.999)) / 2;
    let is_faint = std::array::from_fn(|tone| is_ink[tone] && counts[tone] > 0 && level(tone as Tone) > middle);
    Ok(Meanings {
        is_ink,
        is_faint,
        marks: std::array::from_fn(|tone| if is_plain(tone as Tone) { 0 } else { counts[tone] }),
        tones: counts.iter().filter(|&&count| count > 0).count(),
        has_coloured_walls: is_in_colour,
        is_inverted,
    })
}

/// Whether the ink all but fills the rectangle round it.
fn leaves_no_floor(tones: &Plane<Tone>, counts: &[usize; 256], is_ink: &[bool; 256]) -> bool {
    const FULL: f64 = 0.95;
    let inked: usize = counts.iter().zip(is_ink).filter(|&(_, &is_ink)| is_ink).map(|(count, _)| count).sum();
    Bounds::of(tones, |tone| is_ink[usize::from(tone)]).is_some_and(|bounds| inked as f64 > FULL * bounds.area() as f64)
}

/// The commonest colour is wall or paper, and no mark, if it reaches as far as the greys do: a mark lies within the
/// walls.
fn wall_colour(tones: &Plane<Tone>, counts: &[usize; 256]) -> Option<Hue> {
    /// Two lightnesses that differ by more than this are not shades of one paper.
    const CONTRAST: usize = 56;
    let count = |counts_it: &dyn Fn(Tone) -> bool| -> usize {
        (0..=255).filter(|&tone| counts_it(tone)).map(|tone| counts[usize::from(tone)]).sum()
    };
    let hue = STRONG_HUES.into_iter().max_by_key(|&hue| count(&|tone| has_hue(tone, hue)))?;
    let paper = (0..COLOURED + 16).max_by_key(|&tone| counts[usize::from(tone)])?;
    let stands_out = |tone: Tone| lightness(tone).abs_diff(lightness(paper)) > CONTRAST;
    let is_coloured = |tone: Tone| has_hue(tone, hue) || has_hue(tone, Hue::Pale) && stands_out(tone);
    let is_grey = |tone: Tone| tone < COLOURED && stands_out(tone);
    let is_black = |tone: Tone| tone < COLOURED && lightness(tone) < CONTRAST;
    let (coloured, grey) = (count(&is_coloured), count(&is_grey));
    let reach = |counts_it: &dyn Fn(Tone) -> bool| {
        let table: [bool; 256] = std::array::from_fn(|tone| counts_it(tone as Tone));
        Bounds::of(tones, |tone| table[usize::from(tone)])
            .map_or([0; 2], |bounds| [bounds.rows.len(), bounds.columns.len()])
    };
    let reaches_as_far = |other: &dyn Fn(Tone) -> bool| {
        reach(&is_coloured).into_iter().zip(reach(other)).all(|(coloured, other)| coloured + 1 >= other)
    };
    let is_plentiful = 200 * coloured > tones.items.len();
    let is_alone = 20 * grey < coloured;
    // A solution may take so much of the floor that black blocks are the commonest tone, and pass for the paper.
    let is_outermost = || reaches_as_far(&is_grey) && (!is_black(paper) || reaches_as_far(&is_black));
    (is_plentiful && (is_alone || grey < 4 * coloured && is_outermost())).then_some(hue)
}

/// The lightness that this share of the pixels is darker than.
pub(super) fn level_at(levels: &[usize; 256], share: f64) -> usize {
    let (wanted, mut seen) = (share * levels.iter().sum::<usize>() as f64, 0);
    let reaches = |&count: &usize| {
        seen += count;
        seen as f64 > wanted
    };
    levels.iter().position(reaches).unwrap_or(255)
}

/// The lightness from which on a pixel is paper. It errs towards ink, since a faint wall that is lost lets a route
/// through.
fn palest_ink(levels: &[usize; 256]) -> usize {
    const CLEARLY_DARKER: usize = 36;
    let (darkest, total) = (level_at(levels, 0.001), levels.iter().sum::<usize>());
    let middle = (darkest + level_at(levels, 0.999)) / 2;
    let paper =
        (middle..256).max_by_key(|&level| levels[level.saturating_sub(4)..=level].iter().sum::<usize>()).unwrap_or(255);
    let contrast = paper.saturating_sub(darkest);
    if contrast < CLEARLY_DARKER / 2 {
        return 0;
    }
    let cut = paper - (contrast / 4).max(CLEARLY_DARKER + 4).min(contrast / 2);
    // A flat grey that covers much of the image is a wall, however dark the other walls are; unless it is nearly paper.
    let is_flat =
        |&level: &usize| 200 * levels[level] > total && levels[level] > 8 * levels[level - 2].max(levels[level + 2]);
    let below_paper = cut.max(2)..paper.saturating_sub(CLEARLY_DARKER / 2);
    match below_paper.clone().rfind(is_flat) {
        Some(level) if level + CLEARLY_DARKER < paper => level + 1,
        // On paper with no grain at all, the faintest tone is not noise.
        None if levels[below_paper.end..paper - 1].iter().all(|&count| count == 0) => below_paper.end.max(cut),
        _ => cut,
    }
}
