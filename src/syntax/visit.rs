//! The direct parts of each node, for passes that treat most nodes alike.

use super::ast::{
    Block, Change, Edit, Expr, ExprKind, Operand, PartyLine, PassageOptions, Place, PlaceKind, Promise, Question,
    Selector, Stage, Statement, StatementKind, TextPart, Verb,
};

/// Each method goes on to the parts of its node, unless a pass has something else to do there.
pub(crate) trait Visitor<'a>: Sized {
    fn statement(&mut self, statement: &'a Statement) {
        statement.visit_parts(self);
    }

    fn expression(&mut self, expr: &'a Expr) {
        expr.visit_parts(self);
    }

    fn place(&mut self, place: &'a Place) {
        place.visit_parts(self);
    }

    fn statements(&mut self, statements: &'a [Statement]) {
        for statement in statements {
            self.statement(statement);
        }
    }

    fn expressions(&mut self, exprs: impl IntoIterator<Item = &'a Expr>) {
        for expr in exprs {
            self.expression(expr);
        }
    }

    fn places(&mut self, places: impl IntoIterator<Item = &'a Place>) {
        for place in places {
            self.place(place);
        }
    }
}

impl Statement {
    pub(crate) fn visit_parts<'a>(&'a self, visitor: &mut impl Visitor<'a>) {
        match &self.kind {
            StatementKind::Let(assignment) => visitor.expression(&assignment.value),
            StatementKind::Change(change) => visitor.expressions(change.operands()),
            StatementKind::Function(definition) => visitor.statements(&definition.body),
            StatementKind::For(each) => {
                visitor.expression(&each.items);
                visitor.statements(&each.block);
            }
            StatementKind::While(each) => {
                visitor.expression(&each.condition);
                visitor.statements(&each.block);
            }
            StatementKind::If(branches) => {
                for branch in branches {
                    visitor.expressions(&branch.condition);
                    visitor.statements(&branch.block);
                }
            }
            StatementKind::Start(variables) => visitor.expressions(variables.iter().map(|variable| &variable.value)),
            StatementKind::Move(line) => {
                visitor.expressions(&line.name);
                visitor.expressions(line.changes.iter().flat_map(Change::operands));
                visitor.expressions(&line.length);
                visitor.expressions(&line.condition);
            }
            StatementKind::Goal(condition) => visitor.expressions(condition.as_deref()),
            StatementKind::Promise(promise) => match &**promise {
                Promise::Estimate(value) | Promise::Alike(value) => visitor.expression(value),
                Promise::Goal(endings) => visitor.expressions(endings.iter().map(|ending| &ending.value)),
                Promise::Reversible => {}
            },
            StatementKind::Print(values) => visitor.expressions(values),
            StatementKind::Assert(value)
            | StatementKind::Show(value)
            | StatementKind::Draw(value)
            | StatementKind::Import(value)
            | StatementKind::Return(value) => visitor.expression(value),
            StatementKind::Save(save) => visitor.expressions([&save.value, &save.file]),
            StatementKind::PartyLine(line) => line.visit_parts(visitor),
            StatementKind::Declare(declaration) | StatementKind::Party(declaration) => {
                visitor.expressions(&declaration.base);
                visitor.statements(&declaration.body);
            }
            StatementKind::Passages { stops, options } => {
                visitor.places(stops.iter().map(|stop| &stop.place));
                if let Some(options) = options {
                    options.visit_parts(visitor);
                }
            }
            StatementKind::Edit(edit) => edit.visit_parts(visitor),
            StatementKind::Require(condition) => visitor.expression(condition),
            StatementKind::Ask(ask) => ask.question.visit_clauses(visitor),
            StatementKind::Table(table) => visitor.statements(&table.body),
            StatementKind::Guests { people, .. } => visitor.places(people.iter()),
            StatementKind::Jump(_) | StatementKind::Broken(_) => {}
        }
    }
}

impl StatementKind {
    /// The blocks of a loop or an `if`.
    pub fn blocks(&self) -> impl Iterator<Item = &Block> {
        let (only, branches) = match self {
            StatementKind::For(each) => (Some(&each.block), &[][..]),
            StatementKind::While(each) => (Some(&each.block), &[][..]),
            StatementKind::If(branches) => (None, &branches[..]),
            _ => (None, &[][..]),
        };
        only.into_iter().chain(branches.iter().map(|branch| &branch.block))
    }
}

impl Change {
    /// The indexes, and then the value.
    pub fn operands(&self) -> impl Iterator<Item = &Expr> {
        self.indexes.iter().chain([&self.value])
    }
}

