//! Runs a routine.

use compact_str::CompactString;

use super::{BuiltIn, Move, Node, Routine, Slots, Step};
use crate::base::budget::Meter;
use crate::base::diagnostic::Diagnostic;
use crate::base::limits;
use crate::base::number::Number::Small;
use crate::base::source::Span;
use crate::runtime::Stop;
use crate::runtime::functions::{Arguments, candidates};
use crate::runtime::operators::{self, of_small};
use crate::runtime::puzzle::Turn;
use crate::runtime::value::{Value, admit_items};
use crate::syntax::ast::{Comparison, Operator, Unary};

/// Why a routine stopped, if that is known.
pub(in crate::runtime) struct Fault(Option<Diagnostic>);

type Done<T> = Result<T, Fault>;

const NOWHERE: Span = Span { start: 0, end: 0 };

impl<E: Into<Stop>> From<E> for Fault {
    #[cold]
    fn from(stop: E) -> Fault {
        Fault(if let Stop::Error(error) = stop.into() { Some(error) } else { None })
    }
}

impl Fault {
    /// Fails if doing the work again could only reach the same limit.
    pub fn unless_fatal(self) -> Result<(), Diagnostic> {
        self.0.filter(Diagnostic::is_fatal).map_or(Ok(()), |mut fatal| {
            fatal.0.span = None;
            Err(fatal)
        })
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Flow {
    Next,
    Break,
    Continue,
    /// The value is on top of the operands.
    Return,
}

pub(in crate::runtime) struct Machine<'r> {
    routine: &'r Routine,
    /// The slots of each call under way. Those of the innermost begin at `base`.
    stack: Vec<Value>,
    base: usize,
    /// Values on their way into a list, a call or a move.
    operands: Vec<Value>,
    calls: usize,
    meter: Meter<'r>,
    pub turn: Turn,
}

/// The value of a node that needs no work.
#[inline(always)]
fn at_hand<'v>(node: &'v Node, stack: &'v [Value], base: usize) -> Option<&'v Value> {
    match node {
        Node::Slot(slot) => Some(&stack[base + slot]),
        Node::Constant(value) => Some(value),
        Node::Once(once) => once.0.get(),
        _ => None,
    }
}

/// Evaluates `$body` with each node's value lent under its name. Those at hand are not copied.
macro_rules! lending {
    ($machine:ident, $($name:ident = $node:expr),* => $body:expr) => {{
        $(let $name = match at_hand($node, &$machine.stack, $machine.base) {
            Some(_) => None,
            None => Some($machine.value($node)?),
        };)*
        $(let $name = $name.as_ref().or_else(|| at_hand($node, &$machine.stack, $machine.base)).ok_or(Fault(None))?;)*
        $body
    }};
}

impl<'r> Machine<'r> {
    pub fn new(routine: &'r Routine, meter: Meter<'r>, calls: usize) -> Machine<'r> {
        Machine { routine, stack: Vec::new(), base: 0, operands: Vec::new(), calls, meter, turn: Turn::default() }
    }

    pub fn spent(&self) -> u64 {
        self.meter.spent()
    }

    pub fn call(&mut self, arguments: impl Iterator<Item = Value>) -> Done<Value> {
        self.operands.extend(arguments);
        // A puzzle is unfolded where it is used, which only the plain evaluator can do.
        if self.operands.iter().any(|value| matches!(value, Value::Puzzle(_))) {
            return Err(Fault(None));
        }
        self.enter(self.routine, 0)
    }

    /// Gives the new values of the outer variables.
    pub fn run_loop(&mut self) -> Done<Vec<(CompactString, Value)>> {
        self.begin();
        self.steps(&self.routine.steps)?;
        Ok(self.routine.copies.iter().map(|(name, slot, _)| (name.clone(), self.stack[*slot].clone())).collect())
    }

    /// Runs a puzzle's rules at one position. After a fault, the machine is of no more use.
    pub fn run_rules(&mut self, place: u32, position: &[u8], variables: usize) -> Done<()> {
        self.begin();
        self.turn.begin(place, position, &mut self.stack[..variables]);
        self.meter.tick(10 + position.len())?;
        self.steps(&self.routine.steps).map(drop)
    }

    #[inline]
    fn begin(&mut self) {
        self.stack.resize(self.base + self.routine.slots, Value::NOTHING);
        self.routine.copies.iter().for_each(|(_, slot, value)| self.stack[self.base + slot] = value.clone());
    }

