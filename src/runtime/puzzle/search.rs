//! Finds the part of a puzzle that has all the answers to a question.

use super::explorer::Explorer;
use super::{Part, Puzzle};
use crate::base::diagnostic::Code;
use crate::base::number::Length;
use crate::engine::positions::{self, Aim, Ball, Found, Metric, Promises, Store, Task};
use crate::engine::require_whole_build;
use crate::model::reason::Reason;
use crate::runtime::site::Site;
use crate::runtime::value::Value;
use crate::runtime::{Outcome, Stop, World, with_stack};

/// Before a search relies on promises, it tries them on so many positions.
const POSITIONS_TRIED: usize = 2000;

/// What a question tells a search.
pub(in crate::runtime) struct Request {
    /// In place of the starts, and of the goals.
    pub from: Option<Store>,
    pub to: Option<Store>,
    /// Whether a way may end anywhere.
    pub has_any_end: bool,
    pub avoided: Store,
    pub via: Store,
    pub metric: Metric,
    pub most: Length,
    pub extent: Extent,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::runtime) enum Extent {
    /// The ways to a goal are the answers.
    Nearest(Aim),
    /// As far as it takes for there to be an answer.
    Enough,
    /// As far as the bound.
    All,
}

#[derive(Clone)]
pub(in crate::runtime) struct Searched {
    pub maze: Value,
    /// `None` if that is the whole puzzle.
    pub caveats: Option<Caveats>,
}

/// What an answer from a part of a puzzle must take from the search.
#[derive(Clone)]
pub(in crate::runtime) struct Caveats {
    /// Why there is none, if there is none.
    pub lack: Option<Reason>,
    /// The words of those that the script has made, and that the answer rests on.
    pub promises: Vec<&'static str>,
    pub method: &'static str,
}

impl Request {
    fn named(&self) -> impl Iterator<Item = &Store> {
        self.from.iter().chain(&self.to).chain([&self.avoided, &self.via]).filter(|named| !named.is_empty())
    }

    /// Whether a search that runs out of positions has seen every one.
    fn reaches_all(&self) -> bool {
        self.from.is_none() && self.avoided.is_empty()
    }
}

fn method(extent: Extent, promises: Promises, metric: Metric) -> &'static str {
    match extent {
        _ if promises.reversible => "search the positions from both ends",
        Extent::Nearest(Aim::AnyWay) if promises.estimate => "search the positions, the least estimate first",
        Extent::Nearest(Aim::AnyWay) => "search the positions in dives, one at each depth in turn",
        Extent::Nearest(_) if promises.estimate => {
            "search the positions by A*, and by iterative deepening if memory runs short"
        }
        Extent::Nearest(_) if metric == Metric::Steps => "search the positions breadth first",
        Extent::Nearest(_) => "search the positions by Dijkstra's method",
        Extent::Enough => "unfold more and more of the puzzle, until that has an answer",
        Extent::All => "unfold only the positions that the bound allows",
    }
}

impl Puzzle {
    pub(super) fn try_all_promises(&self, world: &mut World, positions: usize) -> Outcome<()> {
        let outline = &self.rules.outline;
        let [estimate, alike, reversible] =
            [outline.estimate, outline.alike, outline.reversible].map(|it| it.is_some());
        self.try_promises(world, &self.starts, Promises { estimate, alike, reversible }, positions)
    }

    fn try_promises(&self, world: &mut World, starts: &Store, promises: Promises, positions: usize) -> Outcome<()> {
        if promises == Promises::default() {
            return Ok(());
        }
        require_whole_build()?;
        let budget = world.budget;
        with_stack(|| positions::try_out(&mut self.explorer(world), starts, promises, positions, budget))
    }

    fn explorer<'e, 'w>(&'e self, world: &'e mut World<'w>) -> Explorer<'e, 'w> {
        Explorer::new(world, &self.rules, &self.rules.moves)
    }

    fn starts_for<'s>(&'s self, request: &'s Request) -> &'s Store {
        request.from.as_ref().unwrap_or(&self.starts)
    }

    /// An estimate and a likeness speak of the puzzle's own goals, and a likeness only of the length of a way there.
    fn promises_for(&self, request: &Request) -> Promises {
        let outline = &self.rules.outline;
        let has_own_goals = request.to.is_none() && !request.has_any_end;
        let is_in_lengths = request.metric == Metric::Lengths || !outline.has_lengths;
        let estimate = outline.estimate.is_some() && has_own_goals && is_in_lengths;
        let Extent::Nearest(aim) = request.extent else { return Promises { estimate, ..Promises::default() } };
        let reversible = outline.reversible.is_some() && !estimate && (request.to.is_some() || outline.goal.is_some());
        let wants_one = aim != Aim::BestWays && request.avoided.is_empty();
        Promises { estimate, reversible, alike: outline.alike.is_some() && has_own_goals && wants_one && !reversible }
    }

    fn caveats(&self, request: &Request, lack: Option<Reason>) -> Option<Caveats> {
        let used = self.promises_for(request);
        let words = [("estimate", used.estimate), ("alike", used.alike), ("reversible", used.reversible)];
        let is_told = |&(_, is_used): &(&str, bool)| is_used && !self.is_of_library();
        let promises = words.into_iter().filter(is_told).map(|(word, _)| word).collect();
        Some(Caveats { lack, promises, method: method(request.extent, used, request.metric) })
    }

