//! The size and margins of a booklet's paper, as people write them.

use super::Arguments;
use crate::base::diagnostic::Diagnostic;
use crate::base::point::Point;
use crate::base::wording::as_string;
use crate::runtime::Outcome;
use crate::runtime::value::Value;
use crate::runtime::value::booklet::{INCH, MILLIMETRE, PAPERS, Paper};

const UNITS: [(&str, f64); 7] = [
    ("mm", MILLIMETRE),
    ("cm", 10.0 * MILLIMETRE),
    ("pt", 1.0),
    ("in", INCH),
    ("inch", INCH),
    ("inches", INCH),
    ("\"", INCH),
];

/// A larger number with no unit is more likely in millimetres than in inches.
const MOST_BARE_INCHES: f64 = 48.0;
/// The sides of a page. PDF allows no longer one.
const SIDES: std::ops::RangeInclusive<f64> = 2.0 * INCH..=198.0 * INCH;

/// A number that is not negative, and the points in its unit if it has one.
fn measure(text: &str) -> Option<(f64, Option<f64>)> {
    let text = text.trim();
    let (number, unit) =
        text.split_at(text.find(|c: char| !c.is_ascii_digit() && !".,".contains(c)).unwrap_or(text.len()));
    let unit = match unit.trim() {
        "" => None,
        unit => Some(UNITS.iter().find(|(name, _)| unit.eq_ignore_ascii_case(name))?.1),
    };
    Some((number.replace(',', ".").parse().ok()?, unit))
}

fn as_length(value: &Value) -> Result<f64, Diagnostic> {
    let text = if let Value::Number(number) = value { number.to_string() } else { value.as_text()?.to_owned() };
    match measure(&text) {
        Some((number, Some(unit))) => Ok(number * unit),
        Some((0.0, None)) => Ok(0.0),
        _ => Err(Diagnostic::bad_value(
            format!("{} is not a length", value.abridged()),
            r#"write a number and its unit, such as "0.5in" or "12mm""#,
        )),
    }
}

/// "a4 landscape" is A4 on its side.
fn as_size(value: &Value) -> Result<Point, Diagnostic> {
    let Some(upright) = value.as_text()?.trim().to_lowercase().strip_suffix("landscape").map(Value::text) else {
        return as_upright_size(value);
    };
    let Point { x, y } = as_upright_size(&upright)?;
    Ok(Point::new(x.max(y), x.min(y)))
}

fn as_upright_size(value: &Value) -> Result<Point, Diagnostic> {
    let sides =
        value.as_text()?.split_once(['x', 'X', '×']).and_then(|(width, height)| measure(width).zip(measure(height)));
    let Some(((width, own_unit), (height, unit))) = sides else {
        let names = Vec::from_iter(PAPERS.map(|(name, _)| as_string(name))).join(", ");
        let help = format!(r#"write one of {names}; or a width and a height, such as "6x9" in inches or "148x210mm""#);
        return value.as_one_of("paper", PAPERS).map_err(|error| error.with_help(help));
    };
    let Some(unit) = unit.or(own_unit).or((width.max(height) <= MOST_BARE_INCHES).then_some(INCH)) else {
        let help = format!(r#"write "{width}x{height}mm", or if you do mean inches, "{width}x{height}in""#);
        return Err(Diagnostic::bad_value(
            format!("{} would be in inches, which is very large", value.abridged()),
            help,
        ));
    };
    let size = Point::new(width * own_unit.unwrap_or(unit), height * unit);
    if !SIDES.contains(&size.x) || !SIDES.contains(&size.y) {
        let help = "each side is from 2 to 198 inches, which is 51 to 5029 mm";
        return Err(Diagnostic::bad_value(format!("{} is not a size that can be printed", value.abridged()), help));
    }
    Ok(size)
}

fn as_bleed(value: &Value) -> Result<f64, Diagnostic> {
    let help = r#"printers ask for "0.125in" or "3mm""#;
    let bleed = Some(as_length(value)?).filter(|&bleed| bleed <= INCH);
    bleed.ok_or_else(|| Diagnostic::bad_value(format!("a bleed of {} is more than an inch", value.abridged()), help))
}

pub(super) fn given(given: &Arguments) -> Outcome<Paper> {
    let usual = Paper::of_size(given.setting("paper", as_size)?);
    let paper = Paper {
        margin: given.option("margin", as_length)?.unwrap_or(usual.margin),
        gutter: given.option("gutter", as_length)?.unwrap_or(usual.gutter),
        bleed: given.option("bleed", as_bleed)?.unwrap_or(usual.bleed),
        ..usual
    };
    if paper.inside().x.min(paper.inside().y) < 1.5 * INCH {
        let help = "make `margin` or `gutter` smaller, or the paper larger";
        return Err(Diagnostic::bad_value("these margins leave less than 1.5 inches to print on", help).into());
    }
    Ok(paper)
}
