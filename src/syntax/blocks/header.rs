//! One piece as a statement, or as the header of a block.

use crate::model::maze::MazeKind;
use crate::syntax::ast::{
    Block, Declaration, Definition, Expr, Jump, Let, Name, Pattern, Save, Statement, StatementKind,
};
use crate::syntax::grammar::{Pair, Parsed, Reader, Rule, distinct, last, next};

/// What a piece says, before any block is attached to it.
pub(super) enum Header {
    Complete(StatementKind),
    For { pattern: Pattern, items: Expr },
    While(Expr),
    Function(Definition),
    If(Expr),
    Else(Option<Expr>),
    Declare(Declaration),
    Table(Name),
    Party(Declaration),
}

impl Reader<'_> {
    pub(super) fn header(&self, pair: Pair) -> Parsed<Header> {
        let rule = pair.as_rule();
        Ok(match rule {
            Rule::assignment if pair.clone().into_inner().any(|part| part.as_rule() == Rule::index) => {
                Header::Complete(StatementKind::Change(Box::new(self.change(pair)?)))
            }
            Rule::assignment | Rule::for_header => {
                let pattern = self.pattern(pair.clone().into_inner().nth(1).expect("a name follows the keyword"))?;
                let value = self.expression(last(pair))?;
                match rule {
                    Rule::assignment => Header::Complete(StatementKind::Let(Box::new(Let { pattern, value }))),
                    _ => Header::For { pattern, items: value },
                }
            }
            Rule::function => {
                let Declaration { name, parameters, base, .. } = self.declaration(pair)?;
                let definition =
                    Definition { name, parameters: parameters.unwrap_or_default(), body: Block::default() };
                let Some(value) = base else { return Ok(Header::Function(definition)) };
                let body =
                    Block::new(vec![Statement { span: value.span, kind: StatementKind::Return(Box::new(value)) }]);
                Header::Complete(StatementKind::Function(Box::new(Definition { body, ..definition })))
            }
            Rule::while_header => Header::While(self.expression(last(pair))?),
            Rule::jump => Header::Complete(match last(pair) {
                word if word.as_rule() == Rule::kw_break => StatementKind::Jump(Jump::Break),
                word if word.as_rule() == Rule::kw_continue => StatementKind::Jump(Jump::Continue),
                value => StatementKind::Return(Box::new(self.expression(value)?)),
            }),
            Rule::import => Header::Complete(StatementKind::Import(Box::new(self.primary(last(pair))?))),
            Rule::start => Header::Complete(self.start(pair)?),
            Rule::move_line => Header::Complete(self.move_line(pair)?),
            Rule::promise => Header::Complete(StatementKind::Promise(self.promise(pair)?.into())),
            Rule::goal => {
                let condition = pair.into_inner().nth(2).map(|pair| self.expression(pair)).transpose()?;
                Header::Complete(StatementKind::Goal(condition.map(Box::new)))
            }
            Rule::if_header => Header::If(self.expression(last(pair))?),
            Rule::else_header => Header::Else(pair.into_inner().nth(2).map(|pair| self.expression(pair)).transpose()?),
            Rule::print => Header::Complete(StatementKind::Print(self.expressions(pair.into_inner())?)),
            Rule::assert => Header::Complete(StatementKind::Assert(Box::new(self.expression(last(pair))?))),
            Rule::expression => Header::Complete(StatementKind::Show(Box::new(self.expression(pair)?))),
            Rule::draw => Header::Complete(StatementKind::Draw(Box::new(self.expression(last(pair))?))),
            Rule::save => {
                let value = self.expression(pair.clone().into_inner().nth(1).expect("a value follows `save`"))?;
                Header::Complete(StatementKind::Save(Box::new(Save { value, file: self.expression(last(pair))? })))
            }
            Rule::declaration | Rule::puzzle => Header::Declare(self.declaration(pair)?),
            Rule::table => Header::Table(self.declared_name(&last(pair))?),
            Rule::party => Header::Party(self.declaration(pair)?),
            Rule::party_line => Header::Complete(StatementKind::PartyLine(self.party_line(pair)?.into())),
            Rule::require => Header::Complete(StatementKind::Require(self.expression(last(pair))?.into())),
            Rule::ask => Header::Complete(StatementKind::Ask(self.ask(pair)?.into())),
            Rule::guests => Header::Complete(self.guests(pair)?),
            Rule::passages => Header::Complete(self.passages(pair)?),
            _ => Header::Complete(StatementKind::Edit(Box::new(self.edit(pair)?))),
        })
    }

    fn declaration(&self, pair: Pair) -> Parsed<Declaration> {
        let mut parts = pair.into_inner();
        let keyword = next(&mut parts).as_rule();
        let kind = if keyword == Rule::kw_bridges { MazeKind::Bridges } else { MazeKind::Maze };
        let name = self.declared_name(&next(&mut parts))?;
        let mut declaration = Declaration {
            kind,
            name,
            parameters: None,
            base: None,
            is_puzzle: keyword == Rule::kw_puzzle,
            body: Block::default(),
        };
        for part in parts {
            match part.as_rule() {
                Rule::parameters => {
                    let words = part.into_inner().filter(|part| part.as_rule() == Rule::word);
                    let names = words.map(|word| self.declared_name(&word)).collect::<Parsed<Vec<Name>>>()?;
                    distinct(&names)?;
                    declaration.parameters = Some(names);
                }
                Rule::expression => declaration.base = Some(self.expression(part)?),
                _ => {}
            }
        }
        Ok(declaration)
    }
}
