//! What each column of a table, or each attribute of some edges, means. That is settled once for a file.
//!
//! A column is used, or is named: in a warning if it may change an answer, and otherwise in a remark.

use super::builder::Builder;
use super::headings::{begins_as_length, forward_of, is_among, names_length, names_no_measure, names_unit, plain};
use super::lengths::{Lengths, is_measure, is_number};
use super::ways::{Topic, Way, say_it_for_all, truth};
use crate::base::diagnostic::Diagnostic;
use crate::base::help::{Help, option};
use crate::base::number::Length;
use crate::base::source::Span;
use crate::base::wording::{abridged, quoted_series};
use crate::formats::{Job, ambiguous, bad_file};
use crate::model::maze::{Passage, PlaceId};

/// So many values show what a column holds.
pub(super) const VALUES_LOOKED_AT: usize = 1000;

/// What one passage has in one column. It is never empty.
#[derive(Clone, Copy)]
pub(super) struct Entry<'a> {
    pub text: &'a str,
    pub span: Span,
}

/// A heading, and how many of its first values are of each kind.
pub(super) struct Column {
    heading: String,
    span: Span,
    topic: Topic,
    values: usize,
    numbers: usize,
    /// Numbers, with a unit or without.
    measures: usize,
    ways: usize,
    /// Such as `yes` and `no`, but not 1 and 0.
    truths: usize,
    has_one_way: bool,
    has_timestamp: bool,
}

impl Column {
    pub fn new(heading: &str, span: Span) -> Column {
        Column {
            heading: heading.into(),
            span,
            topic: Topic::of(heading),
            values: 0,
            numbers: 0,
            measures: 0,
            ways: 0,
            truths: 0,
            has_one_way: false,
            has_timestamp: false,
        }
    }

    pub fn note(&mut self, text: &str) {
        /// Seconds since 1970, from 1973 on.
        const TIMESTAMP: f64 = 1e8;
        if self.values == VALUES_LOOKED_AT {
            return;
        }
        let way = self.topic.way(text);
        self.values += 1;
        self.numbers += usize::from(is_number(text));
        self.measures += usize::from(is_measure(text));
        self.ways += usize::from(way.is_some());
        self.has_one_way |= way.is_some_and(|way| way != Way::Both);
        self.truths += usize::from(!is_number(text) && truth(&text.to_lowercase()).is_some());
        let is_time_of_day = text.len() == 4 && text.starts_with('0') && text.parse::<u16>().is_ok();
        self.has_timestamp |=
            is_time_of_day || text.parse::<f64>().is_ok_and(|number| number.is_finite() && number >= TIMESTAMP);
    }

    fn is_numeric(&self) -> bool {
        2 * self.numbers > self.values
    }

    fn is_measured(&self) -> bool {
        2 * self.measures > self.values
    }

    fn gives_ways(&self) -> bool {
        self.values > 0 && (self.ways == self.values || self.topic < Topic::Direction && !self.is_measured())
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Layout {
    /// With the columns of the ends. Each row has a field for its length, so an empty one is a slip.
    Table([usize; 2]),
    Attributes,
}

/// The columns that have no role yet.
struct Unused<'a>(Vec<(usize, &'a Column)>);

