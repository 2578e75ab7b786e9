//! Questions, and the rules for where one ends.

use super::ast::{Ask, Clause, Comparison, Expr, ExprKind, Operand, Question, Verb};
use super::expression::comparison;
use super::grammar::{Pair, Pairs, Parsed, Reader, Rule, last, next};
use super::words::{PLACE_CLAUSES, spelling_of};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::source::Span;
use crate::model::guided::{Guide, Hand};
use crate::model::query::{By, Extreme, Kind};

/// The innermost expression that `expr` ends with, short of any parentheses.
fn tail(mut expr: &Expr) -> &Expr {
    while !expr.grouped {
        expr = match &expr.kind {
            ExprKind::Unary { operand, .. } if operand.span.end == expr.span.end => operand,
            ExprKind::Arithmetic { first, rest } => rest.last().map_or(first, |term| &term.operand),
            ExprKind::Range { last, .. }
            | ExprKind::Compare { right: last, .. }
            | ExprKind::Among { whole: last, .. }
            | ExprKind::Choice { otherwise: last, .. } => last,
            ExprKind::Logic { parts, .. } if let Some(last) = parts.last() => last,
            _ => break,
        };
    }
    expr
}

impl Clause {
    /// How many places or passages it lists; `None` for the clauses that list none.
    fn listed(&self) -> Option<usize> {
        match &self.operand {
            Operand::Places(places) => Some(places.len()),
            Operand::Selectors(selectors) => Some(selectors.len()),
            _ => None,
        }
    }
}

