//! The lines of a maze's body.

use super::first_spans::FirstSpans;
use super::places::{Named, Several, pairs};
use super::table::Line;
use super::warnings::is_typed;
use super::{Interpreter, Outcome, Placed, Stop};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::number::{Length, Number};
use crate::model::maze::{Directory, Draft, Maze, Passage, PassageList, PlaceId, Selection};
use crate::runtime::lint::writing::Writing;
use crate::syntax::ast::{self, Arrow, Edit, Expr, Joint, PassageOptions, Place};

/// A maze or a table being written.
pub(super) struct Body {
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
    first_spans: FirstSpans,
    /// All that a table has.
    pub guests: Vec<Line>,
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
    pub fn new(base: Option<Maze>) -> Body {
        Body {
            first_spans: FirstSpans::after(base.as_ref().map_or(0, |base| base.graph.place_count())),
            draft: base.map(Draft::new),
            has_lost_lines: false,
            is_restricted: false,
            ends: [None, None],
            pending_labels: Vec::new(),
            guests: Vec::new(),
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

    pub fn is_given_up(&self) -> bool {
        self.draft.is_none()
    }

    /// Whether every line has been taken in.
    pub fn is_whole(&self) -> bool {
        !self.is_given_up() && !self.has_lost_lines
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

impl Interpreter<'_> {
    pub(super) fn passages(
        &mut self,
        stops: &[ast::Stop],
        options: Option<&PassageOptions>,
        body: &mut Body,
    ) -> Outcome<()> {
        let places = self.each(stops, |this, stop| {
            this.mentioned(&stop.place, body)?
                .iter()
                .map(|named| body.place(named))
                .collect::<Outcome<Several<PlaceId>>>()
        });
        let places = self.attempt(places)?;
        let (name, length, times) =
            options.map_or(Ok((None, Length::ONE, 1)), |options| self.passage_options(options))?;
        let line = options
            .and_then(|options| options.line.as_ref())
            .map(|line| super::places::name_in(&self.value(line)?, None).at(line.span))
            .transpose()?;
        let (places, draft) = (places.ok_or(Stop::Unknown)?, body.draft.as_mut().ok_or(Stop::Unknown)?);
        let is_plain = !body.allows_repeats
            && options
                .is_none_or(|options| options.name.is_none() && options.times.is_none() && options.line.is_none());
        let mut writing = body.writing.as_mut().filter(|writing| is_plain && !writing.is_full());
        for (index, stop) in stops.iter().enumerate() {
            let (other, arrow) = match stop.joint {
                Joint::First => continue,
                Joint::ToPrevious(arrow) => (index - 1, arrow),
                Joint::ToFirst(arrow) => (0, arrow),
            };
            let (span, added) = (
                stops[other].place.span.to(stop.place.span),
                times.saturating_mul(places[other].len() * places[index].len()),
            );
            let ends = pairs(&places[other], &places[index]).at(span)?;
            draft.admit_passages(added)?;
            self.budget.reserve(added * PassageList::BYTES_EACH)?;
            for (&near, &far) in ends {
                let (from, to) = if arrow == Arrow::Backward { (far, near) } else { (near, far) };
                let passage = Passage { from, to, one_way: arrow != Arrow::Both, length };
                if let Some(first) = writing.as_mut().and_then(|writing| writing.note_passage(passage, span)) {
                    self.lint_repeat(first, span);
                }
                for _ in 0..times {
                    self.meter.tick(1)?;
                    let id = draft.add_passage(passage);
                    line.iter().for_each(|line| draft.put_on_line(id, line.clone()));
                    name.iter().try_for_each(|named| body.first_spans.name_passage(draft, id, named))?;
                }
            }
        }
        Ok(())
    }

    /// The names that a place stands for, noted for the lints.
    fn mentioned(&mut self, place: &Place, body: &mut Body) -> Outcome<Several<Named>> {
        let names = self.names(place, body.draft.as_ref().map(|draft| &draft.maze))?;
        if let Some(writing) = &mut body.writing {
            names.iter().for_each(|named| writing.note_place(&named.name, named.span, is_typed(place)));
        }
        Ok(names)
    }

    fn passage_options(&mut self, options: &PassageOptions) -> Outcome<(Option<Named>, Length, usize)> {
        let name = options.name.as_ref().map(|name| self.named(name)).transpose();
        let name = self.attempt(name)?;
        let length = options
            .length
            .as_ref()
            .map_or(Ok(Length::ONE), |expr| Length::of_passage(&self.number(expr)?).at(expr.span));
        let length = self.attempt(length)?;
        let times = options
            .times
            .as_ref()
            .map_or(Ok(1), |expr| self.value(expr)?.as_size(0, "the number of passages").at(expr.span))?;
        name.zip(length).map(|(name, length)| (name, length, times)).ok_or(Stop::Unknown)
    }

    pub(super) fn number(&mut self, expr: &Expr) -> Outcome<Number> {
        self.value(expr)?.as_number().cloned().at(expr.span)
    }

    pub(super) fn edit(&mut self, edit: &Edit, body: &mut Body) -> Outcome<()> {
        match edit {
            Edit::Places(places) => {
                body.is_restricted = true;
                let declared = self.each_named(places, body, |named, body| body.add_place(&named).map(drop));
                declared.inspect_err(|_| body.give_up())
            }
            Edit::Position(place, coordinates) => {
                let position = self.each(coordinates.iter(), Self::number);
                let position = self.attempt(position)?;
                let places = self
                    .mentioned(place, body)?
                    .iter()
                    .map(|named| body.place(named))
                    .collect::<Outcome<Several<PlaceId>>>()?;
                let position: [Number; 2] =
                    position.and_then(|position| position.try_into().ok()).ok_or(Stop::Unknown)?;
                body.draft()?.maze.positions.extend(places.into_iter().map(|place| (place, position.clone())));
                Ok(())
            }
            Edit::Label(label, places) => {
                let label = self.named(label);
                let label = self.attempt(label)?;
                let names =
                    self.each(places, |this, place| this.names(place, body.draft.as_ref().map(|draft| &draft.maze)))?;
                let label = label.ok_or(Stop::Unknown)?;
                for named in names.into_iter().flatten() {
                    match body.draft()?.find_places(&named.name) {
                        Some(_) => {
                            attach(body.draft.as_mut().ok_or(Stop::Unknown)?, &body.first_spans, &label, &named)?
                        }
                        None => body.pending_labels.push((label.clone(), named)),
                    }
                }
                Ok(())
            }
            Edit::Start(places) | Edit::Goal(places) => {
                let which = usize::from(matches!(edit, Edit::Goal(_)));
                body.ends[which].get_or_insert_default();
                self.each_named(places, body, |named, body| {
                    if let (Edit::Goal(_), Some(writing)) = (edit, &mut body.writing) {
                        writing.note_goal(&named.name, named.span);
                    }
                    let end = body.draft()?.find_place(&named.name).map_or(End::Pending(named), End::Found);
                    body.ends[which].get_or_insert_default().push(end);
                    Ok(())
                })
            }
            Edit::Remove(selectors) => {
                body.writing.iter_mut().for_each(Writing::forget_passages);
                let remove = |this: &mut Self, selector| {
                    for selecting in this.selecting(selector, body.draft.as_ref().map(|draft| &draft.maze))? {
                        let (selection, draft) = (body.look_up(|draft| selecting.within(draft))?, body.draft()?);
                        match selection {
                            Selection::Places(places) => places.into_iter().for_each(|place| draft.remove_place(place)),
                            Selection::Passages(passages) => {
                                passages.into_iter().for_each(|id| draft.remove_passage(id))
                            }
                        }
                    }
                    Ok(())
                };
                self.each(selectors, remove).map(drop)
            }
            Edit::Open(places) => {
                self.each_named(places, body, |named, body| body.draft()?.open(&named.name).at(named.span))
            }
            Edit::Diagonals => {
                let draft = body.draft()?;
                self.budget.reserve(4 * draft.maze.graph.place_count() * PassageList::BYTES_EACH)?;
                Ok(draft.add_diagonals()?)
            }
        }
    }

    fn each_named(
        &mut self,
        places: &[Place],
        body: &mut Body,
        mut work: impl FnMut(Named, &mut Body) -> Outcome<()>,
    ) -> Outcome<()> {
        self.each(places, |this, place| {
            this.mentioned(place, body)?.into_iter().try_for_each(|named| work(named, body))
        })
        .map(drop)
    }

    /// Looks up what was waiting for the end of the body.
    pub(super) fn finish(&mut self, body: Body) -> Outcome<Maze> {
        let mut draft = body.draft.filter(|_| !body.has_lost_lines).ok_or(Stop::Unknown)?;
        let labelled =
            self.each(&body.pending_labels, |_, (label, named)| attach(&mut draft, &body.first_spans, label, named));
        let labelled = self.attempt(labelled)?;
        let look_up = |_: &mut Self, end: End| match end {
            End::Found(place) => Ok(vec![place]),
            End::Pending(named) => named.places_in(&draft),
        };
        let ends = self.each(body.ends, |this, ends| ends.map(|ends| this.each(ends, look_up)).transpose())?;
        if ends.iter().all(Option::is_some) {
            self.drop_doubts_of_ends(&draft.maze);
        }
        for (given, kept) in ends.into_iter().zip([&mut draft.maze.starts, &mut draft.maze.goals]) {
            if let Some(places) = given {
                *kept = places.concat();
            }
        }
        labelled.ok_or(Stop::Unknown)?;
        self.budget.reserve(draft.bytes_to_finish())?;
        Ok(draft.finish())
    }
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