impl Expr {
    pub fn visit_parts<'a>(&'a self, visitor: &mut impl Visitor<'a>) {
        match &self.kind {
            ExprKind::Number(_) | ExprKind::Boolean(_) | ExprKind::Name(_) | ExprKind::Picture(_) => {}
            ExprKind::Text(parts) => {
                for part in parts {
                    if let TextPart::Inserted(inserted) = part {
                        visitor.expression(inserted);
                    }
                }
            }
            ExprKind::Call { arguments, .. } => visitor.expressions(arguments.iter().map(|argument| &argument.value)),
            ExprKind::List(parts) | ExprKind::Tuple(parts) | ExprKind::Logic { parts, .. } => {
                visitor.expressions(parts);
            }
            ExprKind::Comprehension(list) => {
                visitor.expressions(list.stages.iter().map(|(Stage::For { items: part, .. } | Stage::If(part))| part));
                visitor.expression(&list.item);
            }
            ExprKind::Choice { condition, then, otherwise } => {
                visitor.expression(condition);
                visitor.expression(then);
                visitor.expression(otherwise);
            }
            ExprKind::Record(fields) => visitor.expressions(fields.iter().map(|field| &field.value)),
            ExprKind::Unary { operand: only, .. } | ExprKind::Field { owner: only, .. } => visitor.expression(only),
            ExprKind::Arithmetic { first, rest } => {
                visitor.expression(first);
                visitor.expressions(rest.iter().map(|term| &term.operand));
            }
            ExprKind::Range { first: left, last: right }
            | ExprKind::Compare { left, right, .. }
            | ExprKind::Among { item: left, whole: right, .. }
            | ExprKind::Index { whole: left, index: right } => {
                visitor.expression(left);
                visitor.expression(right);
            }
            ExprKind::Survey { maze, .. } => visitor.expressions(maze.as_deref()),
            ExprKind::Question(question) => question.visit_parts(visitor),
        }
    }
}

impl Question {
    pub fn visit_parts<'a>(&'a self, visitor: &mut impl Visitor<'a>) {
        if let Verb::List(quantity) | Verb::Sample(quantity) = &self.verb {
            visitor.expressions(quantity);
        }
        visitor.expressions(&self.subject);
        self.visit_clauses(visitor);
    }

    pub fn visit_clauses<'a>(&'a self, visitor: &mut impl Visitor<'a>) {
        for clause in &self.clauses {
            match &clause.operand {
                Operand::Places(places) => visitor.places(places),
                Operand::Selectors(selectors) => visitor.places(selectors.iter().flat_map(Selector::places)),
                Operand::Bound { bound: value, .. } | Operand::Value(value) => visitor.expression(value),
                Operand::Nothing | Operand::Guide(_) | Operand::By(_) | Operand::Turns(_) => {}
            }
        }
    }
}

impl Place {
    pub(crate) fn visit_parts<'a>(&'a self, visitor: &mut impl Visitor<'a>) {
        match &self.kind {
            PlaceKind::Bare(_) => {}
            PlaceKind::Quoted(text) => visitor.expression(text),
            PlaceKind::Computed(computed) => visitor.expressions(&computed.parts),
        }
    }
}

impl Selector {
    pub(crate) fn places(&self) -> impl Iterator<Item = &Place> + Clone {
        std::iter::once(&self.first).chain(self.second.as_ref().map(|(_, second)| second))
    }
}

impl PassageOptions {
    fn visit_parts<'a>(&'a self, visitor: &mut impl Visitor<'a>) {
        visitor.places(&self.name);
        visitor.expressions(&self.length);
        visitor.expressions(&self.times);
        visitor.expressions(&self.line);
    }
}

impl Edit {
    pub fn visit_parts<'a>(&'a self, visitor: &mut impl Visitor<'a>) {
        match self {
            Edit::Places(places) | Edit::Start(places) | Edit::Goal(places) | Edit::Open(places) => {
                visitor.places(places);
            }
            Edit::Position { place, coordinates } => {
                visitor.place(place);
                visitor.expressions(coordinates.iter());
            }
            Edit::Label { label, places } => {
                visitor.place(label);
                visitor.places(places);
            }
            Edit::Remove(selectors) => visitor.places(selectors.iter().flat_map(Selector::places)),
            Edit::Diagonals => {}
            Edit::Mark { sign, spots, condition } => {
                visitor.expressions(sign);
                visitor.places(spots);
                visitor.expressions(condition);
            }
        }
    }
}

impl PartyLine {
    fn visit_parts<'a>(&'a self, visitor: &mut impl Visitor<'a>) {
        match self {
            PartyLine::Table { name, seats, .. } => {
                visitor.place(name);
                visitor.expression(seats);
            }
            PartyLine::Tables { quantity, seats, .. } => visitor.expressions([quantity, seats]),
            PartyLine::Guests(guests) => visitor.places(guests),
            PartyLine::Sittings(value) | PartyLine::Keep(value) => visitor.expression(value),
            PartyLine::Rule { guests, table, weight, .. } => {
                visitor.places(guests.iter().chain(table));
                visitor.expressions(weight);
            }
        }
    }
}
