//! The lines of a maze's body.

use std::sync::Arc;

use super::first_spans::FirstSpans;
use super::places::{self, Named, Several, pairs};
use super::site::{Kept, Site};
use super::warnings::{is_typed, lint_repeat};
use super::{Outcome, Placed, Stop, doubts, marks, rules};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::number::{Length, Number};
use crate::base::source::Span;
use crate::model::maze::marks::Mark;
use crate::model::maze::{Directory, Draft, Maze, Passage, PassageList, PlaceId, Selection};
use crate::runtime::lint::writing::Writing;
use crate::syntax::ast::{self, Arrow, Ask, Edit, Joint, PassageOptions, Place, Selector};

/// A maze being written.
pub(super) struct Body {
    pub name: Span,
    /// For the lints, the declared maze that it is a copy of.
    pub original: Option<Maze>,
    /// `None` once a rehearsal cannot tell what is in it.
    draft: Option<Draft>,
    /// Set when a rehearsal has skipped a line, after which a missing place proves nothing.
    has_lost_lines: bool,
    /// Set by `places`, after which passages create none.
    is_restricted: bool,
    /// The starts and the goals, once the body has given any. They are looked up at its end.
    ends: [Option<Vec<End>>; 2],
    /// Labels for places that did not exist yet.
    pending_labels: Vec<(Named, Named)>,
    /// Each with where its spot is written. They are looked up at the end.
    marks: Vec<(Mark, Span)>,
    pub rules: rules::Written,
    /// The last `ask`. It is read at the end too.
    pub ask: Option<(Arc<Ask>, Kept)>,
    first_spans: FirstSpans,
    /// Kept only for the lints.
    pub writing: Option<Writing>,
    /// Bridges are often parallel, and are written so on purpose.
    pub allows_repeats: bool,
}

enum End {
    Found(PlaceId),
    Pending(Named),
}

impl Body {
    pub fn new(name: Span, base: Option<Maze>) -> Body {
        Body {
            name,
            original: None,
            first_spans: FirstSpans::after(base.as_ref().map_or(0, |base| base.graph.place_count())),
            draft: base.map(Draft::new),
            has_lost_lines: false,
            is_restricted: false,
            ends: [None, None],
            pending_labels: Vec::new(),
            marks: Vec::new(),
            rules: rules::Written::default(),
            ask: None,
            writing: None,
            allows_repeats: false,
        }
    }

    pub fn lose_line(&mut self) {
        self.has_lost_lines = true;
    }

    pub fn give_up(&mut self) {
        self.draft = None;
    }

    fn maze(&self) -> Option<&Maze> {
        self.draft.as_ref().map(|draft| &draft.maze)
    }

    /// An `ask` that names its kind takes nothing from that of the maze that is copied.
    pub fn take_ask(&mut self) -> Option<(Arc<Ask>, Kept)> {
        let (ask, kept) = self.ask.take()?;
        if let Some(draft) = self.draft.as_mut().filter(|_| ask.question.kind.is_some()) {
            draft.maze.asked = None;
        }
        Some((ask, kept))
    }

    fn draft(&mut self) -> Outcome<&mut Draft> {
        self.draft.as_mut().ok_or(Stop::Unknown)
    }

    /// Looks something up that an earlier line should have made.
    fn look_up<T>(&mut self, find: impl FnOnce(&Draft) -> Outcome<T>) -> Outcome<T> {
        let outcome = find(self.draft()?);
        if self.has_lost_lines { outcome.or(Err(Stop::Unknown)) } else { outcome }
    }

    fn add_place(&mut self, named: &Named) -> Outcome<PlaceId> {
        self.first_spans.add_place(self.draft.as_mut().ok_or(Stop::Unknown)?, named)
    }

    /// The place that a passage names: an old one, one by its label, or a new one.
    fn place(&mut self, named: &Named) -> Outcome<PlaceId> {
        let is_restricted = self.is_restricted;
        let draft = self.draft()?;
        if let Some(place) = draft.find_place(&named.name) {
            return Ok(place);
        }
        if draft.find_places(&named.name).is_some() {
            return named.place_in(draft);
        }
        if !is_restricted {
            return self.add_place(named);
        }
        let mut error = draft.unknown_place(&named.name).with_label(named.span, "not among the declared places");
        error.0.help.get_or_insert_with(|| "add it to a `places` line".into());
        Err(error).at(named.span)
    }
}