    /// The maze of the `kept` positions, and of those that the request names.
    fn part(&self, world: &mut World, request: &Request, kept: &Store, lack: Option<Reason>) -> Outcome<Searched> {
        let mut named = Store::default();
        request.named().try_for_each(|some| named.copy_all(some, world.budget))?;
        let roots = self.starts_for(request);
        let maze = self.maze_of(world, Part { roots, kept: Some(kept), named: Some(&named) })?;
        Ok(Searched { maze, caveats: self.caveats(request, lack) })
    }

    /// With only the positions at which it would begin, and those that the request names.
    pub(in crate::runtime) fn unsearched(&self, world: &mut World, request: &Request) -> Outcome<Searched> {
        self.part(world, request, self.starts_for(request), None)
    }

    /// A small puzzle is answered whole, with no promise; but one that a search would have relied on is still tried.
    pub(in crate::runtime) fn try_promises_for(&self, world: &mut World, request: &Request) -> Outcome<()> {
        self.try_before_relying(world, &self.starts, self.promises_for(request))
    }

    /// Any other mistake is left to the search, which may never come to it.
    fn try_before_relying(&self, world: &mut World, starts: &Store, promises: Promises) -> Outcome<()> {
        match self.try_promises(world, starts, promises, POSITIONS_TRIED) {
            Err(Stop::Error(error)) if !error.is_fatal() && error.0.code != Code::BrokenPromise => Ok(()),
            outcome => outcome,
        }
    }

    fn task<'t>(&'t self, world: &mut World, request: &'t Request) -> Outcome<Task<'t>> {
        let Request { ref avoided, metric, most, .. } = *request;
        let (promises, starts) = (self.promises_for(request), self.starts_for(request));
        self.try_before_relying(world, starts, promises)?;
        Ok(Task { starts, targets: request.to.as_ref(), avoided, metric, most, promises })
    }

    /// A maze that has one of its best ways.
    pub(in crate::runtime) fn best_way(&self, world: &mut World) -> Outcome<Value> {
        let request = Request {
            from: None,
            to: None,
            has_any_end: false,
            avoided: Store::default(),
            via: Store::default(),
            metric: if self.rules.outline.has_lengths { Metric::Lengths } else { Metric::Steps },
            most: Length::ENDLESS,
            extent: Extent::Nearest(Aim::OneBestWay),
        };
        Ok(self.nearest(world, &request, Aim::OneBestWay)?.maze)
    }

    pub(in crate::runtime) fn nearest(&self, world: &mut World, request: &Request, aim: Aim) -> Outcome<Searched> {
        let is_plain = request.named().next().is_none() && request.most == Length::ENDLESS;
        if let Some(known) = self.best_ways.get().filter(|_| is_plain) {
            return Ok(known.clone());
        }
        let (budget, mut goal) = (world.budget, Store::default());
        self.rules.goal.iter().try_for_each(|only| goal.insert(only, budget).map(drop))?;
        let mut task = self.task(world, request)?;
        let ends = task.targets.unwrap_or(&goal);
        if !ends.is_empty() && ends.positions().all(|end| request.avoided.find(&end).is_some()) {
            return self.part(world, request, task.starts, Some(Reason::Avoided));
        }
        if task.promises.reversible {
            task.targets = Some(ends);
        }
        match with_stack(|| positions::nearest(&mut self.explorer(world), &task, aim, budget))? {
            Found::Ways { positions, has_all } => {
                let searched = self.part(world, request, &positions, None)?;
                Ok(if has_all && is_plain { self.best_ways.get_or_init(|| searched).clone() } else { searched })
            }
            Found::TooFar => self.part(world, request, task.starts, Some(Reason::NoGoalSoNear)),
            // The whole maze will say that it has no such position.
            Found::NoWay if request.reaches_all() && request.to.is_some() && !task.promises.reversible => {
                Ok(Searched { maze: self.unfolded(world)?, caveats: None })
            }
            Found::NoWay => {
                let is_own = request.reaches_all() && request.to.is_none();
                self.part(world, request, task.starts, is_own.then_some(Reason::NoGoal))
            }
        }
    }

    /// For [`Extent::Enough`], `has_answer` is shown each part, which has all the ways of up to some length.
    pub(in crate::runtime) fn widened(
        &self,
        site: &mut Site,
        request: &Request,
        mut has_answer: impl FnMut(&mut Site, &Value, Length) -> Outcome<bool>,
    ) -> Outcome<Searched> {
        let (budget, task) = (site.world.budget, self.task(site.world, request)?);
        let mut ball = with_stack(|| Ball::new(&mut self.explorer(site.world), &task, budget))?;
        loop {
            let size = if request.extent == Extent::All { usize::MAX } else { 2 * ball.positions_met() };
            let Some(reach) = with_stack(|| ball.grow(&mut self.explorer(site.world), size))? else { break };
            if request.via.positions().all(|stop| ball.holds(&stop)) {
                let searched = self.part(site.world, request, &ball.positions()?, None)?;
                if has_answer(site, &searched.maze, reach)? {
                    return Ok(searched);
                }
            }
        }
        let positions = (ball.is_cut() || !request.reaches_all()).then(|| ball.positions()).transpose()?;
        drop(ball);
        match positions {
            Some(positions) => self.part(site.world, request, &positions, None),
            None => Ok(Searched { maze: self.unfolded(site.world)?, caveats: None }),
        }
    }
}
