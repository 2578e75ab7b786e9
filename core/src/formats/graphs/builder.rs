//! A maze put together from the names and passages in a file.

use crate::base::help::{Help, option};
use crate::model::maze::origin::Locator;
use compact_str::{CompactString, format_compact};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::limits;
use crate::base::source::{Span, normalised};
use crate::base::wording::{abridged, plainer};
use crate::formats::{Job, bad_file};
use crate::model::maze::{Graph, Maze, NameMap, NameSet, Passage, PassageId, PassageList, PlaceId, PlaceNames};

#[derive(Default)]
pub(super) struct Builder {
    pub places: NameSet,
    passages: PassageList,
    names: Vec<(CompactString, PassageId, Span)>,
    lines: crate::model::maze::Lines,
    /// Where each place is first written.
    spans: Vec<Span>,
}

impl Builder {
    pub fn place(&mut self, name: &str, span: Span) -> Result<PlaceId, Diagnostic> {
        // Most names have been met before, just as they are written.
        if let Some(place) = self.places.get_index_of(name) {
            return Ok(place as PlaceId);
        }
        let name = normalised(name);
        if name.is_empty() {
            return Err(bad_file("a name cannot be empty", "give this place a name").at(span));
        }
        if self.places.len() == limits::PLACES {
            return Err(Diagnostic::limit("this maze has too many places", limits::PLACES, "").at(span));
        }
        let (place, is_new) = self.places.insert_full(name);
        self.spans.extend(is_new.then_some(span));
        Ok(place as PlaceId)
    }

    /// Warns of the first few pairs of names that are nearly alike.
    fn doubt_alike_names(&self, job: &mut Job) {
        const MOST_WARNINGS: usize = 5;
        let mut seen = FxHashMap::<String, &str>::default();
        let names = self.places.iter().map(CompactString::as_str).zip(&self.spans);
        let warnings = names.filter_map(|(name, &span)| {
            let plain = plainer(name)?;
            let regular = self.places.get(plain.as_str()).map(|other| other.as_str());
            let other = regular.or_else(|| seen.insert(plain, name))?;
            let message = format!("`{}` and `{}` are read as two places", abridged(name), abridged(other));
            Some(Diagnostic::new(Code::DiffersInCase, message).with_help("if they are one, spell them alike").at(span))
        });
        job.warnings.extend(warnings.take(MOST_WARNINGS));
    }

    /// Warns of a name that is another name with more after it, as `B C` or `B 5 km` is where `B` is a place.
    pub fn doubt_longer_name(&self, job: &mut Job) {
        let goes_on = |name: &&CompactString| {
            name.split_once(' ').is_some_and(|(first, rest)| {
                self.places.contains(first)
                    && (self.places.contains(rest) || rest.starts_with(|c: char| c.is_ascii_digit()))
            })
        };
        if let Some((name, &span)) = self.places.iter().zip(&self.spans).find(|(name, _)| goes_on(name)) {
            let help = "a line is one passage, and its length a plain number; a name may be in double quotes";
            job.doubt(format!("`{}` is read as one place", abridged(name)), help, Some(span));
        }
    }

    pub fn passage(&mut self, passage: Passage, name: Option<(&str, Span)>, job: &mut Job) -> Result<(), Diagnostic> {
        job.tick(30)?;
        crate::model::maze::admit_passages(self.passages.len() + 1)?;
        let id = self.passages.len() as PassageId;
        self.names.extend(name.filter(|(name, _)| !name.is_empty()).map(|(name, span)| (normalised(name), id, span)));
        self.passages.push(passage);
        Ok(())
    }

    /// Makes the passage that was added last a part of a line.
    pub fn put_on(&mut self, line: Option<&str>) {
        self.lines.extend(
            line.filter(|line| !line.is_empty()).map(|line| (self.passages.len() as PassageId - 1, normalised(line))),
        );
    }

