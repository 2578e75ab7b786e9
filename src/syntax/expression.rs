//! Expressions: precedence, and the spellings that are refused because they could be read in two ways.

use std::sync::LazyLock;

use pest::pratt_parser::{Assoc, Op, PrattParser};

use super::ast::{
    Argument, Comparison, Comprehension, Connective, Expr, ExprKind, Field, Operator, Stage, Survey, Term, Unary,
};
use super::grammar::{Pair, Pairs, Parsed, Reader, Rule, distinct, last, next};
use super::mistakes;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::limits;
use crate::base::number::{self, Number};
use crate::base::source::Span;

/// Loosest first.
static PRECEDENCE: LazyLock<PrattParser<Rule>> = LazyLock::new(|| {
    let left = |rule| Op::infix(rule, Assoc::Left);
    PrattParser::new()
        .op(Op::infix(Rule::choice, Assoc::Right))
        .op(left(Rule::kw_or))
        .op(left(Rule::kw_and))
        .op(Op::prefix(Rule::kw_not))
        .op(left(Rule::comparison) | left(Rule::among))
        .op(left(Rule::range))
        .op(left(Rule::plus) | left(Rule::minus))
        .op(left(Rule::multiply) | left(Rule::divide) | left(Rule::remainder))
        .op(Op::prefix(Rule::negate))
        .op(Op::infix(Rule::power, Assoc::Right))
        .op(Op::postfix(Rule::factorial) | Op::postfix(Rule::field) | Op::postfix(Rule::index))
});

pub(super) fn comparison(pair: &Pair) -> Comparison {
    match pair.as_str() {
        "==" => Comparison::Equal,
        "!=" => Comparison::Unequal,
        "<" => Comparison::Less,
        "<=" => Comparison::AtMost,
        ">" => Comparison::Greater,
        _ => Comparison::AtLeast,
    }
}

fn node(kind: ExprKind, span: Span) -> Expr {
    Expr { kind, span, grouped: false }
}

/// How deep the operators of one expression nest. Sums, products, `and` and `or` are flat and do not count.
fn operator_depth(parts: Pairs) -> usize {
    let (mut choices, mut nots, mut run, mut deepest) = (0, 0, 0, 0);
    for part in parts {
        match part.as_rule() {
            Rule::kw_and | Rule::kw_or => (nots, run) = (0, 0),
            Rule::plus | Rule::minus | Rule::multiply | Rule::divide | Rule::remainder => run = 0,
            Rule::choice => (choices, nots, run) = (choices + 1, 0, 0),
            Rule::kw_not => nots += 1,
            Rule::negate | Rule::power | Rule::factorial | Rule::field | Rule::index => run += 1,
            _ => {}
        }
        deepest = deepest.max(choices + nots + run);
    }
    deepest
}