impl<'a> Unused<'a> {
    fn all(&self, fits: impl Fn(&Column) -> bool) -> Vec<&'a Column> {
        self.0.iter().map(|&(_, column)| column).filter(|column| fits(column)).collect()
    }

    fn take(&mut self, fits: impl Fn(&Column) -> bool) -> Option<usize> {
        let at = self.0.iter().position(|(_, column)| fits(column))?;
        Some(self.0.remove(at).0)
    }

    fn take_called(&mut self, name: &str) -> Option<usize> {
        self.take(|column| plain(&column.heading) == name)
    }

    fn take_wanted(&mut self, wanted: &str, job: &Job) -> Result<usize, Diagnostic> {
        let innermost = |column: &Column| column.heading.rsplit('.').next() == Some(wanted);
        let found = self.take(|column| column.heading == wanted).or_else(|| self.take_called(&plain(wanted)));
        found.or_else(|| self.take(innermost)).ok_or_else(|| {
            let headings = || self.0.iter().map(|(_, column)| column.heading.as_str());
            let help = match self.all(Column::is_numeric).first() {
                Some(column) => job.offers(&[("length", &column.heading, "takes the numbers that there are")]),
                None => Help::default(),
            };
            let error = bad_file(
                format!("no passage has a column or an attribute called `{}`", abridged(wanted)),
                help + "with no `length:`, the usual lengths are taken",
            );
            let error = error.suggesting(wanted, headings());
            self.0.first().into_iter().fold(error, |error, (_, column)| error.at(column.span))
        })
    }

    /// The columns of numbers that are headed by a unit. Beside `max`, `min` is none.
    fn units(&self) -> Vec<&'a Column> {
        let has_max = !self.all(|column| plain(&column.heading) == "max").is_empty();
        let is_unit = |column: &Column| names_unit(&column.heading) && !(has_max && plain(&column.heading) == "min");
        self.all(|column| is_unit(column) && column.is_numeric() && !column.has_timestamp)
    }

    fn take_length(&mut self, layout: Layout, job: &Job) -> Result<Option<usize>, Diagnostic> {
        let is_table = layout != Layout::Attributes;
        let usual = if is_table { None } else { self.take_called("length").or_else(|| self.take_called("weight")) };
        if usual.is_some() {
            return Ok(usual);
        }
        let mut likely = self.all(|column| begins_as_length(&column.heading) && (is_table || column.is_numeric()));
        if likely.is_empty() {
            let has_numbers = if is_table { Column::is_measured } else { Column::is_numeric };
            likely = self.all(|column| names_length(&column.heading) && has_numbers(column));
        }
        let units = self.units();
        match (&likely[..], &units[..]) {
            (&[only], _) | ([], &[only]) => Ok(self.take(|column| std::ptr::eq(column, only))),
            ([], _) => Ok(None),
            _ if self.all(|column| plain(&column.heading) == "length").len() == 1 => Ok(self.take_called("length")),
            ([one, other, ..], _) => {
                let offers = job.offers(&[
                    ("length", &one.heading, "takes the first"),
                    ("length", &other.heading, "takes the second"),
                ]);
                let message =
                    format!("the lengths could be `{}` or `{}`", abridged(&one.heading), abridged(&other.heading));
                let error = ambiguous(message, offers + "a column that is called `length` is always taken");
                Err(error.with_label(one.span, "this").with_label(other.span, "or this").at(other.span))
            }
        }
    }

    /// Warns of numbers that may be the lengths. `length` is the heading of those that were taken.
    fn doubt_numbers(&self, length: Option<&str>, job: &mut Job) {
        const MOST_WARNINGS: usize = 3;
        let measures = self.all(|column| column.is_measured() && !names_no_measure(&column.heading));
        let Some(length) = length else {
            for column in measures.into_iter().take(MOST_WARNINGS) {
                passed_over(&column.heading, column.span, job);
            }
            return;
        };
        if let Some(column) = measures.iter().find(|column| forward_of(&column.heading).is_some()) {
            let message = format!("`{}` is passed over, so the way back is as long", abridged(&column.heading));
            job.doubt(message, "call the two columns `cost` and `reverse_cost`, or the like", Some(column.span));
        }
        let is_sure = job.options.length.is_some() || is_among(&plain(length), "length distance weight");
        if let Some(unit) = self.units().first().filter(|_| !is_sure) {
            let message = format!("the lengths are `{}`, and not `{}`", abridged(length), abridged(&unit.heading));
            let offers = job.offers(&[("length", &unit.heading, "takes the other")]);
            job.doubt(message, offers + option("length", length) + " says so", Some(unit.span));
        }
    }

    /// Warns of a column that may say which passages are one-way. With `is_any`, any column of yes and no may.
    fn doubt_ways(&self, is_any: bool, job: &mut Job) {
        let may_be_ways = |column: &Column| {
            let is_about_ways = column.topic != Topic::Other && !column.is_measured();
            column.has_one_way || column.values > 0 && (is_about_ways || is_any && column.truths == column.values)
        };
        if let Some(column) = self.all(may_be_ways).first().filter(|_| job.options.one_way.is_none()) {
            let message = format!("`{}` is passed over, so it makes no passage one-way", abridged(&column.heading));
            let help = Help::from("if it should, have just one column `one_way`, of `yes` and `no`") + say_it_for_all();
            job.doubt(message, help, Some(column.span));
        }
    }

    fn tell(&self, job: &mut Job) {
        let written = self.all(|column| column.values > 0);
        if !written.is_empty() {
            let headings = written.iter().map(|column| abridged(&column.heading));
            job.remarks.push(format!("without {}", quoted_series(headings, "and")));
        }
    }
}

/// Warns of numbers that are passed over where no length is taken.
pub(super) fn passed_over(name: &str, span: Span, job: &mut Job) {
    let help = match job.tried("length", name) {
        Some(_) => Help::from("if these are the lengths, write ") + option("length", name),
        None => "to be lengths, they would all have to be plain numbers, 0 or more".into(),
    };
    job.doubt(format!("`{}` is passed over, so every length is 1", abridged(name)), help, Some(span));
}

/// The column that has each role.
#[derive(Default)]
pub(super) struct Roles {
    pub length: Option<usize>,
    /// As pgRouting has it: the length of the way back. Where either length is below 0, there is no such way.
    length_back: Option<usize>,
    way: Option<(usize, Topic)>,
    name: Option<usize>,
    line: Option<usize>,
    needs_lengths: bool,
    pub lengths: Lengths,
}

