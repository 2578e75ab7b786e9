//! Statements and blocks.

use super::body::Body;
use super::scope::{Binding, Variables};
use super::{Interpreter, Leaving, Mode, Outcome, Placed, Shown, ShownBy, Stop, mentions, operators};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::source::Span;
use crate::runtime::value::Value;
use crate::syntax::ast::{
    Block, Broken, Comparison, Connective, Expr, ExprKind, Jump, Pattern, Statement, StatementKind,
};

impl Interpreter<'_> {
    /// `body` is the maze or table being written, if the statements are inside one.
    pub(super) fn statements(&mut self, statements: &[Statement], body: &mut Option<Body>) -> Outcome<()> {
        for statement in statements {
            let outcome = self.statement(statement, body);
            if self.witness.is_some() {
                self.note_values(statement);
            }
            if self.attempt(outcome)?.is_none()
                && let Some(body) = body
            {
                body.lose_line();
            }
        }
        Ok(())
    }

    pub(super) fn block(&mut self, block: &Block, variables: Variables, body: &mut Option<Body>) -> Outcome<()> {
        let hidden = self.scope.enter(variables);
        let outcome = self.statements(block, body);
        self.scope.leave(hidden);
        outcome
    }

    pub(super) fn statement(&mut self, statement: &Statement, body: &mut Option<Body>) -> Outcome<()> {
        let span = statement.span;
        self.nested(span, |this| match (&statement.kind, &mut *body) {
            (
                StatementKind::Print(_)
                | StatementKind::Assert(_)
                | StatementKind::Show(_)
                | StatementKind::Draw(_)
                | StatementKind::Save(_),
                _,
            ) if this.is_quiet && this.calls == 0 => Ok(()),
            (StatementKind::Let(assignment), _) => this.assign(&assignment.0, &assignment.1),
            (StatementKind::Change(change), _) => this.change(change),
            (StatementKind::Function(definition), _) => this.define(definition),
            (StatementKind::For(each), _) => {
                this.compiled_loop(statement, |this| this.repeat(&each.0, &each.1, &each.2, body))
            }
            (StatementKind::While(each), _) => {
                this.compiled_loop(statement, |this| this.repeat_while(&each.0, &each.1, body))
            }
            (StatementKind::Jump(_, Some(name)), _)
                if let ExprKind::Name(word) = &name.kind
                    && this.scope.get(word).is_some() =>
            {
                if this.is_quiet {
                    Ok(())
                } else {
                    this.show(name, span)
                }
            }
            (StatementKind::Jump(Jump::Break, _), _) => this.leave(Leaving::Break),
            (StatementKind::Jump(Jump::Continue, _), _) => this.leave(Leaving::Continue),
            (StatementKind::Return(value), _) => {
                let outcome = this.value_or_puzzle(value);
                this.returned = this.attempt(outcome)?;
                this.leave(Leaving::Return)
            }
            (StatementKind::Import(path), _) => this.import(path),
            (StatementKind::Start(_), _) => Err(Stop::Unknown),
            (StatementKind::Move(line), _) => this.make_move(line),
            (StatementKind::Goal(condition), _) => this.mark_goal(condition.as_deref()),
            (StatementKind::If(branches), _) => this.choose(branches, body),
            (StatementKind::Print(values), _) => this.print(values, span),
            (StatementKind::Assert(condition), _) => this.assert(condition),
            (StatementKind::Show(expr), _) => this.show(expr, span),
            (StatementKind::Draw(expr), _) => this.draw(expr, span),
            (StatementKind::Save(parts), _) => this.save(&parts[0], &parts[1]),
            (StatementKind::Declare(declaration), _) => this.declare(declaration),
            (StatementKind::Passages(stops, options), Some(body)) => this.passages(stops, options.as_deref(), body),
            (StatementKind::Edit(edit), Some(body)) => this.edit(edit, body),
            (StatementKind::Table(table), _) => this.declare_table(&table.0, &table.1),
            (StatementKind::Guests(relation, people), Some(body)) => this.guests(*relation, people, span, body),
            (StatementKind::Broken(broken), body) => {
                this.doubt_names(broken);
                body.iter_mut().filter(|_| broken.declares_places).for_each(Body::give_up);
                Err(Stop::Unknown)
            }
            (StatementKind::Passages(..) | StatementKind::Edit(_) | StatementKind::Guests(..), None) => {
                unreachable!("only a body is parsed with these")
            }
        })
    }

    /// A preview goes on, since it visits every statement.
    fn leave(&self, leaving: Leaving) -> Outcome<()> {
        if self.mode == Mode::Preview { Ok(()) } else { Err(Stop::Leave(leaving)) }
    }

    /// Takes whatever a broken statement may have declared as unknown, so that using it is no further error.
    fn doubt_names(&mut self, broken: &Broken) {
        self.scope.lacks_a_name |= broken.lacks_name;
        for name in &broken.perhaps_declared {
            if self.scope.get(name).is_none() {
                self.scope.set(name, Binding::Unknown { turn: 0 });
            }
        }
        if let Some(name) = &broken.declared {
            let turn = self.scope.next_turn();
            self.scope.set(&name.text, Binding::Unknown { turn });
        }
    }

    fn show(&mut self, expr: &Expr, span: Span) -> Outcome<()> {
        let outcome = match &expr.kind {
            ExprKind::Question(question) => self.question(question, expr.span, true),
            ExprKind::Menage(menage) => self.menage(menage, true),
            _ => self.value(expr).map(|value| (value, None)),
        };
        if self.is_prompt && self.depth == 1 {
            self.scope.keep_as_last(outcome.as_ref().ok().map(|(value, _)| value.clone()));
        }
        let (value, note) = outcome?;
        self.give_out(span, value, note, ShownBy::Expression)
    }

    pub(super) fn give_out(
        &mut self,
        span: Span,
        value: Value,
        note: Option<String>,
        shown_by: ShownBy,
    ) -> Outcome<()> {
        if self.mode == Mode::Run {
            let source = self.sources.holding(span);
            let note = note.or_else(|| Some(value.subject()?.origin.as_ref()?.how.clone()));
            self.surroundings.show(Shown {
                line: source.line_at(source.range(span).start).0,
                value,
                note,
                by: shown_by,
            })?;
        }
        Ok(())
    }

    fn print(&mut self, exprs: &[Expr], span: Span) -> Outcome<()> {
        let mut values = self.each(exprs, Self::value)?;
        let value = match values.len() {
            1 => values.remove(0),
            _ => operators::joined(&values, " ", &mut self.meter)?,
        };
        self.give_out(span, value, None, ShownBy::Print)
    }

    fn choose(&mut self, branches: &[(Option<Expr>, Block)], body: &mut Option<Body>) -> Outcome<()> {
        for (index, (condition, block)) in branches.iter().enumerate() {
            let outcome = condition.as_ref().map_or(Ok(true), |condition| self.condition(condition));
            match self.attempt(outcome)?.filter(|_| self.mode != Mode::Preview) {
                Some(true) => return self.block(block, Vec::new(), body),
                Some(false) => {}
                None => {
                    let later_conditions = branches[index + 1..].iter().filter_map(|(condition, _)| condition.as_ref());
                    let outcome = self.previewing(|this| this.each(later_conditions, Self::condition));
                    self.attempt(outcome)?;
                    branches[index..].iter().try_for_each(|(_, block)| self.perhaps(block, None, body))?;
                    return self
                        .go_on_unless(branches[index..].iter().any(|(_, block)| mentions::may_leave(block, true)));
                }
            }
        }
        Ok(())
    }

    /// After a block that was only previewed.
    pub(super) fn go_on_unless(&self, may_have_left: bool) -> Outcome<()> {
        if may_have_left { self.leave(Leaving::Perhaps) } else { Ok(()) }
    }

    /// Previews a block that may run any number of times. Whatever it could change is unknown in it and after it.
    pub(super) fn perhaps(&mut self, block: &Block, pattern: Option<&Pattern>, body: &mut Option<Body>) -> Outcome<()> {
        let changed = mentions::assigned(block);
        let forget = |this: &mut Self| {
            for name in &changed {
                let binding = match this.scope.get(name) {
                    None => continue,
                    Some(Binding::Variable(_)) => Binding::Variable(None),
                    Some(_) => Binding::Unknown { turn: this.scope.next_turn() },
                };
                this.scope.set(name, binding);
            }
        };
        body.iter_mut().for_each(Body::give_up);
        self.turn.iter_mut().for_each(|turn| turn.is_unknown = true);
        forget(self);
        let unknown = pattern.into_iter().flat_map(Pattern::names).map(|name| (&name.text, None)).collect();
        let outcome = self.previewing(|this| this.block(block, unknown, body));
        forget(self);
        outcome
    }

    pub(super) fn condition(&mut self, expr: &Expr) -> Outcome<bool> {
        self.value(expr)?.as_boolean().at(expr.span)
    }

    fn assert(&mut self, condition: &Expr) -> Outcome<()> {
        let failed = |message: String| Diagnostic::new(Code::AssertFailed, message).at(condition.span);
        let error = match &condition.kind {
            _ if self.mode == Mode::Preview => return self.condition(condition).map(drop),
            ExprKind::Logic(Connective::And, parts) => return self.each(parts, Self::assert).map(drop),
            ExprKind::Compare(comparison, sides) => {
                let [left, right] = self.pair(sides)?;
                if operators::compare(*comparison, &left, &right).at(condition.span)? {
                    return Ok(());
                }
                let (left, right) = (left.abridged(), right.abridged());
                failed(format!("assertion failed: {left} is {} {right}", denial(*comparison)))
                    .with_label(sides[0].span, format!("this is {left}"))
                    .with_label(sides[1].span, format!("this is {right}"))
            }
            _ if self.condition(condition)? => return Ok(()),
            _ => failed(format!("assertion failed: `{}` is false", self.quote(condition.span))),
        };
        Err(error.into())
    }
}

fn denial(comparison: Comparison) -> &'static str {
    match comparison {
        Comparison::Equal => "not equal to",
        Comparison::Unequal => "equal to",
        Comparison::Less => "not less than",
        Comparison::AtMost => "more than",
        Comparison::Greater => "not more than",
        Comparison::AtLeast => "less than",
    }
}