impl Reader<'_> {
    pub fn expression(&self, pair: Pair) -> Parsed<Expr> {
        let reader = Reader { depth: self.depth + 1 + operator_depth(pair.clone().into_inner()), ..*self };
        if reader.depth > 2 * limits::NESTING {
            return Err(mistakes::too_deep().at(self.span(&pair)));
        }
        PRECEDENCE
            .map_primary(|primary| reader.primary(primary))
            .map_prefix(|operator, operand| reader.prefix(&operator, operand?))
            .map_postfix(|operand, operator| reader.postfix(operand?, operator))
            .map_infix(|left, operator, right| {
                let left = left?;
                reader.no_places_joined_by_word(&left, &operator)?;
                reader.infix(left, &operator, right?)
            })
            .parse(pair.into_inner())
    }

    /// The expressions among `pairs`, which are separated by commas.
    pub fn expressions(&self, pairs: Pairs) -> Parsed<Vec<Expr>> {
        let items = pairs.filter(|pair| pair.as_rule() == Rule::expression).map(|pair| self.expression(pair));
        let items = items.collect::<Parsed<Vec<Expr>>>()?;
        items.iter().try_for_each(|item| self.unambiguous_in_list(item, items.len()))?;
        Ok(items)
    }

    pub fn primary(&self, pair: Pair) -> Parsed<Expr> {
        let span = self.span(&pair);
        let kind = match pair.as_rule() {
            Rule::number => {
                let before = &pair.get_input().as_bytes()[..pair.as_span().start()];
                if let ([.., b'0'..=b'9', b','], [b'0', b'0'..=b'9', b'0'..=b'9']) = (before, pair.as_str().as_bytes())
                {
                    let help = "write `1000`; between two numbers, put a space after the comma";
                    return Err(Diagnostic::new(Code::Ambiguous, "a number has no commas").with_help(help).at(span));
                }
                number::admit_bits((pair.as_str().len() - 1) as f64 * std::f64::consts::LOG2_10)
                    .map_err(|e| e.at(span))?;
                ExprKind::Number(Number::parse(pair.as_str()).expect("the grammar allows only digits and a point"))
            }
            Rule::negative => ExprKind::Unary { operator: Unary::Negate, operand: Box::new(self.primary(last(pair))?) },
            Rule::kw_true => ExprKind::Boolean(true),
            Rule::kw_false => ExprKind::Boolean(false),
            Rule::string => ExprKind::Text(self.text_parts(pair)?),
            Rule::picture => ExprKind::Picture(self.raw_content(&last(pair)).1),
            Rule::name_or_call => {
                let mut parts = pair.into_inner();
                let name = self.name(&next(&mut parts));
                match parts.next() {
                    Some(arguments) => ExprKind::Call { name, arguments: self.arguments(arguments, true)? },
                    None => ExprKind::Name(name),
                }
            }
            Rule::group => return self.group(pair),
            Rule::list => self.list(pair)?,
            Rule::survey => {
                let mut parts = pair.into_inner();
                let survey = match next(&mut parts).as_rule() {
                    Rule::kw_shade => Survey::Shade,
                    Rule::kw_reduce => Survey::Reduce,
                    _ => Survey::Analyze,
                };
                let maze = parts.next().map(|maze| self.primary(maze)).transpose()?;
                ExprKind::Survey { survey, maze: maze.map(Box::new) }
            }
            _ => self.question(pair)?,
        };
        Ok(node(kind, span))
    }

    fn arguments(&self, group: Pair, is_call: bool) -> Parsed<Vec<Argument>> {
        let (mut arguments, mut name) = (Vec::new(), None);
        for part in group.into_inner() {
            match part.as_rule() {
                Rule::argument_name => name = Some(self.name(&last(part))),
                Rule::expression => arguments.push(Argument { name: name.take(), value: self.expression(part)? }),
                _ => {}
            }
        }
        distinct(arguments.iter().filter_map(|argument| argument.name.as_ref()))?;
        if is_call || arguments.len() > 1 {
            arguments.iter().try_for_each(|argument| self.unambiguous_in_list(&argument.value, arguments.len()))?;
        }
        Ok(arguments)
    }

    /// Parentheses: around one expression, the items of a tuple or the fields of a record.
    fn group(&self, pair: Pair) -> Parsed<Expr> {
        let span = self.span(&pair);
        let mut arguments = self.arguments(pair, false)?;
        if arguments.len() == 1
            && let Some(only) = arguments.pop_if(|argument| argument.name.is_none())
        {
            return Ok(Expr { kind: only.value.kind, span, grouped: true });
        }
        if !arguments.is_empty() && arguments.iter().all(|argument| argument.name.is_none()) {
            return Ok(node(ExprKind::Tuple(arguments.into_iter().map(|item| item.value).collect()), span));
        }
        let fields: Option<Vec<_>> =
            arguments.into_iter().map(|field| Some(Field { name: field.name?, value: field.value })).collect();
        match fields {
            Some(fields) if !fields.is_empty() => Ok(node(ExprKind::Record(fields), span)),
            _ if self.text[..(span.start - self.base) as usize].trim_end().eq_ignore_ascii_case("print") => {
                Err(Diagnostic::new(Code::Syntax, "`print` takes no parentheses")
                    .at(span)
                    .with_help("write `print a, b`"))
            }
            _ => Err(Diagnostic::new(
                Code::Syntax,
                "parentheses hold one value, a tuple, or the named fields of a record",
            )
            .at(span)
            .with_help("a list is `[1, 2]`, a tuple `(1, 2)`, and a record `(row: 1, column: 2)`")),
        }
    }

    fn list(&self, pair: Pair) -> Parsed<ExprKind> {
        let mut parts = pair.into_inner();
        if parts.clone().nth(1).is_none_or(|part| part.as_rule() != Rule::generator) {
            return Ok(ExprKind::List(self.expressions(parts)?));
        }
        let (item, mut stages) = (next(&mut parts), Vec::new());
        let inner = Reader { depth: self.depth + parts.len(), ..*self };
        for part in parts {
            match part.as_rule() {
                Rule::generator => {
                    let pattern = self.pattern(part.clone().into_inner().nth(1).expect("a name follows `for`"))?;
                    stages.push(Stage::For { pattern, items: inner.expression(last(part))? });
                }
                Rule::filter => stages.push(Stage::If(inner.expression(last(part))?)),
                _ => {}
            }
        }
        Ok(ExprKind::Comprehension(Box::new(Comprehension { item: inner.expression(item)?, stages })))
    }

    fn prefix(&self, operator: &Pair, operand: Expr) -> Parsed<Expr> {
        let span = self.span(operator).to(operand.span);
        let unary = if operator.as_rule() == Rule::kw_not { Unary::Not } else { Unary::Negate };
        if unary == Unary::Negate {
            self.no_bare_question(&operand)?;
        }
        Ok(node(ExprKind::Unary { operator: unary, operand: Box::new(operand) }, span))
    }

    fn postfix(&self, operand: Expr, operator: Pair) -> Parsed<Expr> {
        self.nothing_open_at_end(&operand, self.span(&operator))?;
        let span = operand.span.to(self.span(&operator));
        let operand = Box::new(operand);
        let kind = match operator.as_rule() {
            Rule::factorial => ExprKind::Unary { operator: Unary::Factorial, operand },
            Rule::field => ExprKind::Field { owner: operand, name: self.name(&last(operator)) },
            _ => ExprKind::Index { whole: operand, index: self.expression(next(&mut operator.into_inner()))?.into() },
        };
        Ok(node(kind, span))
    }

    fn infix(&self, left: Expr, operator: &Pair, right: Expr) -> Parsed<Expr> {
        let span = left.span.to(right.span);
        let arithmetic = match operator.as_rule() {
            Rule::kw_and => return Ok(node(logic(Connective::And, left, right), span)),
            Rule::kw_or => return Ok(node(logic(Connective::Or, left, right), span)),
            Rule::choice => {
                let condition =
                    self.expression(operator.clone().into_inner().nth(1).expect("a condition follows `if`"))?;
                let choice =
                    ExprKind::Choice { condition: condition.into(), then: left.into(), otherwise: right.into() };
                return Ok(node(choice, span));
            }
            Rule::comparison | Rule::among
                if matches!(left.kind, ExprKind::Compare { .. } | ExprKind::Among { .. }) && !left.grouped =>
            {
                return Err(Diagnostic::new(Code::Ambiguous, "comparisons cannot be chained")
                    .at(self.span(operator))
                    .with_help("join two comparisons, as in `a < b and b < c`, or put one in parentheses"));
            }
            Rule::comparison => {
                let comparison = comparison(operator);
                return Ok(node(ExprKind::Compare { comparison, left: left.into(), right: right.into() }, span));
            }
            Rule::among => {
                let is_negated = operator.clone().into_inner().len() == 2;
                return Ok(node(ExprKind::Among { is_negated, item: left.into(), whole: right.into() }, span));
            }
            Rule::range if matches!(left.kind, ExprKind::Range { .. }) && !left.grouped => {
                return Err(Diagnostic::new(Code::Syntax, "a range has two ends, as in `1..10`")
                    .at(self.span(operator))
                    .with_help("for every other number, write `[2 * k for k in 1..5]`"));
            }
            Rule::range => None,
            Rule::plus => Some(Operator::Add),
            Rule::minus => Some(Operator::Subtract),
            Rule::multiply => Some(Operator::Multiply),
            Rule::divide => Some(Operator::Divide),
            Rule::remainder => Some(Operator::Remainder),
            _ => Some(Operator::Power),
        };
        self.nothing_open_at_end(&left, self.span(operator).to(right.span))?;
        self.no_bare_question(&right)?;
        let kind = match (arithmetic, left) {
            (None, left) => ExprKind::Range { first: left.into(), last: right.into() },
            (Some(operator), Expr { kind: ExprKind::Arithmetic { first, mut rest }, grouped: false, .. }) => {
                rest.push(Term { operator, operand: right });
                ExprKind::Arithmetic { first, rest }
            }
            (Some(operator), left) => {
                ExprKind::Arithmetic { first: left.into(), rest: vec![Term { operator, operand: right }] }
            }
        };
        Ok(node(kind, span))
    }
}

fn logic(connective: Connective, left: Expr, right: Expr) -> ExprKind {
    match left {
        Expr { kind: ExprKind::Logic { connective: same, mut parts }, grouped: false, .. } if same == connective => {
            parts.push(right);
            ExprKind::Logic { connective, parts }
        }
        left => ExprKind::Logic { connective, parts: vec![left, right] },
    }
}