/// A passage as its format gives it, before its columns are looked at.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub ends: [PlaceId; 2],
    pub way: Way,
    pub span: Span,
}

impl Roles {
    /// For rows of two places and perhaps a length.
    pub fn without_headings() -> Roles {
        Roles { length: Some(2), ..Roles::default() }
    }

    pub fn of(columns: &[Column], layout: Layout, job: &mut Job) -> Result<Roles, Diagnostic> {
        let is_end = |at: &usize| matches!(layout, Layout::Table(ends) if ends.contains(at));
        let mut unused = Unused(columns.iter().enumerate().filter(|(at, _)| !is_end(at)).collect());
        let length = match &job.options.length {
            Some(wanted) => Some(unused.take_wanted(wanted, job)?),
            None => unused.take_length(layout, job)?,
        };
        let forward = length.map(|length| plain(&columns[length].heading));
        let length_back = unused.take(|column| forward.is_some() && forward_of(&column.heading) == forward);
        let name = unused.take_called("name");
        let line = unused.take_called("line");
        let clearest = unused.all(Column::gives_ways).iter().map(|column| column.topic).min();
        let way = unused.take(|column| column.gives_ways() && Some(column.topic) == clearest).zip(clearest);
        job.remarks.push(match length {
            Some(length) => format!("lengths from `{}`", abridged(&columns[length].heading)),
            None => "every length is 1".into(),
        });
        unused.doubt_numbers(length.map(|length| columns[length].heading.as_str()), job);
        unused.doubt_ways(way.is_none() && layout != Layout::Attributes, job);
        unused.tell(job);
        let needs_lengths = layout != Layout::Attributes && length.is_some();
        Ok(Roles { length, length_back, way, name, line, needs_lengths, lengths: Lengths::default() })
    }

    pub fn has_ways(&self) -> bool {
        self.way.is_some() || self.length_back.is_some()
    }

    /// What a passage's columns say of its way, and where.
    pub fn way<'a>(&self, entry: impl Fn(usize) -> Option<Entry<'a>>) -> Result<Option<(Way, Span)>, Diagnostic> {
        let Some((Entry { text, span }, topic)) = self.way.and_then(|(at, topic)| Some((entry(at)?, topic))) else {
            return Ok(None);
        };
        let help = if topic < Topic::Direction { "write `true` or `false`" } else { "write `one-way` or `two-way`" };
        let unclear = || bad_file(format!("`{}` does not say whether the passage is one-way", abridged(text)), help);
        Ok(Some((topic.way(text).ok_or_else(|| unclear().at(span))?, span)))
    }

    /// `told` is what its columns say of its way, if they are to be followed.
    pub fn add<'a>(
        &mut self,
        edge: Edge,
        told: Option<Way>,
        entry: impl Fn(usize) -> Option<Entry<'a>>,
        builder: &mut Builder,
        job: &mut Job,
    ) -> Result<(), Diagnostic> {
        let told = match job.options.one_way {
            Some(true) if told.unwrap_or(edge.way) == Way::Back => Some(Way::Back),
            Some(is_one_way) => Some(Way::forward_if(is_one_way)),
            None => told,
        };
        let there = self.length_in(self.length.and_then(&entry), edge.span, job)?;
        let Some(column) = self.length_back else {
            let passage = told.unwrap_or(edge.way).passage(edge.ends, there.unwrap_or(Length::ONE));
            return self.put(passage, &entry, builder, job);
        };
        let there = there.filter(|_| told != Some(Way::Back));
        let back = self.length_in(entry(column), edge.span, job)?.filter(|_| told != Some(Way::Forward));
        let ways = if there == back { &[(Way::Both, there)][..] } else { &[(Way::Forward, there), (Way::Back, back)] };
        for &(way, length) in ways {
            if let Some(length) = length {
                self.put(way.passage(edge.ends, length), &entry, builder, job)?;
            }
        }
        Ok(())
    }

    fn put<'a>(
        &self,
        passage: Passage,
        entry: impl Fn(usize) -> Option<Entry<'a>>,
        builder: &mut Builder,
        job: &mut Job,
    ) -> Result<(), Diagnostic> {
        builder.passage(passage, self.name.and_then(&entry).map(|name| (name.text, name.span)), job)?;
        builder.put_on(self.line.and_then(&entry).map(|line| line.text));
        Ok(())
    }

    /// `None` if there is no such way.
    fn length_in(&mut self, entry: Option<Entry>, whole: Span, job: &mut Job) -> Result<Option<Length>, Diagnostic> {
        match entry {
            Some(Entry { text, .. }) if self.length_back.is_some() && text.starts_with('-') && is_number(text) => {
                Ok(None)
            }
            Some(Entry { text, span }) => self.lengths.read(text.trim(), span, job).map(Some),
            None if self.needs_lengths => Err(bad_file("this passage has no length", "fill it in").at(whole)),
            None => Ok(Some(self.lengths.missing(whole))),
        }
    }
}
