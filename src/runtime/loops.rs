//! `for` and `while`, and `for` in a list; and when to give up a loop that would never end.

use super::body::Body;
use super::operators::range_size;
use super::value::{Value, admit_items};
use super::{Interpreter, Leaving, Mode, Outcome, Placed, Stop, mentions};
use crate::base::budget::Halt;
use crate::syntax::ast::{Block, Comprehension, Expr, ExprKind, Pattern, Stage, Statement, StatementKind};

/// What becomes of a loop that would take many seconds more.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum LongLoops {
    Run,
    /// A check takes what the loop changes as unknown, and goes on.
    Skip,
    /// The script only prints. Once nobody reads that, as after `| head`, such a loop ends the run.
    EndIfUnheard,
    /// One has ended the run, which is no failure.
    Ended,
}

pub(super) type Items = Box<dyn ExactSizeIterator<Item = Value>>;

impl LongLoops {
    pub fn in_a_run_of(script: &[Statement]) -> LongLoops {
        if only_prints(script) { LongLoops::EndIfUnheard } else { LongLoops::Run }
    }
}

fn only_prints(block: &[Statement]) -> bool {
    block.iter().all(|statement| match &statement.kind {
        StatementKind::Assert(_) | StatementKind::Save(_) => false,
        StatementKind::Declare(declaration) => only_prints(&declaration.body),
        StatementKind::Table(table) => only_prints(&table.1),
        kind => kind.blocks().all(|block| only_prints(block)),
    })
}

/// How far a loop has come.
#[derive(Clone, Copy)]
pub(super) struct Lap {
    /// What the meter showed when the loop began.
    began_at: u64,
    done: usize,
    /// `None` for a `while` or a call, whose end cannot be foreseen.
    total: Option<usize>,
}

