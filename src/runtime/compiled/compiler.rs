//! From the AST to a routine. Each method gives `None` for what only the plain evaluator can do.

use std::sync::OnceLock;

use compact_str::CompactString;

use super::{BuiltIn, Move, Node, Routine, Slots, Step};
use crate::base::limits;
use crate::runtime::calls::{Callee, is_key};
use crate::runtime::functions::{Apply, Written};
use crate::runtime::mentions;
use crate::runtime::puzzle::Target;
use crate::runtime::scope::{Binding, Scope};
use crate::runtime::value::Value;
use crate::syntax::ast::{
    self, Argument, Connective, Definition, Expr, ExprKind, Jump, Name, Operator, Pattern, Stage, Statement,
    StatementKind, TextPart,
};

struct Compiler<'a> {
    outer: &'a Scope,
    /// The function being compiled, which may call itself.
    itself: Option<&'a Definition>,
    /// Of the puzzle being compiled.
    variables: &'a [&'a CompactString],
    /// The names that have slots, the innermost last.
    visible: Vec<(CompactString, usize)>,
    slots: usize,
    /// How many slots the expression being compiled could do without: all below the lowest that it reads.
    unread: Option<usize>,
    depth: usize,
}

impl Routine {
    pub fn of_function(definition: &Definition, outer: &Scope) -> Option<Routine> {
        let parameters = Vec::from_iter(definition.parameters.iter().map(|parameter| &parameter.text));
        Compiler { itself: Some(definition), ..Compiler::new(outer) }.routine(&parameters, &definition.body)
    }

    /// The rules of a puzzle; or with no variables, any statements that are not left early.
    pub fn of_rules(variables: &[&CompactString], rules: &[Statement], outer: &Scope) -> Option<Routine> {
        Compiler { variables, ..Compiler::new(outer) }.routine(variables, rules)
    }

    pub(super) fn of_value(expr: &Expr, outer: &Scope) -> Option<Routine> {
        let mut compiler = Compiler::new(outer);
        let steps = vec![Step::Return(compiler.node(expr)?)];
        Some(Routine { slots: compiler.slots, copies: Vec::new(), steps })
    }
}

