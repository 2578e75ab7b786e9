//! The lines of a maze's body, and places.

use compact_str::CompactString;

use super::ast::{
    Arrow, Computed, Edit, Expr, Joint, Name, PassageOptions, Place, PlaceKind, Selector, StatementKind, Stop,
};
use super::grammar::{Pair, Pairs, Parsed, Reader, Rule, last, next};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::source::normalised;

/// `007` is the number 7.
pub(super) fn bare_name(text: &str) -> CompactString {
    match text.trim_start_matches('0') {
        "" => "0".into(),
        trimmed => normalised(trimmed),
    }
}

pub(super) fn arrow(text: &str) -> Arrow {
    match text {
        text if text.ends_with(['>', '→']) => Arrow::Forward,
        text if text.starts_with(['<', '←']) => Arrow::Backward,
        _ => Arrow::Both,
    }
}

pub(super) fn computed(stem: Option<Name>, parts: Vec<Expr>) -> PlaceKind {
    PlaceKind::Computed(Box::new(Computed { stem, parts }))
}

impl Reader<'_> {
    pub fn passages(&self, pair: Pair) -> Parsed<StatementKind> {
        let mut stops: Vec<Stop> = Vec::with_capacity(2);
        let mut options: Option<Box<PassageOptions>> = None;
        let mut last_arrow = None;
        for part in pair.into_inner() {
            match part.as_rule() {
                Rule::colon => options.get_or_insert_default().name = stops.pop().map(|stop| stop.place),
                Rule::arrow => last_arrow = Some(arrow(part.as_str())),
                Rule::fan if stops.len() > 2 => return Err(super::mistakes::chain_and_fan().at(self.span(&part))),
                Rule::fan => {
                    let joint = last_arrow.map_or(Joint::First, Joint::ToFirst);
                    stops.extend(self.places(part.into_inner())?.into_iter().map(|place| Stop { place, joint }));
                }
                rule @ (Rule::length | Rule::times | Rule::line) => {
                    let span = self.span(&part);
                    let options = options.get_or_insert_default();
                    let (word, slot) = match rule {
                        Rule::length => ("length", &mut options.length),
                        Rule::line => ("on", &mut options.line),
                        _ => ("times", &mut options.times),
                    };
                    if slot.replace(self.primary(last(part))?).is_some() {
                        let message = format!("`{word}` is given twice");
                        return Err(Diagnostic::new(Code::Syntax, message).at(span).with_help("keep one of them"));
                    }
                }
                _ => stops
                    .push(Stop { place: self.place(part)?, joint: last_arrow.map_or(Joint::First, Joint::ToPrevious) }),
            }
        }
        if let Some(PassageOptions { name: Some(name), times, .. }) = options.as_deref()
            && (stops.len() > 2 || times.is_some())
        {
            return Err(Diagnostic::new(Code::Syntax, "a name belongs to one passage, and this line makes several")
                .at(name.span)
                .with_help("write each named passage on a line of its own"));
        }
        Ok(StatementKind::Passages { stops: stops.into(), options })
    }

    pub fn edit(&self, pair: Pair) -> Parsed<Edit> {
        let rule = pair.as_rule();
        let mut parts = pair.into_inner();
        let first = next(&mut parts);
        Ok(match rule {
            Rule::position => {
                let position = parts.next_back().expect("a position follows `at`");
                let span = self.span(&position);
                let coordinates = self.expressions(position.into_inner())?.try_into().map_err(|_| {
                    Diagnostic::new(Code::Syntax, "a position is a row and a column")
                        .at(span)
                        .with_help("as in `A at (3, 4)`")
                })?;
                Edit::Position { place: self.place(first)?, coordinates }
            }
            Rule::label => {
                let label = self.place(next(&mut parts))?;
                next(&mut parts);
                Edit::Label { label, places: self.places(parts)? }
            }
            Rule::places => Edit::Places(self.places(parts)?),
            Rule::ends if first.as_rule() == Rule::kw_start => Edit::Start(self.places(parts)?),
            Rule::ends => Edit::Goal(self.places(parts)?),
            Rule::remove => Edit::Remove(self.selectors(parts)?),
            Rule::open => Edit::Open(self.places(parts)?),
            Rule::mark => {
                let sign = next(&mut parts);
                let sign = (sign.as_rule() != Rule::kw_shaded).then(|| self.expression(sign)).transpose()?;
                next(&mut parts);
                let spots = parts.by_ref().take_while(|part| part.as_rule() != Rule::kw_if);
                let spots = spots.map(|spot| self.place(spot)).collect::<Parsed<_>>()?;
                Edit::Mark { sign, spots, condition: parts.next().map(|pair| self.expression(pair)).transpose()? }
            }
            _ => Edit::Diagonals,
        })
    }

    pub fn places(&self, pairs: Pairs) -> Parsed<Vec<Place>> {
        pairs.map(|pair| self.place(pair)).collect()
    }

    pub fn selectors(&self, pairs: Pairs) -> Parsed<Vec<Selector>> {
        let selector = |pair: Pair| {
            let span = self.span(&pair);
            let mut parts = pair.into_inner();
            let first = self.place(next(&mut parts))?;
            let second = match parts.next() {
                Some(between) => Some((arrow(between.as_str()), self.place(next(&mut parts))?)),
                None => None,
            };
            Ok(Selector { first, second, span })
        };
        pairs.map(selector).collect()
    }

    pub fn place(&self, pair: Pair) -> Parsed<Place> {
        let span = self.span(&pair);
        let text = pair.as_str();
        let kind = match pair.as_rule() {
            Rule::string => PlaceKind::Quoted(Box::new(self.primary(pair)?)),
            Rule::group => computed(None, vec![self.primary(pair)?]),
            Rule::computed => computed(None, self.expressions(pair.into_inner())?),
            _ if text.ends_with(')') => {
                let mut parts = pair.into_inner();
                let stem = self.name(&next(&mut parts));
                computed(Some(stem), self.expressions(next(&mut parts).into_inner())?)
            }
            _ => PlaceKind::Bare(bare_name(text)),
        };
        Ok(Place { kind, span })
    }
}