    /// The arguments are the operands from `first` on.
    fn enter(&mut self, routine: &'r Routine, first: usize) -> Done<Value> {
        /// Enough for the deepest routine that is compiled.
        const STACK_KEPT_FREE: usize = 256 << 10;
        if self.calls == limits::RECURSION {
            return Err(Fault(None));
        }
        self.meter.tick(4)?;
        let caller = (self.routine, self.base, self.calls);
        (self.routine, self.base, self.calls) = (routine, self.stack.len(), self.calls + 1);
        self.stack.extend(self.operands.drain(first..));
        self.begin();
        let flow = stacker::maybe_grow(STACK_KEPT_FREE, 8 * STACK_KEPT_FREE, || self.steps(&routine.steps))?;
        self.stack.truncate(self.base);
        (self.routine, self.base, self.calls) = caller;
        self.operands.pop_if(|_| flow == Flow::Return).ok_or(Fault(None))
    }

    fn steps(&mut self, steps: &'r [Step]) -> Done<Flow> {
        for step in steps {
            let flow = match step {
                Step::Let(slots, node) => {
                    let value = self.value(node)?;
                    self.store(slots, value)?;
                    continue;
                }
                Step::If(branches) => {
                    let mut flow = Flow::Next;
                    for (condition, steps) in branches {
                        if self.truth(condition)? {
                            flow = self.steps(steps)?;
                            break;
                        }
                    }
                    flow
                }
                Step::For(slots, source, steps) => self.each(slots, source, steps)?,
                Step::Break => Flow::Break,
                Step::Continue => Flow::Continue,
                Step::Move(line) => self.make_move(line).map(|()| Flow::Next)?,
                _ => self.other_step(step)?,
            };
            if flow != Flow::Next {
                return Ok(flow);
            }
        }
        Ok(Flow::Next)
    }

    #[inline(never)]
    fn other_step(&mut self, step: &'r Step) -> Done<Flow> {
        match step {
            Step::Add(slot, node) => {
                let (more, value) = (self.value(node)?, &mut self.stack[self.base + slot]);
                match (&mut *value, &more) {
                    (Value::Number(Small(a)), Value::Number(Small(b))) if let Some(sum) = a.checked_add(*b) => *a = sum,
                    _ => {
                        *value = operators::arithmetic(
                            Operator::Add,
                            std::mem::replace(value, Value::NOTHING),
                            &more,
                            [NOWHERE; 2],
                            &mut self.meter,
                        )?
                    }
                }
            }
            Step::Change(slot, nodes) => {
                let first = self.push_all(nodes)?;
                let (value, path) = self.operands[first..].split_last_mut().ok_or(Fault(None))?;
                self.stack[self.base + slot].swap_part(path, value)?;
                self.operands.truncate(first);
            }
            Step::While(condition, steps) => {
                while self.truth(condition)? {
                    if let Some(flow) = self.round(steps)? {
                        return Ok(flow);
                    }
                }
            }
            Step::Return(node) => {
                let value = self.value(node)?;
                self.operands.push(value);
                return Ok(Flow::Return);
            }
            Step::Assert(condition) if !self.truth(condition)? => return Err(Fault(None)),
            Step::Collect(node) => {
                let value = self.value(node)?;
                admit_items(self.operands.len())?;
                self.meter.budget.grow(&mut self.operands, 1)?;
                self.operands.push(value);
            }
            Step::Goal => self.turn.mark_goal(),
            _ => {}
        }
        Ok(Flow::Next)
    }

    #[inline]
    fn store(&mut self, slots: &Slots, value: Value) -> Done<()> {
        match slots {
            Slots::One(slot) => self.stack[self.base + slot] = value,
            Slots::Parts(parts) => self.store_parts(parts, &value)?,
        }
        Ok(())
    }

    fn store_parts(&mut self, parts: &[Slots], value: &Value) -> Done<()> {
        if value.size() != Some(parts.len()) || matches!(value, Value::Text(_)) {
            return Err(Fault(None));
        }
        parts.iter().zip(1..).try_for_each(|(part, position)| self.store(part, value.part(&Value::small(position))?))
    }

    /// Once round a loop. Gives how the statements around the loop go on, if it is over.
    #[inline(always)]
    fn round(&mut self, steps: &'r [Step]) -> Done<Option<Flow>> {
        self.meter.tick(2)?;
        Ok(match self.steps(steps)? {
            Flow::Next | Flow::Continue => None,
            Flow::Break => Some(Flow::Next),
            Flow::Return => Some(Flow::Return),
        })
    }