impl<'a> Compiler<'a> {
    fn new(outer: &'a Scope) -> Compiler<'a> {
        Compiler { outer, itself: None, variables: &[], visible: Vec::new(), slots: 0, unread: None, depth: 0 }
    }

    fn routine(mut self, parameters: &[&CompactString], body: &[Statement]) -> Option<Routine> {
        for name in parameters {
            self.declare(name);
        }
        let mut copies = Vec::new();
        for name in mentions::assigned(body).into_iter().filter(|name| !parameters.contains(&name)) {
            match self.outer.get(&name) {
                None => {}
                Some(Binding::Variable(Some(value))) if !matches!(value, Value::Puzzle(_)) => {
                    copies.push((name.clone(), self.declare(&name), value.clone()))
                }
                Some(_) => return None,
            }
        }
        let steps = self.block(body)?;
        Some(Routine { slots: self.slots, copies, steps })
    }

    fn declare(&mut self, name: &str) -> usize {
        self.visible.push((name.into(), self.slots));
        self.slots += 1;
        self.slots - 1
    }

    fn slot(&self, name: &str) -> Option<usize> {
        self.visible.iter().rfind(|(own, _)| own == name).map(|&(_, slot)| slot)
    }

    /// `for` always makes new variables; `let` only for names that are not visible.
    fn pattern(&mut self, pattern: &Pattern, is_new: bool) -> Slots {
        match pattern {
            Pattern::Name(name) => {
                Slots::One(self.slot(&name.text).filter(|_| !is_new).unwrap_or_else(|| self.declare(&name.text)))
            }
            Pattern::Parts(parts) => Slots::Parts(parts.iter().map(|part| self.pattern(part, is_new)).collect()),
        }
    }

    /// The names declared in `work` end with it. It also keeps the machine's recursion, and the search for a name,
    /// short.
    fn inside<T>(&mut self, work: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let names = self.visible.len();
        self.depth += 1;
        let result = (self.depth < limits::NESTING && names < 1000).then(|| work(self))?;
        self.depth -= 1;
        self.visible.truncate(names);
        result
    }

    fn block(&mut self, block: &[Statement]) -> Option<Vec<Step>> {
        self.inside(|this| block.iter().map(|statement| this.step(statement)).collect())
    }

    fn step(&mut self, statement: &Statement) -> Option<Step> {
        Some(match &statement.kind {
            StatementKind::Let(assignment) => match (self.node(&assignment.1)?, self.pattern(&assignment.0, false)) {
                (Node::Arithmetic(Operator::Add, sides), Slots::One(slot))
                    if let Node::Slot(own) = sides[0]
                        && own == slot =>
                {
                    let [_, more] = *sides;
                    Step::Add(slot, more)
                }
                (value, slots) => Step::Let(slots, value),
            },
            StatementKind::Change(change) => Step::Change(
                self.slot(&change.variable.text)?,
                self.nodes(change.indexes.iter().chain([&change.value]))?,
            ),
            StatementKind::For(each) => self.each(&each.0, &each.1, |this| this.block(&each.2))?,
            StatementKind::While(each) => Step::While(self.node(&each.0)?, self.block(&each.1)?),
            StatementKind::If(branches) => {
                let mut compiled = Vec::new();
                for (condition, block) in branches {
                    let condition = condition
                        .as_ref()
                        .map_or(Some(Node::Constant(Value::Boolean(true))), |condition| self.node(condition))?;
                    compiled.push((condition, self.block(block)?));
                }
                Step::If(compiled)
            }
            StatementKind::Jump(_, Some(word))
                if let ExprKind::Name(name) = &word.kind
                    && (self.slot(name).is_some() || self.outer.get(name).is_some()) =>
            {
                return None;
            }
            StatementKind::Jump(Jump::Break, _) => Step::Break,
            StatementKind::Jump(Jump::Continue, _) => Step::Continue,
            StatementKind::Return(value) if self.itself.is_some() => Step::Return(self.node(value)?),
            StatementKind::Assert(condition) => Step::Assert(self.node(condition)?),
            StatementKind::Move(line) if !self.variables.is_empty() => {
                let step = self.move_line(line)?;
                self.guarded(line.condition.as_ref(), step)?
            }
            StatementKind::Goal(condition) if !self.variables.is_empty() => {
                self.guarded(condition.as_deref(), Step::Goal)?
            }
            _ => return None,
        })
    }

    fn guarded(&mut self, condition: Option<&Expr>, step: Step) -> Option<Step> {
        let Some(condition) = condition else { return Some(step) };
        Some(Step::If(vec![(self.node(condition)?, vec![step])]))
    }

    fn each(
        &mut self,
        pattern: &Pattern,
        source: &Expr,
        body: impl FnOnce(&mut Self) -> Option<Vec<Step>>,
    ) -> Option<Step> {
        let source = match &source.kind {
            ExprKind::Range(ends) => Node::Range(self.several(ends)?),
            _ => self.node(source)?,
        };
        self.inside(|this| Some(Step::For(this.pattern(pattern, true), source, body(this)?)))
    }

    fn move_line(&mut self, line: &ast::Move) -> Option<Step> {
        let mut optional = |expr: &Option<Expr>| expr.as_ref().map_or(Some(None), |expr| self.node(expr).map(Some));
        let (name, length) = (optional(&line.name)?, optional(&line.length)?);
        let targets = Target::of(line, self.variables.iter().copied())?;
        Some(Step::Move(Box::new(Move { name, length, targets, operands: self.nodes(Target::operands(line))? })))
    }

    fn nodes<'e>(&mut self, exprs: impl IntoIterator<Item = &'e Expr>) -> Option<Vec<Node>> {
        exprs.into_iter().map(|expr| self.node(expr)).collect()
    }

    fn several<const N: usize>(&mut self, exprs: &[Expr; N]) -> Option<Box<[Node; N]>> {
        self.nodes(exprs)?.try_into().ok()
    }

    fn node(&mut self, expr: &Expr) -> Option<Node> {
        let (slots, outer_unread) = (self.slots, self.unread.replace(usize::MAX));
        let node = self.inside(|this| this.fresh_node(expr))?;
        let is_constant = self.unread >= Some(slots) && !matches!(node, Node::Constant(_) | Node::Once(_));
        self.unread = self.unread.min(outer_unread);
        Some(if is_constant { Node::Once(Box::new((OnceLock::new(), node))) } else { node })
    }

