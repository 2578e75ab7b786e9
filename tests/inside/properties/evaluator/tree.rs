//! Small programs as trees, and as the text of a script.

use std::fmt::{self, Display};

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub enum Value {
    Number(i128),
    Boolean(bool),
    Text(String),
    Cell(i128, i128),
    List(Vec<Value>),
}

pub type Name = &'static str;

pub enum Expr {
    Literal(Value),
    Name(Name),
    Infix(Box<Expr>, &'static str, Box<Expr>),
    Index(Box<Expr>, Box<Expr>),
    Cell(Box<Expr>, Box<Expr>),
    List(Vec<Expr>),
    Call(Name, Box<Expr>),
    Choice { condition: Box<Expr>, then: Box<Expr>, otherwise: Box<Expr> },
    Each { item: Box<Expr>, name: Name, items: Box<Expr>, condition: Box<Expr> },
}

pub struct Change {
    pub name: Name,
    pub indexes: Vec<Expr>,
    pub value: Expr,
}

pub enum Statement {
    Let(Change),
    Function { name: Name, parameter: Name, body: Vec<Statement> },
    If { condition: Expr, then: Vec<Statement>, otherwise: Vec<Statement> },
    For { name: Name, items: Expr, body: Vec<Statement> },
    While { condition: Expr, body: Vec<Statement> },
    Break,
    Continue,
    Return(Expr),
    Move(Vec<Change>),
    Goal,
}

pub fn joined(items: &[impl Display], separator: &str) -> String {
    Vec::from_iter(items.iter().map(ToString::to_string)).join(separator)
}

impl Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Value::Number(number) => write!(f, "{number}"),
            Value::Boolean(truth) => write!(f, "{truth}"),
            Value::Text(text) => write!(f, "\"{text}\""),
            Value::Cell(row, column) => write!(f, "({row}, {column})"),
            Value::List(items) => write!(f, "[{}]", joined(items, ", ")),
        }
    }
}

impl Display for Expr {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Expr::Literal(value) => write!(f, "({value})"),
            Expr::Name(name) => write!(f, "{name}"),
            // Without parentheses, a sum is one chain.
            Expr::Infix(left, "+", right) if let Expr::Infix(first, "+", second) = &**left => {
                write!(f, "({first} + {second} + {right})")
            }
            Expr::Infix(left, sign, right) => write!(f, "({left} {sign} {right})"),
            Expr::Index(whole, index) => write!(f, "{whole}[{index}]"),
            Expr::Cell(row, column) => write!(f, "({row}, {column})"),
            Expr::List(items) => write!(f, "[{}]", joined(items, ", ")),
            Expr::Call(name, argument) => write!(f, "{name}({argument})"),
            Expr::Choice { condition, then, otherwise } => write!(f, "({then} if {condition} else {otherwise})"),
            Expr::Each { item, name, items, condition } => write!(f, "[{item} for {name} in {items} if {condition}]"),
        }
    }
}

impl Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let indexes = String::from_iter(self.indexes.iter().map(|index| format!("[{index}]")));
        write!(f, "{}{indexes} = {}", self.name, self.value)
    }
}

impl Display for Statement {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let block = |lines: &[Statement]| format!("{{\n{}\n}}", joined(lines, "\n"));
        match self {
            Statement::Let(change) => write!(f, "let {change}"),
            Statement::Function { name, parameter, body } => write!(f, "let {name}({parameter}) {}", block(body)),
            Statement::If { condition, then, otherwise } => {
                write!(f, "if {condition} {} else {}", block(then), block(otherwise))
            }
            Statement::For { name, items, body } => write!(f, "for {name} in {items} {}", block(body)),
            Statement::While { condition, body } => write!(f, "while {condition} {}", block(body)),
            Statement::Break => write!(f, "break"),
            Statement::Continue => write!(f, "continue"),
            Statement::Return(value) => write!(f, "return {value}"),
            Statement::Move(changes) => write!(f, "move {}", joined(changes, ", ")),
            Statement::Goal => write!(f, "goal"),
        }
    }
}
