//! Expressions.

use crate::base::source::Span;
use dashu_int::IBig;

use super::scope::Binding;
use super::{Interpreter, Mode, Outcome, Placed, Stop, functions, operators};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::wording::abridged;
use crate::formats;
use crate::runtime::value::Value;
use crate::syntax::ast::{Connective, Expr, ExprKind, Operator, TextPart};
use crate::syntax::words::SCRIPT_WORDS;

impl Interpreter<'_> {
    pub(super) fn value(&mut self, expr: &Expr) -> Outcome<Value> {
        match self.value_or_puzzle(expr)? {
            Value::Puzzle(puzzle) => self.unfolded(&puzzle).at(expr.span),
            value => Ok(value),
        }
    }

    /// As [`Interpreter::value`], but it leaves a puzzle folded, since that may be endless.
    pub(super) fn value_or_puzzle(&mut self, expr: &Expr) -> Outcome<Value> {
        let value = self.nested(expr.span, |this| match &expr.kind {
            ExprKind::Number(number) => Ok(Value::Number(number.clone())),
            ExprKind::Boolean(truth) => Ok(Value::Boolean(*truth)),
            ExprKind::Text(parts) => this.text(parts),
            ExprKind::Name(name) => this.variable(name),
            ExprKind::Call(name, arguments) => this.call(name, arguments),
            ExprKind::List(items) => Ok(Value::list(this.operands(items)?)?),
            ExprKind::Tuple(items) => Ok(Value::tuple(this.operands(items)?)?),
            ExprKind::Comprehension(list) => this.compiled_value(expr, |this| this.comprehension(list)),
            ExprKind::Choice(parts) => this.choice(parts),
            ExprKind::Among(is_wanted, sides) if let ExprKind::Range(ends) = &sides[1].kind => {
                let item = this.operand(&sides[0]);
                let item = this.attempt(item)?;
                let [first, last] = this.range_ends(ends)?;
                Ok(Value::Boolean(operators::is_in_range(&item.ok_or(Stop::Unknown)?, &first, &last)? == *is_wanted))
            }
            ExprKind::Among(is_wanted, sides) => {
                let [item, whole] = this.pair(sides)?;
                Ok(Value::Boolean(whole.holds(&item)? == *is_wanted))
            }
            ExprKind::Record(fields) => {
                let values = this.operands(fields.iter().map(|(_, value)| value))?;
                Ok(Value::record(fields.iter().map(|(name, _)| name.text.clone()).zip(values).collect())?)
            }
            ExprKind::Picture(content) => {
                let source = this.sources.holding(*content);
                Ok(Value::maze(formats::inline_picture(source, source.range(*content), this.budget)?))
            }
            ExprKind::Unary(operator, operand) => {
                let value = this.operand(operand)?;
                operators::unary(*operator, &value, operand.span, &mut this.meter)
            }
            ExprKind::Arithmetic(first, rest) => this.arithmetic(first, rest),
            ExprKind::Range(ends) => {
                let [first, last] = this.range_ends(ends)?;
                operators::range(&first, &last, &mut this.meter)
            }
            ExprKind::Compare(comparison, sides) => {
                let [left, right] = this.pair(sides)?;
                Ok(Value::Boolean(operators::compare(*comparison, &left, &right)?))
            }
            ExprKind::Logic(connective, parts) => this.logic(*connective, parts),
            ExprKind::Field(owner, name) => this.operand(owner)?.field(&name.text, this.budget).at(name.span),
            ExprKind::Index(parts) => {
                let [list, position] = this.pair(parts)?;
                list.part(&position).at(parts[usize::from(list.has_parts())].span)
            }
            ExprKind::Question(question) => Ok(this.question(question, expr.span, false)?.0),
            ExprKind::Survey(survey, maze) => this.survey(*survey, maze.as_deref()),
            ExprKind::Menage(menage) => Ok(this.menage(menage, false)?.0),
        })?;
        // A name only shares its value, which whatever uses it may look at or not.
        self.meter
            .tick(if matches!(expr.kind, ExprKind::Name(_)) { value.weight().min(1000) } else { value.weight() })
            .at(expr.span)?;
        Ok(value)
    }

    /// Values to compute with. A preview looks at each, and then computes nothing.
    pub(super) fn operands<'e>(&mut self, exprs: impl IntoIterator<Item = &'e Expr>) -> Outcome<Vec<Value>> {
        let values = self.each(exprs, Self::value)?;
        if self.mode == Mode::Preview { Err(Stop::Unknown) } else { Ok(values) }
    }

    pub(super) fn operand(&mut self, expr: &Expr) -> Outcome<Value> {
        let value = self.value(expr)?;
        if self.mode == Mode::Preview { Err(Stop::Unknown) } else { Ok(value) }
    }

    pub(super) fn pair(&mut self, [left, right]: &[Expr; 2]) -> Outcome<[Value; 2]> {
        let left = self.operand(left);
        let left = self.attempt(left)?;
        let right = self.operand(right)?;
        Ok([left.ok_or(Stop::Unknown)?, right])
    }

    pub(super) fn variable(&self, name: &str) -> Outcome<Value> {
        let error = match self.scope.get(name) {
            Some(Binding::Variable(value) | Binding::Last(value)) => {
                return value.clone().filter(|_| self.mode != Mode::Preview).ok_or(Stop::Unknown);
            }
            Some(Binding::Maze { value, .. } | Binding::Table(value)) => return value.clone().ok_or(Stop::Unknown),
            Some(Binding::Unknown { .. }) => return Err(Stop::Unknown),
            Some(Binding::Family(family)) => {
                Diagnostic::new(Code::WrongType, format!("`{name}` is a family of mazes, not one maze"))
                    .with_help(format!("say which one: `{}`", family.usage()))
            }
            Some(Binding::Function(function)) => needs_arguments(name, &function.usage()),
            None => match functions::named(name) {
                Some(function) if !self.scope.lacks_a_name => needs_arguments(name, function.usage),
                _ if self.scope.lacks_a_name => return Err(Stop::Unknown),
                _ if ["break", "continue", "return"].contains(&name) => {
                    Diagnostic::new(Code::UnknownName, format!("there is nothing here for `{name}` to leave"))
                        .with_help(
                            "`break` and `continue` go inside `for` or `while`, and `return VALUE` inside a function",
                        )
                }
                _ if name == super::LAST_VALUE => Diagnostic::new(Code::UnknownName, "there is no last value here")
                    .with_help("`it` is the last value shown at the prompt; in a script, name the value with `let`"),
                _ if name.eq_ignore_ascii_case("picture") => {
                    Diagnostic::new(Code::UnknownName, "`picture` needs its picture")
                        .with_help(r#"the opening `"""` stays on the line of `picture`"#)
                }
                _ => {
                    let shown = abridged(name);
                    Diagnostic::new(Code::UnknownName, format!("there is no maze or variable called `{shown}`"))
                        .with_help(format!(
                            "declare it first, with `let {shown} = …` or `maze {shown} {{ … }}`; text needs quotes"
                        ))
                        .suggesting(name, self.scope.recent_names().chain(SCRIPT_WORDS))
                }
            },
        };
        Err(error.into())
    }

    fn text(&mut self, parts: &[TextPart]) -> Outcome<Value> {
        let values = self.each(parts, |this, part| match part {
            TextPart::Literal(text) => Ok(Value::text(text)),
            TextPart::Inserted(expr) => this.operand(expr),
        })?;
        operators::joined(&values, "", &mut self.meter)
    }

    fn arithmetic(&mut self, first: &Expr, rest: &[(Operator, Expr)]) -> Outcome<Value> {
        let mut values = self.operands(std::iter::once(first).chain(rest.iter().map(|(_, operand)| operand)))?;
        let start = std::mem::replace(&mut values[0], Value::NOTHING);
        self.apply_operators(start, first.span, rest, &values[1..])
    }

    /// `start`, which is written at `span`, and then each operator with its operand's value.
    pub(super) fn apply_operators(
        &mut self,
        mut start: Value,
        mut span: Span,
        rest: &[(Operator, Expr)],
        values: &[Value],
    ) -> Outcome<Value> {
        for ((operator, operand), value) in rest.iter().zip(values) {
            start = operators::arithmetic(*operator, start, value, [span, operand.span], &mut self.meter)?;
            span = span.to(operand.span);
        }
        Ok(start)
    }

    fn choice(&mut self, [condition, sides @ ..]: &[Expr; 3]) -> Outcome<Value> {
        let holds = self.condition(condition);
        match self.attempt(holds)?.filter(|_| self.mode != Mode::Preview) {
            Some(holds) => self.value_or_puzzle(&sides[usize::from(!holds)]),
            None => self.previewing(|this| this.each(sides, Self::value)).and(Err(Stop::Unknown)),
        }
    }

    pub(super) fn range_ends(&mut self, ends: &[Expr; 2]) -> Outcome<[IBig; 2]> {
        let [first, last] = self.pair(ends)?;
        Ok([first.as_integer().at(ends[0].span)?, last.as_integer().at(ends[1].span)?])
    }

    fn logic(&mut self, connective: Connective, parts: &[Expr]) -> Outcome<Value> {
        let decisive = connective == Connective::Or;
        for (index, part) in parts.iter().enumerate() {
            let outcome = self.condition(part);
            match self.attempt(outcome)?.filter(|_| self.mode != Mode::Preview) {
                Some(truth) if truth == decisive => return Ok(Value::Boolean(decisive)),
                Some(_) => {}
                None => {
                    return self
                        .previewing(|this| this.each(&parts[index + 1..], Self::condition))
                        .and(Err(Stop::Unknown));
                }
            }
        }
        Ok(Value::Boolean(!decisive))
    }
}

fn needs_arguments(name: &str, usage: &str) -> Diagnostic {
    Diagnostic::new(Code::WrongType, format!("`{name}` is a function, and needs its arguments")).with_help(format!(
        "write `{usage}`, with no space before the `(`; or if a variable is meant, declare it with `let`"
    ))
}