impl Reader<'_> {
    pub fn question(&self, pair: Pair) -> Parsed<ExprKind> {
        let has_verb = pair.as_rule() == Rule::question
            && pair.clone().into_inner().any(|part| !matches!(part.as_rule(), Rule::kw_explain | Rule::menage));
        let mut question = Question { verb: Verb::Count, has_verb, ..Question::plain() };
        let parts = if pair.as_rule() == Rule::menage { Pairs::single(pair) } else { pair.into_inner() };
        self.read_words(parts, &mut question)?;
        Ok(ExprKind::Question(question.into()))
    }

    pub fn ask(&self, pair: Pair) -> Parsed<Ask> {
        let span = self.span(&pair);
        let is_unique = pair.clone().into_inner().any(|part| part.as_rule() == Rule::kw_unique);
        let mut question = Question::plain();
        self.read_words(pair.into_inner(), &mut question)?;
        Ok(Ask { is_unique, question, span })
    }

    fn read_words(&self, parts: Pairs, question: &mut Question) -> Parsed<()> {
        for part in parts {
            match part.as_rule() {
                rule @ (Rule::kw_any | Rule::kw_networks | Rule::kw_trees | Rule::kw_sets) => {
                    question.doubtful_word = Some((spelling_of(rule), self.span(&part)));
                }
                Rule::kw_routes | Rule::kw_trails | Rule::kw_walks | Rule::kw_cycles => question.doubtful_word = None,
                _ => {}
            }
            match part.as_rule() {
                Rule::kw_explain => question.explain = true,
                Rule::kw_in | Rule::kw_ask | Rule::kw_unique => {}
                Rule::kw_any => question.is_any = true,
                Rule::kw_networks => question.kind = Some(Kind::Networks),
                Rule::kw_trees => question.kind = Some(Kind::Trees),
                Rule::kw_sets => question.kind = Some(Kind::Sets),
                Rule::kw_solve => question.verb = Verb::Solve,
                Rule::kw_count => question.verb = Verb::Count,
                Rule::kw_list => question.verb = Verb::List(None),
                Rule::kw_all => question.verb = Verb::ListAll,
                Rule::kw_sample => question.verb = Verb::Sample(None),
                Rule::quantity => {
                    if let Verb::List(quantity) | Verb::Sample(quantity) = &mut question.verb {
                        *quantity = Some(self.primary(last(part))?);
                    }
                }
                Rule::menage => self.menage(part, question)?,
                Rule::kw_shortest => question.extreme = Some(Extreme::Shortest),
                Rule::kw_longest => question.extreme = Some(Extreme::Longest),
                Rule::kw_routes => question.kind = Some(Kind::Routes),
                Rule::kw_trails => question.kind = Some(Kind::Trails),
                Rule::kw_walks => question.kind = Some(Kind::Walks),
                Rule::kw_cycles => question.kind = Some(Kind::Cycles),
                Rule::picture | Rule::name_or_call | Rule::group => question.subject = Some(self.primary(part)?),
                _ => question.clauses.push(self.clause(part)?),
            }
        }
        Ok(())
    }

    fn clause(&self, pair: Pair) -> Parsed<Clause> {
        let span = self.span(&pair);
        let mut parts = pair.into_inner();
        let word = spelling_of(next(&mut parts).as_rule());
        let first = next(&mut parts.clone());
        let operand = match first.as_rule() {
            Rule::selector => Operand::Selectors(self.selectors(parts)?),
            Rule::counted_by => Operand::By(match last(first).as_rule() {
                Rule::kw_steps => By::Steps,
                Rule::kw_length => By::Length,
                Rule::kw_turns => By::Turns,
                Rule::kw_place => By::Place,
                _ => By::Passage,
            }),
            Rule::best_turns => Operand::Turns(if next(&mut first.into_inner()).as_rule() == Rule::kw_fewest {
                Extreme::Shortest
            } else {
                Extreme::Longest
            }),
            Rule::guide => Operand::Guide(match next(&mut first.into_inner()).as_rule() {
                Rule::kw_left => Guide::Wall(Hand::Left),
                Rule::kw_right => Guide::Wall(Hand::Right),
                _ => Guide::Tremaux,
            }),
            Rule::comparison if comparison(&first) == Comparison::Unequal => {
                return Err(Diagnostic::new(Code::Syntax, "a bound cannot use `!=`")
                    .at(self.span(&first))
                    .with_help("ask twice, with `<` and with `>`"));
            }
            Rule::comparison => {
                let comparison = comparison(&next(&mut parts));
                Operand::Bound { comparison, bound: self.primary(next(&mut parts))? }
            }
            _ if PLACE_CLAUSES.contains(&word) => Operand::Places(self.places(parts)?),
            _ => Operand::Value(self.primary(first)?),
        };
        Ok(Clause { word, operand, span })
    }

    /// A question can be a side of a comparison, but no part of a sum or product.
    pub fn no_bare_question(&self, operand: &Expr) -> Parsed<()> {
        let is_question = match &operand.kind {
            ExprKind::Question(question) => {
                question.explain || question.has_verb || question.clauses.iter().any(|clause| clause.word == "modulo")
            }
            kind => matches!(kind, ExprKind::Survey { .. }),
        };
        if operand.grouped || !is_question {
            return Ok(());
        }
        Err(Diagnostic::new(Code::Ambiguous, "a question needs parentheses to be used in arithmetic")
            .at(operand.span)
            .with_help(format!("write `({})`", self.quote(operand.span))))
    }

    /// `via A and B`. No answer is `true` or `false`, so this is never what it seems to the grammar.
    pub fn no_places_joined_by_word(&self, left: &Expr, operator: &Pair) -> Parsed<()> {
        let ends_in_place = |question: &Question| question.clauses.last().and_then(Clause::listed).is_some();
        if left.grouped
            || !matches!(operator.as_rule(), Rule::kw_and | Rule::kw_or)
            || !matches!(&left.kind, ExprKind::Question(question) if ends_in_place(question))
        {
            return Ok(());
        }
        Err(Diagnostic::new(Code::Syntax, format!("`{}` does not join the parts of a question", operator.as_str()))
            .at(self.span(operator))
            .with_help("put a comma between places, and only a space between clauses: `via A, B avoiding C`"))
    }

    /// Refuses an operator straight after a question or `menage N`: it could apply to the answer or to the last word.
    pub fn nothing_open_at_end(&self, left: &Expr, following: Span) -> Parsed<()> {
        let open = tail(left);
        let last_operand = match &open.kind {
            _ if open.grouped => return Ok(()),
            ExprKind::Survey { maze, .. } => maze.as_deref(),
            ExprKind::Question(question) => match question.clauses.last().map(|clause| &clause.operand) {
                Some(Operand::Bound { bound: value, .. } | Operand::Value(value)) => Some(value),
                Some(_) => None,
                None => question.subject.as_ref(),
            },
            _ => return Ok(()),
        };
        let rest = self.quote(Span { start: open.span.end, end: following.end });
        let mut help = format!("write `({}){rest}`", self.quote(open.span));
        if let Some(operand) = last_operand {
            let head = self.quote(Span { start: open.span.start, end: operand.span.start });
            help += &format!(" or `{head}({}{rest})`", self.quote(operand.span));
        }
        Err(Diagnostic::new(Code::Ambiguous, format!("it is not clear what `{}` applies to", rest.trim_start()))
            .at(following)
            .with_help(help))
    }

    /// In a list of `items`, a comma after a place could start another place or another item.
    pub fn unambiguous_in_list(&self, item: &Expr, items: usize) -> Parsed<()> {
        let open = tail(item);
        let ExprKind::Question(question) = &open.kind else { return Ok(()) };
        let ends_in_several = question.clauses.last().and_then(Clause::listed).is_some_and(|listed| listed > 1);
        let among_others = items > 1 && question.clauses.iter().any(|clause| clause.listed().is_some());
        if open.grouped || !(ends_in_several || among_others) {
            return Ok(());
        }
        let whole = self.quote(open.span);
        let mut help = format!("write `({whole})`");
        if let Some((head, rest)) = whole.rsplit_once(", ").filter(|(_, rest)| ends_in_several && !rest.ends_with(')'))
        {
            help += &format!(" or `({head}), {rest}`");
        }
        Err(Diagnostic::new(Code::Ambiguous, "among commas, a question that names places needs parentheses")
            .at(open.span)
            .with_help(help))
    }
}