    fn fresh_node(&mut self, expr: &Expr) -> Option<Node> {
        Some(match &expr.kind {
            ExprKind::Number(number) => Node::Constant(Value::Number(number.clone())),
            ExprKind::Boolean(truth) => Node::Constant(Value::Boolean(*truth)),
            ExprKind::Text(parts) if let [TextPart::Literal(text)] = &parts[..] => Node::Constant(Value::text(text)),
            ExprKind::Text(parts) => {
                let part = |part: &TextPart| match part {
                    TextPart::Literal(text) => Some(Node::Constant(Value::text(text))),
                    TextPart::Inserted(expr) => self.node(expr),
                };
                Node::Text(parts.iter().map(part).collect::<Option<_>>()?)
            }
            ExprKind::Name(name) if let Some(slot) = self.slot(name) => {
                self.unread = self.unread.min(Some(slot));
                Node::Slot(slot)
            }
            ExprKind::Name(name) => {
                Node::Constant(self.outer.value(name).filter(|value| !matches!(value, Value::Puzzle(_)))?.clone())
            }
            ExprKind::Call(name, arguments) => self.call(name, arguments)?,
            ExprKind::List(items) => Node::List(self.nodes(items)?),
            ExprKind::Tuple(items) => Node::Tuple(self.nodes(items)?),
            ExprKind::Record(fields) => {
                let names = fields.iter().map(|(name, _)| name.text.clone()).collect();
                Node::Record(Box::new((names, self.nodes(fields.iter().map(|(_, value)| value))?)))
            }
            ExprKind::Comprehension(list) => Node::Collected(self.stages(&list.stages, &list.item)?),
            ExprKind::Unary(operator, operand) => Node::Unary(*operator, Box::new(self.node(operand)?)),
            ExprKind::Arithmetic(first, rest) => {
                self.depth += rest.len();
                let mut node = self.node(first)?;
                for (operator, operand) in rest {
                    node = Node::Arithmetic(*operator, Box::new([node, self.node(operand)?]));
                }
                self.depth -= rest.len();
                node
            }
            ExprKind::Range(ends) => Node::Range(self.several(ends)?),
            ExprKind::Compare(comparison, sides) => Node::Compare(*comparison, self.several(sides)?),
            ExprKind::Among(is_wanted, sides) if let ExprKind::Range(ends) = &sides[1].kind => {
                Node::InRange(*is_wanted, Box::new([self.node(&sides[0])?, self.node(&ends[0])?, self.node(&ends[1])?]))
            }
            ExprKind::Among(is_wanted, sides) => Node::Among(*is_wanted, self.several(sides)?),
            ExprKind::Logic(connective, parts) => Node::Logic(*connective == Connective::Or, self.nodes(parts)?),
            ExprKind::Choice(parts) => Node::Choice(self.several(parts)?),
            ExprKind::Field(owner, name) => Node::Field(Box::new((self.node(owner)?, name.text.clone()))),
            ExprKind::Index(parts) => Node::Index(self.several(parts)?),
            ExprKind::Picture(_) | ExprKind::Question(_) | ExprKind::Menage(_) | ExprKind::Survey(..) => return None,
        })
    }

    fn stages(&mut self, stages: &[Stage], item: &Expr) -> Option<Vec<Step>> {
        Some(vec![match stages.split_first() {
            None => Step::Collect(self.node(item)?),
            Some((Stage::If(condition), rest)) => {
                Step::If(vec![(self.node(condition)?, self.inside(|this| this.stages(rest, item))?)])
            }
            Some((Stage::For(pattern, source), rest)) => self.each(pattern, source, |this| this.stages(rest, item))?,
        }])
    }

    fn call(&mut self, name: &Name, arguments: &[Argument]) -> Option<Node> {
        let plain = || arguments.iter().filter(|argument| !is_key(argument)).map(|argument| &argument.value);
        let mut nodes = self.nodes(plain())?;
        if let Some(argument) = arguments.iter().find(|argument| is_key(argument)) {
            let ExprKind::Name(key) = &argument.value.kind else { return None };
            let (items, slot) = (Node::Candidates(self.nodes(plain())?), self.declare(""));
            let key = self.applied(key, None, vec![Node::Slot(slot)])?;
            nodes.push(Node::Collected(vec![Step::For(Slots::One(slot), items, vec![Step::Collect(key)])]));
        }
        self.applied(&name.text, Some(arguments), nodes)
    }

    /// For `by:`, the call is not written out.
    fn applied(&mut self, name: &str, written: Option<&[Argument]>, arguments: Vec<Node>) -> Option<Node> {
        if let Some(itself) = self.itself.filter(|itself| itself.name.text == name) {
            self.unread = None;
            let fits = arguments.len() == itself.parameters.len()
                && written.unwrap_or_default().iter().all(|argument| argument.name.is_none());
            return fits.then(|| Node::Call(Box::new((None, arguments))));
        }
        let callee =
            self.outer.callee(name).filter(|_| !matches!(self.outer.get(name), Some(Binding::Unknown { .. })))?;
        let fits = written.map_or_else(|| callee.arguments().contains(&1), |written| callee.check(written).is_ok());
        match callee {
            Callee::Function(function) if fits => {
                Some(Node::Call(Box::new((Some(function.routine.clone()?), arguments))))
            }
            Callee::BuiltIn(function) if fits && let Apply::Pure(apply) = function.apply => {
                let written = written.map_or_else(|| vec![Written::plain(Default::default())], Written::all);
                Some(Node::BuiltIn(Box::new(BuiltIn { apply, written, arguments })))
            }
            _ => None,
        }
    }
}