    pub fn finish(self, job: &mut Job) -> Result<Maze, Diagnostic> {
        if self.places.is_empty() {
            return Err(bad_file("this file names no place", "check that it was saved or copied whole"));
        }
        job.reserve(self.passages.len() * PassageList::BYTES_EACH)?;
        self.doubt_alike_names(job);
        let passage_names = self.distinct_names(job).into();
        job.locator = Some(Locator::listed(self.spans));
        let graph = Graph::new(self.places.len(), self.passages);
        Ok(Maze {
            passage_names,
            lines: self.lines.into(),
            ..Maze::new(graph, PlaceNames::new(None, self.places), crate::model::maze::Geometry::Free)
        })
    }

    /// A name stands for one thing, so passages that share theirs are numbered: `Mill Lane (1)`, `Mill Lane (2)`. That
    /// is usual in a street map, and needs a warning only where a question could mean either a place or a passage.
    fn distinct_names(&self, job: &mut Job) -> NameMap<PassageId> {
        let mut uses: FxHashMap<&str, usize> = FxHashMap::default();
        for (name, ..) in &self.names {
            *uses.entry(name).or_default() += 1;
        }
        let mut names = NameMap::default();
        let mut numbers = FxHashMap::<&str, usize>::default();
        let mut has_warned = false;
        for (name, id, span) in &self.names {
            let mut own = name.clone();
            if uses[name.as_str()] > 1 || self.places.contains(name) {
                while uses.contains_key(own.as_str()) || self.places.contains(&own) || names.contains_key(&own) {
                    let number = numbers.entry(name).or_default();
                    *number += 1;
                    own = format_compact!("{name} ({number})");
                }
            }
            if self.places.contains(name) && !std::mem::replace(&mut has_warned, true) {
                job.warnings.push(renamed(name, "passage", &own).at(*span));
            }
            names.insert(own, *id);
        }
        if !numbers.is_empty() {
            job.remarks.push("passages that share a name are numbered".into());
        }
        names
    }
}

/// Warns if the first passage joins two words that no other names, in a list whose other passages hang together.
pub(super) fn doubt_first_passage(maze: &Maze, span: Span, help: impl Into<Help>, job: &mut Job) {
    let graph = &maze.graph;
    let is_word = |place| maze.place_name(place).chars().filter(|c| c.is_alphabetic()).nth(1).is_some();
    if graph.passage_count() > 2
        && graph.place_count() < 2 * graph.passage_count()
        && graph.places().take(2).all(is_word)
        && graph.passages().skip(1).all(|(_, passage)| passage.from > 1 && passage.to > 1)
    {
        let message = "this row is read as a passage, but no other names its places, so it may be a header";
        job.doubt(message, help, Some(span));
    }
}

/// Warns of a list that does not say which way its passages go, and has many of them again the other way round.
pub(super) fn doubt_two_way(maze: &Maze, job: &mut Job) {
    const LOOKED_AT: usize = 10_000;
    const FEWEST_PAIRS: usize = 3;
    let passages = || maze.graph.passages().take(LOOKED_AT).map(|(_, passage)| passage);
    let written: FxHashSet<[PlaceId; 2]> = passages().map(|passage| [passage.from, passage.to]).collect();
    let pairs = written.iter().filter(|&&[from, to]| from < to && written.contains(&[to, from])).count();
    if job.options.one_way.is_none() && pairs >= FEWEST_PAIRS && 5 * pairs >= written.len() {
        let message = "many places are joined once in each direction, and each of those is read as a two-way passage";
        let one_way = option("one_way", true) + " makes each go one way; ";
        job.doubt(message, one_way + option("one_way", false) + " says that there are two", None);
    }
}

pub(super) fn renamed(name: &str, thing: &str, own: &str) -> Diagnostic {
    let message = format!("`{}` names more than one thing, so this {thing} is `{}`", abridged(name), abridged(own));
    let help = format!("every {thing} that shares its name is numbered so; give each its own to avoid that");
    Diagnostic::new(Code::Renamed, message).with_help(help)
}
