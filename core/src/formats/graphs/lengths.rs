//! Lengths as other programs write them: with exponents, decimal commas, and more places than a maze keeps.

use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::limits;
use crate::base::number::Length;
use crate::base::source::Span;
use crate::base::wording::abridged;
use crate::formats::{Job, ambiguous, bad_file};

const PLACES_KEPT: i64 = 9;
/// A program that keeps a number in 64 bits has so many digits of it right, and may write more.
const DIGITS_OF_A_FLOAT: usize = 15;

pub(super) fn is_number(text: &str) -> bool {
    let digits = text.trim().trim_start_matches(['-', '+']);
    digits.starts_with(|c: char| c.is_ascii_digit() || c == '.') && digits.replace(',', ".").parse::<f64>().is_ok()
}

/// A unit after a number makes it no length, but it is still worth a word.
pub(super) fn is_measure(text: &str) -> bool {
    text.split_whitespace().next().is_some_and(is_number)
}

#[derive(Default)]
pub(super) struct Lengths {
    /// Whether `1,234` is surely less than 2, as in a file with semicolons between its fields.
    pub has_decimal_commas: bool,
    /// The decimal mark that was met first.
    mark: Option<(char, Span)>,
    has_rounded: bool,
    has_whole: bool,
    /// The first length such as `1.200`, for as long as every length with a point is like that.
    thousands: Option<(String, Span)>,
    has_any: bool,
    /// The first passage that has none.
    missing: Option<Span>,
}

impl Lengths {
    /// The length of a passage that gives none.
    pub fn missing(&mut self, passage: Span) -> Length {
        self.missing.get_or_insert(passage);
        Length::ONE
    }

    pub fn read(&mut self, text: &str, span: Span, job: &mut Job) -> Result<Length, Diagnostic> {
        self.has_any = true;
        if let Ok(whole) = text.parse::<u32>() {
            self.has_whole |= whole > 0;
            return Ok(Length::ONE.times(whole.into()));
        }
        let no_number = |help: &str| bad_file(format!("`{}` is not a length", abridged(text)), help).at(span);
        let (digits, exponent) = decimal(text.strip_prefix('+').unwrap_or(text))
            .ok_or_else(|| no_number("a length is a number, 0 or more, with no unit and no mark for thousands"))?;
        self.check_mark(text, span)?;
        let (billionths, is_rounded) = billionths(&digits, exponent)
            .filter(|&(billionths, _)| billionths <= limits::PASSAGE_LENGTH * Length::ONE.0)
            .ok_or_else(|| Diagnostic::limit("this passage is too long", "10^18", "").at(span))?;
        if is_rounded && !std::mem::replace(&mut self.has_rounded, true) {
            let message = format!("lengths are rounded to 9 decimal places, so this one is {}", Length(billionths));
            let help = "to keep every digit, multiply all the lengths by a power of ten";
            job.warnings.push(Diagnostic::new(Code::Rounded, message).with_help(help).at(span));
        }
        Ok(Length(billionths))
    }

    /// Refuses a mark that may be one for thousands.
    fn check_mark(&mut self, text: &str, span: Span) -> Result<(), Diagnostic> {
        let Some((at, mark)) = text.char_indices().find(|&(_, c)| c == '.' || c == ',') else { return Ok(()) };
        let is_first = self.mark.is_none();
        let (first, first_span) = *self.mark.get_or_insert((mark, span));
        let help = "write lengths with one decimal mark, and with no mark for thousands";
        if mark != first {
            let error = ambiguous("some lengths have a point and some a comma, so one may mark thousands", help);
            return Err(error.with_label(first_span, "the other mark").at(span));
        }
        let is_thousands = (1..=3).contains(&at) && text.len() == at + 4 && !text.starts_with('0');
        if mark == ',' && is_thousands && is_first && !self.has_decimal_commas {
            let message = format!("`{text}` could be {} or {}", text.replace(',', "."), text.replace(',', ""));
            return Err(ambiguous(message, "write it in one of those two ways").at(span));
        }
        if !is_thousands || is_first && mark == '.' && self.has_decimal_commas {
            self.thousands = is_thousands.then(|| (text.into(), span));
        }
        Ok(())
    }

    /// Tells what shows only when all the lengths are known: one that is missing, or points that may mark thousands.
    pub fn finish(self, job: &mut Job) -> Result<(), Diagnostic> {
        if self.has_any && self.missing.is_some() {
            let message = "other passages have a length and this one has none, so it is given 1";
            job.doubt(message, "write its length, even if that is 1", self.missing);
        }
        self.thousands.filter(|_| self.has_whole).map_or(Ok(()), |(text, span)| {
            let (whole, decimal) = (text.replace('.', ""), text.replace('.', ","));
            let message = format!("`{text}` could be {whole}, or a number with three decimal places");
            Err(ambiguous(message, format!("write {whole} or {decimal}")).at(span))
        })
    }
}

/// The digits of a number, and the power of ten of the last.
fn decimal(text: &str) -> Option<(String, i64)> {
    let (number, exponent) = text
        .split_once(['e', 'E'])
        .map_or(Some((text, 0)), |(number, exponent)| Some((number, i64::from(exponent.parse::<i32>().ok()?))))?;
    let (whole, decimals) = number.split_once(['.', ',']).unwrap_or((number, ""));
    let digits = [whole, decimals].concat();
    (!digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit()))
        .then(|| (digits, exponent - decimals.len() as i64))
}

/// The number in billionths, halves rounded up, and whether that changed it. `None` if it is too large.
fn billionths(digits: &str, exponent: i64) -> Option<(u128, bool)> {
    let (digits, shift) = (digits.trim_start_matches('0'), exponent + PLACES_KEPT);
    if digits.is_empty() {
        return Some((0, false));
    }
    if shift >= 0 {
        return Some((
            digits.parse::<u128>().ok()?.checked_mul(10u128.checked_pow(u32::try_from(shift).ok()?)?)?,
            false,
        ));
    }
    let Ok(kept) = usize::try_from(digits.len() as i64 + shift) else { return Some((0, true)) };
    let (kept, dropped) = digits.split_at(kept);
    let whole = if kept.is_empty() { 0 } else { kept.parse::<u128>().ok()? };
    let is_all = |digits: &str, digit: char| digits.chars().all(|own| own == digit);
    let trusted = dropped.get(..DIGITS_OF_A_FLOAT.saturating_sub(kept.len())).filter(|trusted| !trusted.is_empty());
    let is_noise = trusted.is_some_and(|trusted| is_all(trusted, '0') || is_all(trusted, '9'));
    Some((whole.checked_add(u128::from(dropped >= "5"))?, !is_noise && !is_all(dropped, '0')))
}