impl Interpreter<'_> {
    /// Whether to give up here. An inner loop also answers for those around it, since it may be they that never end.
    pub(super) fn gives_up(&mut self) -> Outcome<bool> {
        // In steps of the meter: a fair sample of the loop, and about ten seconds of it.
        const SAMPLE: u64 = 1_000_000;
        const TOO_LONG: f64 = 1e9;
        let is_too_long = |lap: &Lap| {
            let spent = self.meter.spent() - lap.began_at;
            lap.total.map_or(spent > 30 * SAMPLE, |total| {
                spent > SAMPLE && spent as f64 / (lap.done + 1) as f64 * total as f64 > TOO_LONG
            })
        };
        match self.long_loops {
            LongLoops::Skip => Ok(self.laps.iter().take(crate::base::limits::NESTING).any(is_too_long)),
            LongLoops::EndIfUnheard if !self.surroundings.is_heard() && self.laps.iter().any(is_too_long) => {
                self.long_loops = LongLoops::Ended;
                Err(Halt::Interrupted.into())
            }
            _ => Ok(false),
        }
    }

    /// Does `round` until it says that the loop is over. False if the loop was given up, or if a rehearsal met a
    /// mistake, which it would only meet again.
    fn go_round(&mut self, total: Option<usize>, mut round: impl FnMut(&mut Self) -> Outcome<bool>) -> Outcome<bool> {
        let (failures, own) = (self.failures, self.laps.len());
        self.laps.push(Lap { began_at: self.meter.spent(), done: 0, total });
        let mut all = || loop {
            self.meter.tick(4)?;
            match round(self) {
                Ok(true) | Err(Stop::Leave(Leaving::Continue)) => {}
                Ok(false) | Err(Stop::Leave(Leaving::Break)) => return Ok(self.failures == failures),
                Err(Stop::Leave(Leaving::Perhaps) | Stop::Unknown) => return Ok(false),
                Err(stop) => return Err(stop),
            }
            if self.failures > failures || self.gives_up()? {
                return Ok(false);
            }
            self.laps[own].done += 1;
        };
        let outcome = all();
        self.laps.pop();
        outcome
    }

    pub(super) fn go_through(
        &mut self,
        mut items: Items,
        mut work: impl FnMut(&mut Self, Value) -> Outcome<()>,
    ) -> Outcome<bool> {
        self.go_round(Some(items.len()), |this| items.next().map_or(Ok(false), |item| work(this, item).map(|()| true)))
    }

    /// For a call, which may go on as long as any loop. One that is given up has no value.
    pub(super) fn as_endless_loop(&mut self, work: impl FnOnce(&mut Self) -> Outcome<Value>) -> Outcome<Value> {
        if self.gives_up()? {
            return Err(Stop::Unknown);
        }
        self.laps.push(Lap { began_at: self.meter.spent(), done: 0, total: None });
        let outcome = work(self);
        self.laps.pop();
        outcome
    }

    pub(super) fn repeat(
        &mut self,
        pattern: &Pattern,
        source: &Expr,
        block: &Block,
        body: &mut Option<Body>,
    ) -> Outcome<()> {
        let outcome = self.items(source);
        if let Some(items) = self.attempt(outcome)?.filter(|_| self.mode != Mode::Preview)
            && self.go_through(items, |this, item| {
                let variables = this.parts_named(pattern, Some(item), source)?;
                this.block(block, variables, body)
            })?
        {
            return Ok(());
        }
        self.perhaps(block, Some(pattern), body)?;
        self.go_on_unless(mentions::may_leave(block, false))
    }

    pub(super) fn repeat_while(&mut self, condition: &Expr, block: &Block, body: &mut Option<Body>) -> Outcome<()> {
        let round = |this: &mut Self| {
            let holds = this.condition(condition);
            match this.attempt(holds)?.filter(|_| this.mode != Mode::Preview).ok_or(Stop::Unknown)? {
                true => this.block(block, Vec::new(), body).map(|()| true),
                false => Ok(false),
            }
        };
        if self.go_round(None, round)? {
            return Ok(());
        }
        self.perhaps(block, None, body)?;
        self.go_on_unless(mentions::may_leave(block, false))
    }

    /// The items of a list, tuple or text. A range is gone through without being made into a list.
    pub(super) fn items(&mut self, expr: &Expr) -> Outcome<Items> {
        if let ExprKind::Range(ends) = &expr.kind {
            let [first, last] = self.range_ends(ends)?;
            // No run lasts long enough to tell a longer range from one of the largest size.
            let offsets = 0..range_size(&first, &last);
            return Ok(Box::new(offsets.map(move |offset| Value::integer(&first + offset))));
        }
        match self.value(expr)? {
            Value::List(list) => Ok(Box::new((0..list.items.len()).map(move |index| list.items[index].clone()))),
            other => {
                self.budget.reserve(other.size().unwrap_or(0) * size_of::<Value>())?;
                Ok(Box::new(other.as_items().at(expr.span)?.into_owned().into_iter()))
            }
        }
    }

    pub(super) fn comprehension(&mut self, list: &Comprehension) -> Outcome<Value> {
        let mut items = Vec::new();
        self.gather(list, 0, &mut items)?;
        Ok(Value::list(items)?)
    }

    /// Adds the items that come of the stages from this one on.
    fn gather(&mut self, list: &Comprehension, stage: usize, items: &mut Vec<Value>) -> Outcome<()> {
        let mut rest = |this: &mut Self, variables| {
            let hidden = this.scope.enter(variables);
            let outcome = this.gather(list, stage + 1, items);
            this.scope.leave(hidden);
            outcome
        };
        let unknown = match list.stages.get(stage) {
            None => {
                let item = self.value(&list.item)?;
                admit_items(items.len() + 1)?;
                self.budget.grow(items, 1)?;
                items.push(item);
                return Ok(());
            }
            Some(Stage::If(condition)) => {
                let passes = self.condition(condition);
                match self.attempt(passes)? {
                    Some(true) => return rest(self, Vec::new()),
                    Some(false) => return Ok(()),
                    None => Vec::new(),
                }
            }
            Some(Stage::For(pattern, source)) => {
                // With no condition to thin it out, a range is known to be too long before any of it is made.
                let is_last = stage + 1 == list.stages.len();
                let outcome = self
                    .items(source)
                    .and_then(|all| admit_items(if is_last { all.len() } else { 0 }).at(source.span).map(|()| all));
                if let Some(all) = self.attempt(outcome)?.filter(|_| self.mode != Mode::Preview) {
                    let mut are_known = true;
                    let is_whole = self.go_through(all, |this, value| {
                        let outcome =
                            this.parts_named(pattern, Some(value), source).and_then(|variables| rest(this, variables));
                        are_known &= this.attempt(outcome)?.is_some();
                        Ok(())
                    })?;
                    return if is_whole && are_known { Ok(()) } else { Err(Stop::Unknown) };
                }
                self.parts_named(pattern, None, source)?
            }
        };
        let outcome = self.previewing(|this| rest(this, unknown));
        self.attempt(outcome).and(Err(Stop::Unknown))
    }
}