    fn each(&mut self, slots: &Slots, source: &'r Node, steps: &'r [Step]) -> Done<Flow> {
        if let Node::Range(ends) = source {
            let (Value::Number(Small(first)), Value::Number(Small(last))) =
                (self.value(&ends[0])?, self.value(&ends[1])?)
            else {
                return Err(Fault(None));
            };
            // A list that is sure to be too long is refused before it is made.
            if let [Step::Collect(_)] = steps {
                admit_items(last.saturating_sub(first).max(0) as usize)?;
            }
            return self.go_through(slots, (first..=last).map(Value::small), steps);
        }
        let made;
        let whole = match source {
            Node::Constant(constant) => constant,
            Node::Once(once) if let Some(constant) = once.0.get() => constant,
            _ => {
                made = self.value(source)?;
                &made
            }
        };
        match whole {
            Value::List(list) => self.go_through(slots, list.items.iter().cloned(), steps),
            Value::Text(text) => self.go_through(slots, text.composed().chars().map(Value::character), steps),
            other => self.go_through(slots, other.as_items()?.iter().cloned(), steps),
        }
    }

    #[inline(always)]
    fn go_through(&mut self, slots: &Slots, items: impl Iterator<Item = Value>, steps: &'r [Step]) -> Done<Flow> {
        for item in items {
            self.store(slots, item)?;
            if let Some(flow) = self.round(steps)? {
                return Ok(flow);
            }
        }
        Ok(Flow::Next)
    }

    #[inline(never)]
    fn make_move(&mut self, line: &'r Move) -> Done<()> {
        let name = line.name.as_ref().map(|name| self.value(name)).transpose()?;
        let length = match &line.length {
            Some(length) => Some(crate::base::number::Length::of_passage(self.value(length)?.as_number()?)?),
            None => None,
        };
        let first = self.push_all(&line.operands)?;
        let bytes = self
            .turn
            .add_move(&mut self.stack, &line.targets, &mut self.operands[first..], name, length)
            .map_err(|(_, error)| error)?;
        self.operands.truncate(first);
        Ok(self.meter.tick(4 + bytes)?)
    }

    /// Gives where the values begin among the operands.
    #[inline]
    fn push_all(&mut self, nodes: &'r [Node]) -> Done<usize> {
        let first = self.operands.len();
        for node in nodes {
            let value = self.value(node)?;
            self.operands.push(value);
        }
        Ok(first)
    }

    fn values(&mut self, nodes: &'r [Node]) -> Done<Vec<Value>> {
        let first = self.push_all(nodes)?;
        Ok(self.operands.split_off(first))
    }

    fn truth(&mut self, node: &'r Node) -> Done<bool> {
        match node {
            Node::Compare(comparison, sides) => lending!(self, a = &sides[0], b = &sides[1] => match (a, b) {
                (Value::Number(Small(a)), Value::Number(Small(b))) => Ok(match comparison {
                    Comparison::Equal => a == b,
                    Comparison::Unequal => a != b,
                    Comparison::Less => a < b,
                    Comparison::AtMost => a <= b,
                    Comparison::Greater => a > b,
                    Comparison::AtLeast => a >= b,
                }),
                _ => {
                    self.meter.tick(a.weight())?;
                    Ok(operators::compare(*comparison, a, b)?)
                }
            }),
            Node::Among(is_wanted, sides) => lending!(self, item = &sides[0], whole = &sides[1] => {
                let is_lookup = matches!((whole, item), (Value::Board(_), Value::Pair(_)));
                self.meter.tick(if is_lookup { 0 } else { whole.weight() })?;
                Ok(whole.holds(item)? == *is_wanted)
            }),
            Node::InRange(is_wanted, parts) => {
                lending!(self, item = &parts[0], first = &parts[1], last = &parts[2] => {
                    Ok(operators::is_in_range(item, &first.as_integer()?, &last.as_integer()?)? == *is_wanted)
                })
            }
            Node::Logic(decisive, parts) => {
                for part in parts {
                    if self.truth(part)? == *decisive {
                        return Ok(*decisive);
                    }
                }
                Ok(!decisive)
            }
            Node::Unary(Unary::Not, operand) => Ok(!self.truth(operand)?),
            _ => lending!(self, value = node => Ok(value.as_boolean()?)),
        }
    }