pub(super) fn passages(
    site: &mut Site,
    stops: &[ast::Stop],
    options: Option<&PassageOptions>,
    body: &mut Body,
) -> Outcome<()> {
    let places = site.each(stops, |site, stop| {
        mentioned(site, &stop.place, body)?.iter().map(|named| body.place(named)).collect::<Outcome<Several<PlaceId>>>()
    });
    let places = site.attempt(places)?;
    let (name, length, times) = options.map_or(Ok((None, Length::ONE, 1)), |options| passage_options(site, options))?;
    let line = options
        .and_then(|options| options.line.as_ref())
        .map(|line| places::name_in(&site.value(line)?, None).at(line.span))
        .transpose()?;
    let places = places.ok_or(Stop::Unknown)?;
    let draft = body.draft.as_mut().ok_or(Stop::Unknown)?;
    let is_plain = !body.allows_repeats
        && options.is_none_or(|options| options.name.is_none() && options.times.is_none() && options.line.is_none());
    let mut writing = body.writing.as_mut().filter(|writing| is_plain && !writing.is_full());
    for (index, stop) in stops.iter().enumerate() {
        let (other, arrow) = match stop.joint {
            Joint::First => continue,
            Joint::ToPrevious(arrow) => (index - 1, arrow),
            Joint::ToFirst(arrow) => (0, arrow),
        };
        let span = stops[other].place.span.to(stop.place.span);
        let added = times.saturating_mul(places[other].len() * places[index].len());
        let ends = pairs(&places[other], &places[index]).at(span)?;
        draft.admit_passages(added)?;
        site.world.budget.reserve(added * PassageList::BYTES_EACH)?;
        for (&near, &far) in ends {
            let (from, to) = if arrow == Arrow::Backward { (far, near) } else { (near, far) };
            let passage = Passage { from, to, one_way: arrow != Arrow::Both, length };
            if let Some(first) = writing.as_mut().and_then(|writing| writing.note_passage(passage, span)) {
                lint_repeat(site, first, span);
            }
            for _ in 0..times {
                site.world.meter.tick(1)?;
                let id = draft.add_passage(passage);
                if let Some(line) = &line {
                    draft.put_on_line(id, line.clone());
                }
                if let Some(named) = &name {
                    body.first_spans.name_passage(draft, id, named)?;
                }
            }
        }
    }
    Ok(())
}

/// The names that a place stands for, noted for the lints.
fn mentioned(site: &mut Site, place: &Place, body: &mut Body) -> Outcome<Several<Named>> {
    let names = places::names(site, place, body.maze())?;
    if let Some(writing) = &mut body.writing {
        for named in &names {
            writing.note_place(&named.name, named.span, is_typed(place));
        }
    }
    Ok(names)
}

fn passage_options(site: &mut Site, options: &PassageOptions) -> Outcome<(Option<Named>, Length, usize)> {
    let name = options.name.as_ref().map(|name| places::named(site, name)).transpose();
    let name = site.attempt(name)?;
    let length =
        options.length.as_ref().map_or(Ok(Length::ONE), |expr| Length::of_passage(&site.number(expr)?).at(expr.span));
    let length = site.attempt(length)?;
    let times = options
        .times
        .as_ref()
        .map_or(Ok(1), |expr| site.value(expr)?.as_size(0, "the number of passages").at(expr.span))?;
    name.zip(length).map(|(name, length)| (name, length, times)).ok_or(Stop::Unknown)
}

