//! Lines of text and rows of tables, as strips that lie one under another and between which a page may end.

use crate::base::point::Point;
use crate::output::scene::{Align, Lettering, Pen, Placement, Role, Scene};

/// Its top left corner is the origin.
pub(crate) struct Strip {
    pub scene: Scene,
    pub height: f64,
}

/// Headings, and then the rows.
pub(crate) struct Table {
    pub rows: Vec<Vec<String>>,
    /// For each column, whether it is of numbers, which are aligned on the right.
    pub has_numbers: Vec<bool>,
}

impl Strip {
    pub fn blank(height: f64) -> Strip {
        Strip { scene: Scene::default(), height }
    }
}

/// As one scene, with its height.
pub(crate) fn stacked(strips: impl IntoIterator<Item = Strip>) -> (Scene, f64) {
    let mut whole = Scene::default();
    let mut top = 0.0;
    for Strip { scene, height } in strips {
        whole.place(scene, Placement::at(Point::new(0.0, top)));
        top += height;
    }
    (whole, top)
}

/// The lines make a block in the middle of the width.
fn aligned(lines: Vec<String>, align: Align, lettering: &Lettering, width: f64) -> Vec<Strip> {
    let block = lines.iter().map(|line| lettering.width(line)).fold(0.0, f64::max);
    let edge = (width - block) / 2.0 + align.share() * block;
    let strip = |line: String| {
        let words = line.trim_start();
        let indent = if align == Align::Left { lettering.width(&line[..line.len() - words.len()]) } else { 0.0 };
        let mut strip = Strip::blank(lettering.leading());
        strip.scene.aligned_text(words, Point::new(edge + indent, strip.height / 2.0), align, lettering, Role::Words);
        strip
    };
    lines.into_iter().map(strip).collect()
}

/// Its lines are about equally long.
pub(crate) fn centred(text: &str, lettering: &Lettering, width: f64) -> Vec<Strip> {
    let widest = lettering.wrapped(text, width);
    if widest.len() < 2 {
        return aligned(widest, Align::Middle, lettering, width);
    }
    let words = |lines: &[String]| lines.iter().map(|line| line.split_whitespace().count()).sum::<usize>();
    let is_as_good = |lines: &Vec<String>| lines.len() == widest.len() && words(lines) == words(&widest);
    let mut narrower = (5..10).map(|tenths| lettering.wrapped(text, width * f64::from(tenths) / 10.0));
    aligned(narrower.find(is_as_good).unwrap_or(widest), Align::Middle, lettering, width)
}

/// A few lines are centred. More are easier to read from a straight left edge.
pub(crate) fn paragraphs(text: &str, lettering: &Lettering, width: f64) -> Vec<Strip> {
    const MOST_CENTRED: usize = 2;
    match lettering.wrapped(text, width) {
        lines if lines.len() > MOST_CENTRED => aligned(lines, Align::Left, lettering, width),
        _ => centred(text, lettering, width),
    }
}

impl Table {
    fn gap(lettering: &Lettering) -> f64 {
        1.4 * lettering.size
    }

    /// Of each column, if nothing is wrapped.
    fn widths(&self, lettering: &Lettering) -> Vec<f64> {
        let bold = lettering.clone().bold();
        let widest = |column: usize| {
            let cells = self.rows[1..].iter().flat_map(|row| row[column].lines());
            // A little more, so that rounding wraps nothing.
            0.1 + cells.map(|line| lettering.width(line)).fold(bold.width(&self.rows[0][column]), f64::max)
        };
        (0..self.has_numbers.len()).map(widest).collect()
    }

    pub fn width(&self, lettering: &Lettering) -> f64 {
        self.widths(lettering).iter().map(|width| width + Table::gap(lettering)).sum()
    }

    /// The narrow columns keep their widths, and the others share what is left.
    fn squeezed(&self, lettering: &Lettering, room: f64) -> Vec<f64> {
        let mut widths = self.widths(lettering);
        let mut order = Vec::from_iter(0..widths.len());
        order.sort_by(|&a, &b| widths[a].total_cmp(&widths[b]));
        let mut left = room - Table::gap(lettering) * widths.len() as f64;
        for (done, &column) in order.iter().enumerate() {
            widths[column] = widths[column].min(left / (order.len() - done) as f64);
            left -= widths[column];
        }
        widths
    }

    /// In the middle of the room. `None` if that has no room for a few letters in each column.
    pub fn strips(&self, lettering: &Lettering, room: f64) -> Option<Vec<Strip>> {
        let gap = Table::gap(lettering);
        if room < self.width(lettering).min((gap + 2.0 * lettering.size) * self.has_numbers.len() as f64) {
            return None;
        }
        let widths = self.squeezed(lettering, room);
        let whole: f64 = widths.iter().map(|width| width + gap).sum();
        let [left, right] = [room - whole, room + whole].map(|edge| edge / 2.0);
        let padding = 0.2 * lettering.size;
        let mut strips = Vec::new();
        for (number, row) in self.rows.iter().enumerate() {
            let lettering = Lettering { is_bold: number == 0, ..lettering.clone() };
            let cells = Vec::from_iter(row.iter().zip(&widths).map(|(cell, &width)| lettering.wrapped(cell, width)));
            strips.push(Strip::blank(padding));
            for line in 0..cells.iter().map(Vec::len).max().unwrap_or(0).max(1) {
                let mut strip = Strip::blank(lettering.leading());
                let mut edge = left + gap / 2.0;
                for ((cell, width), &has_numbers) in cells.iter().zip(&widths).zip(&self.has_numbers) {
                    let align = if has_numbers { Align::Right } else { Align::Left };
                    let at = Point::new(edge + align.share() * width, strip.height / 2.0);
                    let words = cell.get(line).map_or("", String::as_str);
                    strip.scene.aligned_text(words, at, align, &lettering, Role::Words);
                    edge += width + gap;
                }
                strips.push(strip);
            }
            let mut rule = Strip::blank(padding);
            let (role, width) = if number == 0 { (Role::Wall, 0.08) } else { (Role::Faint, 0.04) };
            let pen = Pen::flush(width * lettering.size);
            rule.scene.rule(Point::new(left, padding), Point::new(right, padding), role, pen);
            strips.push(rule);
        }
        Some(strips)
    }
}
