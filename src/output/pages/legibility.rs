//! Whether a drawing is large enough on its page, and the warning if it is not.

use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::point::Point;
use crate::base::wording::counted;
use crate::output::drawing::{Drawing, LEAST_LETTERS};
use crate::runtime::value::booklet::MILLIMETRE;

/// What a pencil needs.
const LEAST_CORRIDOR: f64 = 3.0 * MILLIMETRE;
/// An answer is only looked at.
const LEAST_CORRIDOR_OF_ANSWER: f64 = 2.0 * MILLIMETRE;

/// The size of a drawing on its page.
#[derive(Clone)]
pub(super) struct Measure {
    corridor: Option<f64>,
    least_corridor: f64,
    letters: Option<f64>,
    extent: Point,
}

/// The worst drawing so far, and how many are too small.
#[derive(Default)]
pub(super) struct Faults {
    worst: Option<Fault>,
    count: usize,
}

struct Fault {
    measure: Measure,
    page: usize,
    paper: Point,
    shares_page: bool,
}

impl Measure {
    pub fn of(drawing: &Drawing, scale: f64, is_answer: bool) -> Measure {
        Measure {
            corridor: drawing.corridor.map(|corridor| corridor * scale),
            least_corridor: if is_answer { LEAST_CORRIDOR_OF_ANSWER } else { LEAST_CORRIDOR },
            letters: drawing.letters.map(|letters| letters * scale),
            extent: drawing.extent() * scale,
        }
    }

    fn is_narrow(&self) -> bool {
        self.corridor.is_some_and(|corridor| corridor < self.least_corridor)
    }

    /// How many times as large it would have to be.
    fn shortfall(&self) -> f64 {
        let of_corridor = self.corridor.map_or(0.0, |corridor| self.least_corridor / corridor);
        of_corridor.max(self.letters.map_or(0.0, |letters| LEAST_LETTERS / letters))
    }

    pub fn is_legible(&self) -> bool {
        self.shortfall() <= 1.0
    }
}

impl Faults {
    pub fn note(&mut self, measure: &Measure, page: usize, paper: Point, shares_page: bool) {
        if measure.is_legible() {
            return;
        }
        self.count += 1;
        if self.worst.as_ref().is_none_or(|worst| measure.shortfall() > worst.measure.shortfall()) {
            self.worst = Some(Fault { measure: measure.clone(), page, paper, shares_page });
        }
    }

    pub fn warning(&self) -> Option<Diagnostic> {
        let Fault { measure, page, paper, shares_page } = self.worst.as_ref()?;
        let tenths = |length: f64| (10.0 * length).floor() / 10.0;
        let mut remedies = Vec::from_iter(shares_page.then(|| "put fewer on a page".to_owned()));
        let mut message = match measure.corridor.filter(|_| measure.is_narrow()) {
            Some(corridor) => {
                let least = measure.least_corridor;
                // Its margins take about three cells.
                let [across, down] =
                    [measure.extent.x, measure.extent.y].map(|side| (side / least - 3.0).max(1.0) as u64);
                remedies.push(format!("make it about {down} rows of {across} cells"));
                let [width, least] = [corridor, least].map(|length| tenths(length / MILLIMETRE + 1e-9));
                format!("on page {page} the corridors are {width} mm wide, which is under {least} mm")
            }
            None => {
                let size = tenths(measure.letters.unwrap_or_default());
                format!("on page {page} the letters of the drawing have {size} points, which is under {LEAST_LETTERS}")
            }
        };
        if self.count > 1 {
            message += &format!("; {} too small as well", counted(self.count - 1, "other drawing"));
        }
        let [width, height] =
            [paper.x, paper.y].map(|side| (side * measure.shortfall() / MILLIMETRE / 10.0).ceil() * 10.0);
        remedies.push(format!("give `booklet` a larger `paper: \"{width}x{height}mm\"`"));
        Some(Diagnostic::new(Code::HardToRead, message).with_help(remedies.join("; or ")))
    }
}
