//! Which column or attribute holds the lengths, and what to say of the numbers that are passed over.

use std::borrow::Cow;

use super::lengths::Lengths;
use crate::base::diagnostic::Diagnostic;
use crate::base::number::Length;
use crate::base::source::Span;
use crate::base::wording::abridged;
use crate::formats::hints::with_option;
use crate::formats::{Job, bad_file};

const LENGTHS: [&str; 4] = ["length", "distance", "weight", "cost"];

#[derive(Clone)]
pub(super) struct Attribute<'a> {
    pub name: Cow<'a, str>,
    pub value: Cow<'a, str>,
    pub span: Span,
}

impl Attribute<'_> {
    pub fn is_true(&self) -> bool {
        ["true", "yes", "1"].iter().any(|word| self.value.trim().eq_ignore_ascii_case(word))
    }
}

/// The words of a heading in lower case, however they are joined: `distanceKm`, `total_distance`.
fn words(heading: &str) -> Vec<String> {
    let mut spaced = String::new();
    for (c, before) in heading.chars().zip(std::iter::once(' ').chain(heading.chars())) {
        spaced.extend((c.is_uppercase() && before.is_lowercase()).then_some(' '));
        spaced.extend(c.to_lowercase());
    }
    spaced.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).map(String::from).collect()
}

/// As `Distance (km)` does.
pub(super) fn begins_as_length(heading: &str) -> bool {
    let first = heading.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
    LENGTHS.iter().any(|word| first.eq_ignore_ascii_case(word))
}

pub(super) fn names_length(heading: &str) -> bool {
    words(heading).iter().any(|word| LENGTHS.contains(&word.trim_end_matches('s')))
}

/// Whether its numbers only tell things apart.
pub(super) fn names_a_key(heading: &str) -> bool {
    words(heading)
        .last()
        .is_none_or(|word| ["id", "edgeid", "key", "index", "unnamed", "line"].contains(&word.as_str()))
}

pub(super) fn is_number(text: &str) -> bool {
    let digits = text.trim().trim_start_matches(['-', '+']);
    digits.starts_with(|c: char| c.is_ascii_digit() || c == '.') && digits.replace(',', ".").parse::<f64>().is_ok()
}

/// A unit after a number makes it no length, but it is still worth a word.
pub(super) fn is_measure(text: &str) -> bool {
    text.split_whitespace().next().is_some_and(is_number)
}

/// Warns of numbers that are passed over where no length is taken.
pub(super) fn passed_over(name: &str, span: Span, job: &mut Job) {
    let help = match job.tried("length", name) {
        Some(_) => format!("if these are the lengths, write {}", with_option("length", name)),
        None => "to be lengths, they would all have to be plain numbers, 0 or more".into(),
    };
    job.doubt(format!("`{}` is passed over, so every length is 1", abridged(name)), help, Some(span));
}

/// The lengths in a format whose passages have attributes with names.
#[derive(Default)]
pub(super) struct Measures {
    pub lengths: Lengths,
    taken: Option<String>,
    /// The first attribute that holds a number and is not taken.
    other: Option<(String, Span)>,
}

impl Measures {
    pub fn take(&mut self, attribute: &Attribute, job: &mut Job) -> Result<Length, Diagnostic> {
        self.taken.get_or_insert_with(|| attribute.name.to_string());
        // Graphviz writes `length=""` for an edge that has none.
        let value = attribute.value.trim();
        if value.is_empty() { Ok(Length::ONE) } else { self.lengths.read(value, attribute.span, job) }
    }

    pub fn pass_over(&mut self, Attribute { name, value, span }: &Attribute) {
        if self.other.is_none() && self.taken.is_none() && is_measure(value) && !names_a_key(name) {
            self.other = Some((name.to_string(), *span));
        }
    }

    /// From the attribute that `length:` names; or else from `length`, `weight`, or the only one that is called like
    /// those.
    pub fn length(&mut self, attributes: &[Attribute], job: &mut Job) -> Result<Length, Diagnostic> {
        let called = |name: &str| attributes.iter().find(|attribute| attribute.name.eq_ignore_ascii_case(name));
        let only = || {
            let is_same = |name: &str| self.taken.as_ref().map_or_else(|| names_length(name), |taken| taken == name);
            let mut likely = attributes.iter().filter(|each| is_same(&each.name) && is_number(&each.value));
            likely.next().filter(|_| likely.next().is_none())
        };
        let found = match &job.options.length {
            Some(name) => called(name),
            None => called("length").or_else(|| called("weight")).or_else(only),
        };
        if let Some(attribute) = found {
            return self.take(attribute, job);
        }
        attributes.iter().for_each(|attribute| self.pass_over(attribute));
        Ok(Length::ONE)
    }

    pub fn finish(self, job: &mut Job) -> Result<(), Diagnostic> {
        match (self.taken, &job.options.length, self.other) {
            (Some(name), ..) => job.remarks.push(format!("lengths from `{}`", abridged(&name))),
            (None, Some(name), other) => {
                let other =
                    other.map(|(other, _)| job.offers(&[("length", &other, "takes the numbers that there are")]));
                let help = other.unwrap_or_default() + "with no `length:`, the usual lengths are taken";
                return Err(bad_file(format!("no edge has an attribute called `{name}`"), help));
            }
            (None, None, Some((name, span))) => passed_over(&name, span, job),
            (None, None, None) => {}
        }
        self.lengths.finish()
    }
}