pub(super) fn edit(site: &mut Site, edit: &Edit, body: &mut Body) -> Outcome<()> {
    match edit {
        Edit::Places(places) => {
            body.is_restricted = true;
            let declared = each_named(site, places, body, |named, body| body.add_place(&named).map(drop));
            declared.inspect_err(|_| body.give_up())
        }
        Edit::Position { place, coordinates } => {
            let position = site.each(coordinates.iter(), Site::number);
            let position = site.attempt(position)?;
            let places = mentioned(site, place, body)?
                .iter()
                .map(|named| body.place(named))
                .collect::<Outcome<Several<PlaceId>>>()?;
            let position: [Number; 2] = position.and_then(|position| position.try_into().ok()).ok_or(Stop::Unknown)?;
            body.draft()?.maze.coordinates.extend(places.into_iter().map(|place| (place, position.clone())));
            Ok(())
        }
        Edit::Label { label, places } => {
            let label = places::named(site, label);
            let label = site.attempt(label)?;
            let names = site.each(places, |site, place| places::names(site, place, body.maze()))?;
            let label = label.ok_or(Stop::Unknown)?;
            for named in names.into_iter().flatten() {
                match body.draft()?.find_places(&named.name) {
                    Some(_) => attach(body.draft.as_mut().ok_or(Stop::Unknown)?, &body.first_spans, &label, &named)?,
                    None => body.pending_labels.push((label.clone(), named)),
                }
            }
            Ok(())
        }
        Edit::Start(places) | Edit::Goal(places) => {
            let which = usize::from(matches!(edit, Edit::Goal(_)));
            body.ends[which].get_or_insert_default();
            each_named(site, places, body, |named, body| {
                if let (Edit::Goal(_), Some(writing)) = (edit, &mut body.writing) {
                    writing.note_goal(&named.name, named.span);
                }
                let end = body.draft()?.find_place(&named.name).map_or(End::Pending(named), End::Found);
                body.ends[which].get_or_insert_default().push(end);
                Ok(())
            })
        }
        Edit::Remove(selectors) => {
            if let Some(writing) = &mut body.writing {
                writing.forget_passages();
            }
            site.each(selectors, |site, selector| remove(site, selector, body)).map(drop)
        }
        Edit::Open(places) => {
            each_named(site, places, body, |named, body| body.draft()?.open(&named.name).at(named.span))
        }
        Edit::Mark { sign, spots, condition } => {
            let written = marks::written(site, sign.as_ref(), spots, condition.as_ref(), body.maze())?;
            body.marks.extend(written);
            Ok(())
        }
        Edit::Diagonals => {
            let draft = body.draft()?;
            site.world.budget.reserve(4 * draft.maze.graph.place_count() * PassageList::BYTES_EACH)?;
            Ok(draft.add_diagonals()?)
        }
    }
}

fn remove(site: &mut Site, selector: &Selector, body: &mut Body) -> Outcome<()> {
    for selecting in places::selecting(site, selector, body.maze())? {
        let selection = body.look_up(|draft| selecting.within(draft))?;
        let draft = body.draft()?;
        match selection {
            Selection::Places(places) => places.into_iter().for_each(|place| draft.remove_place(place)),
            Selection::Passages(passages) => passages.into_iter().for_each(|id| draft.remove_passage(id)),
        }
    }
    Ok(())
}

fn each_named(
    site: &mut Site,
    places: &[Place],
    body: &mut Body,
    mut work: impl FnMut(Named, &mut Body) -> Outcome<()>,
) -> Outcome<()> {
    site.each(places, |site, place| mentioned(site, place, body)?.into_iter().try_for_each(|named| work(named, body)))
        .map(drop)
}

/// Looks up what was waiting for the end of the body.
pub(super) fn finish(site: &mut Site, body: Body) -> Outcome<Maze> {
    let mut draft = body.draft.filter(|_| !body.has_lost_lines).ok_or(Stop::Unknown)?;
    let labelled =
        site.each(&body.pending_labels, |_, (label, named)| attach(&mut draft, &body.first_spans, label, named));
    let labelled = site.attempt(labelled)?;
    let look_up = |_: &mut Site, end: End| match end {
        End::Found(place) => Ok(vec![place]),
        End::Pending(named) => named.places_in(&draft),
    };
    let ends = site.each(body.ends, |site, ends| ends.map(|ends| site.each(ends, look_up)).transpose())?;
    if ends.iter().all(Option::is_some) {
        doubts::drop_doubts_of_ends(site.world, &draft.maze);
    }
    for (given, kept) in ends.into_iter().zip([&mut draft.maze.starts, &mut draft.maze.goals]) {
        if let Some(places) = given {
            *kept = places.concat();
        }
    }
    labelled.ok_or(Stop::Unknown)?;
    site.world.budget.reserve(draft.bytes_to_finish())?;
    let asked_before = draft.maze.asked.clone();
    let mut maze = marks::added(site, draft.finish(), body.marks)?;
    rules::admit_inherited(&maze)?;
    if let Some(before) = asked_before {
        rules::admit_inherited_ask(&before.clauses, &maze)?;
    }
    let written = body.rules.rules;
    if !written.is_empty() {
        rules::admit(written.iter().map(|rule| &rule.condition), &maze)?;
        Arc::make_mut(&mut maze.rules).extend(written);
    }
    Ok(maze)
}

fn attach(draft: &mut Draft, first_spans: &FirstSpans, label: &Named, named: &Named) -> Outcome<()> {
    if draft.find_passage(&label.name).is_some() {
        let message = format!("`{}` is already the name of a passage", label.name);
        return first_spans.refuse(
            Diagnostic::new(Code::DuplicateName, message).with_help("choose another label"),
            draft,
            label,
        );
    }
    let place = named.place_in(draft)?;
    draft.maze.labels.entry(label.name.clone()).or_default().push(place);
    Ok(())
}