    #[inline(always)]
    fn value(&mut self, node: &'r Node) -> Done<Value> {
        match at_hand(node, &self.stack, self.base) {
            Some(&Value::Number(Small(small))) => Ok(Value::small(small)),
            Some(&Value::Pair(pair)) => Ok(Value::Pair(pair)),
            Some(value) => Ok(value.clone()),
            None => self.work_out(node),
        }
    }

    fn work_out(&mut self, node: &'r Node) -> Done<Value> {
        match node {
            Node::Arithmetic(operator, sides) => {
                lending!(self, a = &sides[0], b = &sides[1] => match (operator, a, b) {
                    (_, Value::Number(Small(a)), Value::Number(Small(b)))
                        if let Some(small) = of_small(*operator, *a, *b) => Ok(Value::small(small)),
                    (Operator::Add | Operator::Subtract, Value::Pair(a), Value::Pair(b))
                        if let Some(row) = of_small(*operator, a[0], b[0])
                            && let Some(column) = of_small(*operator, a[1], b[1]) => Ok(Value::Pair([row, column])),
                    _ => Ok(operators::arithmetic(*operator, a.clone(), b, [NOWHERE; 2], &mut self.meter)?),
                })
            }
            Node::Index(parts) => lending!(self, whole = &parts[0], position = &parts[1] => Ok(whole.part(position)?)),
            Node::Compare(..) | Node::Among(..) | Node::InRange(..) | Node::Logic(..) | Node::Unary(Unary::Not, _) => {
                self.truth(node).map(Value::Boolean)
            }
            Node::Choice(parts) => {
                let side = if self.truth(&parts[0])? { &parts[1] } else { &parts[2] };
                self.value(side)
            }
            Node::BuiltIn(call) => self.built_in(call),
            _ => self.make(node),
        }
    }

    #[inline(never)]
    fn built_in(&mut self, BuiltIn { apply, written, arguments }: &'r BuiltIn) -> Done<Value> {
        Ok(match &arguments[..] {
            [only] => lending!(self, a = only => apply(&Arguments { written, values: &[a] }, &mut self.meter)),
            [first, second] => {
                lending!(self, a = first, b = second => apply(&Arguments { written, values: &[a, b] }, &mut self.meter))
            }
            _ => {
                let values = self.values(arguments)?;
                apply(&Arguments { written, values: &Vec::from_iter(&values) }, &mut self.meter)
            }
        }?)
    }

    #[inline(never)]
    fn make(&mut self, node: &'r Node) -> Done<Value> {
        Ok(match node {
            Node::Once(once) => {
                let value = self.value(&once.1)?;
                once.0.get_or_init(|| value).clone()
            }
            Node::Text(parts) => operators::joined(&self.values(parts)?, "", &mut self.meter)?,
            Node::List(items) => Value::list(self.values(items)?)?,
            Node::Tuple(items) => {
                let first = self.push_all(items)?;
                if let [Value::Number(Small(row)), Value::Number(Small(column))] = self.operands[first..] {
                    self.operands.truncate(first);
                    return Ok(Value::Pair([row, column]));
                }
                Value::tuple(self.operands.split_off(first))?
            }
            Node::Record(fields) => Value::record(fields.0.iter().cloned().zip(self.values(&fields.1)?).collect())?,
            Node::Collected(steps) => {
                let first = self.operands.len();
                self.steps(steps)?;
                self.meter.budget.reserve((self.operands.len() - first) * size_of::<Value>())?;
                Value::list(self.operands.split_off(first))?
            }
            Node::Unary(operator, operand) => lending!(self, value = operand => match (operator, value) {
                (Unary::Negate, &Value::Pair(pair)) if !pair.contains(&i64::MIN) => Value::Pair(pair.map(|part| -part)),
                _ => operators::unary(*operator, value, NOWHERE, &mut self.meter)?,
            }),
            Node::Range(ends) => operators::range(
                &self.value(&ends[0])?.as_integer()?,
                &self.value(&ends[1])?.as_integer()?,
                &mut self.meter,
            )?,
            Node::Field(field) => lending!(self, owner = &field.0 => owner.field(&field.1, self.meter.budget)?),
            Node::Call(call) => {
                let first = self.push_all(&call.1)?;
                self.enter(call.0.as_deref().unwrap_or(self.routine), first)?
            }
            Node::Candidates(arguments) => {
                Value::list(candidates(&Vec::from_iter(&self.values(arguments)?)).into_owned())?
            }
            _ => unreachable!("the others are worked out before they come here"),
        })
    }
}
