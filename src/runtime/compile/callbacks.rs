//! What the machine leaves to the world: it works out the expressions in a node, and hands their values over.

use std::ops::Range;
use std::sync::Arc;

use super::Compiler;
use super::builder::{Builder, Slot};
use crate::base::source::Span;
use crate::runtime::code::{Callback, Candidate, Input, Instruction, Purpose, Register};
use crate::runtime::resolve::{Meaning, Origin, Resolution, SymbolId, unknown};
use crate::runtime::site::{Site, Unfinished, is_literal};
use crate::runtime::value::Value;
use crate::runtime::{Outcome, ShownBy, Witnessed, commands, question};
use crate::syntax::ast::{Ask, Block, Expr, ExprKind, Name, Place, Question, StatementKind, Survey};
use crate::syntax::visit::Visitor;

/// What a callback needs besides the literals in its node, which it reads for itself.
#[derive(Default)]
pub(super) struct Needs<'a> {
    pub exprs: Vec<&'a Expr>,
    variables_as_places: Vec<Span>,
    /// Where the question stands, if it is about the default maze.
    default_maze: Option<Span>,
}

impl<'a> Needs<'a> {
    pub fn of(exprs: impl IntoIterator<Item = &'a Expr>) -> Needs<'a> {
        Needs { exprs: exprs.into_iter().collect(), ..Needs::default() }
    }

    fn is_empty(&self) -> bool {
        self.exprs.is_empty() && self.variables_as_places.is_empty()
    }
}

struct Gatherer<'a, 'n> {
    names: &'n Resolution,
    needs: Needs<'a>,
}

impl<'a> Visitor<'a> for Gatherer<'a, '_> {
    fn expression(&mut self, expr: &'a Expr) {
        if !is_literal(expr) {
            self.needs.exprs.push(expr);
        }
    }

    fn place(&mut self, place: &'a Place) {
        if self.names.is_variable(place.span) {
            self.needs.variables_as_places.push(place.span);
        }
        place.visit_parts(self);
    }
}

impl Compiler<'_> {
    pub(super) fn hand_over(
        &mut self,
        to: Register,
        span: Span,
        needs: Needs,
        work: impl Fn(&mut Site, &mut Unfinished) -> Outcome<Value> + Send + Sync + 'static,
    ) {
        let inputs = self.with_temporaries(|this| needs.exprs.iter().map(|expr| this.input(expr)).collect());
        let mazes = needs.default_maze.map_or_else(Vec::new, |question| self.default_mazes(question));
        self.emit_callback(to, span, inputs, needs.variables_as_places, mazes, work);
    }

    fn emit_callback(
        &mut self,
        to: Register,
        span: Span,
        mut inputs: Vec<Input>,
        variables_as_places: Vec<Span>,
        mazes: Vec<Candidate>,
        work: impl Fn(&mut Site, &mut Unfinished) -> Outcome<Value> + Send + Sync + 'static,
    ) {
        inputs.sort_by_key(|input| input.span);
        let callback = Callback {
            inputs: inputs.into(),
            variables_as_places: variables_as_places.into(),
            mazes: mazes.into(),
            work: Box::new(work),
        };
        self.out.routine.is_pure = false;
        self.out.emit(Instruction::Callback { to, callback: callback.into() }, span);
    }

    /// For work on values that are in registers already.
    pub(super) fn hand_over_inputs(
        &mut self,
        to: Register,
        span: Span,
        inputs: Vec<Input>,
        work: impl Fn(&mut Site, &mut Unfinished) -> Outcome<Value> + Send + Sync + 'static,
    ) {
        self.emit_callback(to, span, inputs, Vec::new(), Vec::new(), work);
    }

    pub(super) fn callback<'e>(
        &mut self,
        to: Register,
        span: Span,
        exprs: impl IntoIterator<Item = &'e Expr>,
        work: impl Fn(&mut Site) -> Outcome<Value> + Send + Sync + 'static,
    ) {
        self.hand_over(to, span, Needs::of(exprs), move |site, _| work(site));
    }

    /// A callback that gives no value.
    pub(super) fn effect<'e>(
        &mut self,
        span: Span,
        exprs: impl IntoIterator<Item = &'e Expr>,
        work: impl Fn(&mut Site) -> Outcome<()> + Send + Sync + 'static,
    ) {
        self.edit(span, Needs::of(exprs), move |site, _| work(site));
    }

    /// A callback that gives no value, and works on the maze, table or puzzle that is being declared.
    pub(super) fn edit(
        &mut self,
        span: Span,
        needs: Needs,
        work: impl Fn(&mut Site, &mut Unfinished) -> Outcome<()> + Send + Sync + 'static,
    ) {
        self.with_temporaries(|this| {
            let to = this.out.register();
            this.hand_over(to, span, needs, move |site, unfinished| work(site, unfinished).map(|()| Value::NOTHING));
        });
    }

    fn default_mazes(&mut self, question: Span) -> Vec<Candidate> {
        let names = self.names;
        if names.lacks_a_name {
            let unknown = self.out.known(Value::Unknown);
            return vec![Candidate { value: unknown, rank: unknown }];
        }
        // Of the mazes that are declared here and never change, only the latest can be the default.
        let mut has_steady_one = false;
        let may_be_default = |&symbol: &SymbolId| {
            let symbol = &names.symbols[symbol];
            let is_steady = matches!(symbol.origin, Origin::Declared(_)) && !symbol.is_reassigned;
            symbol.has_rank && !(is_steady && std::mem::replace(&mut has_steady_one, true))
        };
        let ranked = names.visible_from(question).filter(may_be_default);
        let candidate = |symbol| Candidate {
            value: self.operand_of(Slot::Value(symbol)),
            rank: self.operand_of(Slot::Rank(symbol)),
        };
        ranked.map(candidate).collect()
    }

    /// Compiles the first of some lines of a body; and if that is made of literals, all that follow and are too, since
    /// there may be millions. Gives the index of the next.
    pub(super) fn lines(&mut self, block: &Block, indexes: Range<usize>) -> usize {
        let names = self.names;
        let needs_of = |index: usize| {
            let mut gatherer = Gatherer { names, needs: Needs::default() };
            block[index].visit_parts(&mut gatherer);
            gatherer.needs
        };
        let is_plain_line = |&index: &usize| {
            use StatementKind::{Edit, Guests, PartyLine, Passages};
            matches!(block[index].kind, Passages { .. } | Edit(_) | Guests { .. } | PartyLine(_))
                && needs_of(index).is_empty()
        };
        let first = indexes.start;
        let end = first + indexes.take_while(is_plain_line).count().max(1);
        let lines = block.clone();
        self.edit(block[first].span, needs_of(first), move |site, unfinished| unfinished.add(site, &lines[first..end]));
        end
    }

    /// For a variable that has the name of a keyword.
    fn refuse_if_maze(&mut self, variable: SymbolId, word: &str, span: Span) {
        let error = unknown::keyword_or_maze(word, span);
        let input = Input::computed(self.operand_of(Slot::Value(variable)), span);
        let to = self.with_temporaries(|this| this.out.register());
        self.hand_over_inputs(to, span, vec![input], move |site, _| match site.input_or_puzzle(span)? {
            value if value.may_be_maze() => Err(error.clone().into()),
            _ => Ok(Value::NOTHING),
        });
    }

    /// If the answer is `shown` by a statement, a count comes with a note of what was counted.
    pub(super) fn question(&mut self, to: Register, asked: &Arc<Question>, span: Span, shown: Option<Span>) {
        if let Some((word, written)) = asked.word_like_a_maze() {
            match self.names.meaning(written) {
                wrong @ Meaning::Wrong(_) => return self.unresolved(to, wrong, span),
                &Meaning::Symbol(variable) => self.refuse_if_maze(variable, word, written),
                _ => {}
            }
        }
        let mut gatherer = Gatherer { names: self.names, needs: Needs::default() };
        asked.visit_parts(&mut gatherer);
        let needs = Needs { default_maze: asked.subject.is_none().then_some(span), ..gatherer.needs };
        let asked = asked.clone();
        self.hand_over(to, span, needs, move |site, _| {
            let answer = question::answer(site, &asked, span, shown.is_some())?;
            if let Some(statement) = shown {
                site.world.give_out(statement, answer.value.clone(), answer.note, ShownBy::Expression)?;
            }
            Ok(answer.value)
        });
    }

    pub(super) fn ask(&mut self, ask: &Arc<Ask>) {
        let mut gatherer = Gatherer { names: self.names, needs: Needs::default() };
        ask.question.visit_clauses(&mut gatherer);
        let own = ask.clone();
        self.edit(ask.span, gatherer.needs, move |site, unfinished| {
            unfinished.body()?.ask = Some((own.clone(), site.kept()));
            Ok(())
        });
    }

    pub(super) fn require(&mut self, condition: &Arc<Expr>, span: Span) {
        let loops = self.loops.clone();
        let condition = condition.clone();
        self.with_temporaries(|this| {
            let mut inputs = vec![this.input(&condition)];
            for name in loops.iter().flat_map(|each| each.variables.iter().chain(&each.sources)) {
                inputs.push(Input::computed(this.operand_of(Slot::Value(this.symbol_of(name))), name.span));
            }
            let to = this.out.register();
            this.hand_over_inputs(to, span, inputs, move |site, unfinished| {
                let outcome = unfinished.body()?.rules.require(site, &condition, &loops, span);
                outcome.map(|()| Value::NOTHING).inspect_err(|_| unfinished.lose_line())
            });
        });
    }

    pub(super) fn survey(&mut self, to: Register, survey: Survey, maze: Option<&Expr>, span: Span) {
        let needs = Needs { default_maze: maze.is_none().then_some(span), ..Needs::of(maze) };
        let maze = maze.map(|maze| maze.span);
        self.hand_over(to, span, needs, move |site, _| commands::survey(site, survey, maze));
    }

    pub(super) fn show(&mut self, expr: &Expr, span: Span) {
        let to = self.result;
        let value = expr.span;
        match &expr.kind {
            ExprKind::Question(asked) => self.question(to, asked, value, Some(span)),
            _ => self.callback(to, span, [expr], move |site| commands::show(site, value, span)),
        }
    }

    /// Notes for an editor the value that a name has just been given, unless that is inside a function.
    pub(super) fn tell_witness(&mut self, name: &Name, is_maze: bool) {
        let is_function = |builder: &Builder| builder.routine.heading.purpose == Purpose::Function;
        if !self.is_witnessed || self.outer.iter().chain([&self.out]).any(is_function) {
            return;
        }
        let operand = self.register_named(name).into();
        let input = Input { operand, span: name.span, name: None, is_plain: true };
        let name = name.clone();
        let to = self.with_temporaries(|this| this.out.register());
        self.hand_over_inputs(to, name.span, vec![input], move |site, _| {
            let value = site.input_or_puzzle(name.span).ok();
            if let Some((witness, value)) = site.world.witness.as_mut().zip(value) {
                witness
                    .values
                    .entry(name.span)
                    .or_insert(Witnessed { value, maze: is_maze.then(|| name.text.clone()) });
            }
            Ok(Value::NOTHING)
        });
    }
}
