//! The spanned tree of a script. A maze may have millions of lines, so the nodes of a passage are kept small.

use crate::model::query::By;
use std::sync::Arc;

use compact_str::CompactString;

use crate::base::number::Number;
use crate::base::source::Span;
use crate::model::guided::Guide;
use crate::model::maze::MazeKind;
use crate::model::query::{Extreme, Kind};

/// A word, in Unicode's composed form (NFC).
#[derive(Clone, Debug)]
pub(crate) struct Name {
    pub text: CompactString,
    pub span: Span,
}

pub(crate) type Block = Vec<Statement>;

#[derive(Debug)]
pub struct Statement {
    pub kind: StatementKind,
    pub span: Span,
}

#[derive(Debug)]
pub(crate) enum StatementKind {
    Let(Box<(Pattern, Expr)>),
    /// `let xs[i] = …`.
    Change(Box<Change>),
    Function(Arc<Definition>),
    For(Box<(Pattern, Expr, Block)>),
    While(Box<(Expr, Block)>),
    /// Outside a function, puzzle or body the word may be a name instead, whose value is then shown.
    Jump(Jump, Option<Box<Expr>>),
    Return(Box<Expr>),
    Import(Box<Expr>),
    /// The three lines that only a puzzle can have.
    Start(Vec<Variable>),
    Move(Box<Move>),
    Goal(Option<Box<Expr>>),
    /// Each branch with its condition; an `else` has none.
    If(Vec<(Option<Expr>, Block)>),
    Print(Vec<Expr>),
    Assert(Box<Expr>),
    Show(Box<Expr>),
    Draw(Box<Expr>),
    /// The value, and the name of the file.
    Save(Box<[Expr; 2]>),
    Declare(Arc<Declaration>),
    /// A line of passages in a body.
    Passages(Box<[Stop]>, Option<Box<PassageOptions>>),
    /// Any other line that only a body can have.
    Edit(Box<Edit>),
    Table(Box<(Name, Block)>),
    /// A line of a table.
    Guests(Relation, Box<[Place; 2]>),
    Broken(Box<Broken>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Jump {
    Break,
    Continue,
}

/// What `let` and `for` give a value to.
#[derive(Debug)]
pub(crate) enum Pattern {
    Name(Name),
    Parts(Vec<Pattern>),
}

impl Pattern {
    pub fn names(&self) -> Vec<&Name> {
        match self {
            Pattern::Name(name) => vec![name],
            Pattern::Parts(parts) => parts.iter().flat_map(Pattern::names).collect(),
        }
    }
}

/// A new value for a variable, or for the part of it that the indexes lead to.
#[derive(Debug)]
pub(crate) struct Change {
    pub variable: Name,
    pub indexes: Vec<Expr>,
    pub value: Expr,
    pub span: Span,
}

/// A function. One that is written with `=` has a single `return`.
#[derive(Debug)]
pub(crate) struct Definition {
    pub name: Name,
    pub parameters: Vec<Name>,
    pub body: Block,
}

/// One of a puzzle's variables, and its value at the start.
#[derive(Debug)]
pub(crate) struct Variable {
    pub name: Name,
    /// Whether `value` is a list, with a start for each item.
    pub takes_each: bool,
    pub value: Expr,
}

#[derive(Debug)]
pub(crate) struct Move {
    pub name: Option<Expr>,
    pub changes: Vec<Change>,
    pub length: Option<Expr>,
    pub condition: Option<Expr>,
}

/// What a statement that did not parse seems to have meant.
#[derive(Debug, Default)]
pub(crate) struct Broken {
    pub declared: Option<Name>,
    /// Words of a declaration that may be its name, out of place.
    pub perhaps_declared: Vec<CompactString>,
    /// It declares a maze or table whose name is missing.
    pub lacks_name: bool,
    /// It is a `places` line.
    pub declares_places: bool,
}

#[derive(Debug)]
pub(crate) struct Declaration {
    pub kind: MazeKind,
    pub name: Name,
    /// Only a family has them.
    pub parameters: Option<Vec<Name>>,
    /// What a maze is a copy of, or what a puzzle is `on`.
    pub base: Option<Expr>,
    pub is_puzzle: bool,
    pub body: Block,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Relation {
    Couple,
    Apart,
    Beside,
}

/// A place on a line of passages, and how it is joined to what comes before it.
#[derive(Debug)]
pub(crate) struct Stop {
    pub place: Place,
    pub joint: Joint,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Joint {
    First,
    ToPrevious(Arrow),
    ToFirst(Arrow),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Arrow {
    Both,
    Forward,
    Backward,
}

#[derive(Debug, Default)]
pub(crate) struct PassageOptions {
    pub name: Option<Place>,
    pub length: Option<Expr>,
    pub times: Option<Expr>,
    pub line: Option<Expr>,
}

#[derive(Debug)]
pub(crate) enum Edit {
    Places(Vec<Place>),
    Position(Place, Box<[Expr; 2]>),
    Label(Place, Vec<Place>),
    Start(Vec<Place>),
    Goal(Vec<Place>),
    Remove(Vec<Selector>),
    Open(Vec<Place>),
    Diagonals,
}

#[derive(Debug)]
pub struct Place {
    pub kind: PlaceKind,
    pub span: Span,
}

#[derive(Debug)]
pub(crate) enum PlaceKind {
    /// A bare word or a whole number.
    Bare(CompactString),
    Quoted(Box<Expr>),
    /// `(i + 1)` or `(r, c)`; with a word before it, `peg(i)`.
    Computed(Box<(Option<Name>, Vec<Expr>)>),
}

/// A place or passage by its name, or the passages between two places.
#[derive(Debug)]
pub struct Selector {
    pub first: Place,
    pub second: Option<(Arrow, Place)>,
    pub span: Span,
}

#[derive(Debug)]
pub(crate) struct Expr {
    pub kind: ExprKind,
    pub span: Span,
    /// Whether it was written in parentheses of its own.
    pub grouped: bool,
}

#[derive(Debug)]
pub(crate) enum ExprKind {
    Number(Number),
    Boolean(bool),
    Text(Vec<TextPart>),
    Name(CompactString),
    Call(Name, Vec<Argument>),
    List(Vec<Expr>),
    Tuple(Vec<Expr>),
    Comprehension(Box<Comprehension>),
    Record(Vec<(Name, Expr)>),
    /// The span of what stands between the quotes.
    Picture(Span),
    Unary(Unary, Box<Expr>),
    /// Applied from left to right. Flat, so that a sum of any length is no deeper than its terms.
    Arithmetic(Box<Expr>, Vec<(Operator, Expr)>),
    Range(Box<[Expr; 2]>),
    Compare(Comparison, Box<[Expr; 2]>),
    /// `in`, or with `false`, `not in`.
    Among(bool, Box<[Expr; 2]>),
    /// The condition, the value if it holds, and the value if not.
    Choice(Box<[Expr; 3]>),
    /// `and` or `or` between all of them.
    Logic(Connective, Vec<Expr>),
    Field(Box<Expr>, Name),
    Index(Box<[Expr; 2]>),
    Question(Box<Question>),
    Menage(Box<Menage>),
    /// With no maze, it is of the default one.
    Survey(Survey, Option<Box<Expr>>),
}

#[derive(Debug)]
pub(crate) enum TextPart {
    Literal(String),
    Inserted(Expr),
}

#[derive(Debug)]
pub(crate) struct Argument {
    pub name: Option<Name>,
    pub value: Expr,
}

#[derive(Debug)]
pub(crate) struct Comprehension {
    pub item: Expr,
    /// The first is a `for`.
    pub stages: Vec<Stage>,
}

#[derive(Debug)]
pub(crate) enum Stage {
    For(Pattern, Expr),
    If(Expr),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unary {
    Negate,
    Not,
    Factorial,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Comparison {
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Connective {
    And,
    Or,
}

#[derive(Debug)]
pub(crate) struct Question {
    pub explain: bool,
    pub verb: Verb,
    pub extreme: Option<Extreme>,
    pub kind: Option<Kind>,
    pub maze: Option<Expr>,
    /// In `count turns <= 2`, the word `turns`. If that name is declared, it is the maze, and the bound is a
    /// comparison.
    pub rival: Option<Expr>,
    pub clauses: Vec<Clause>,
}

impl Question {
    /// `solve`, with no more words.
    pub fn plain() -> Question {
        Question {
            explain: false,
            verb: Verb::Solve,
            extreme: None,
            kind: None,
            maze: None,
            rival: None,
            clauses: Vec::new(),
        }
    }
}

/// `menage X`, alone or as a question.
#[derive(Debug)]
pub(crate) struct Menage {
    pub explain: bool,
    pub verb: Option<Verb>,
    /// A number of couples, or a table.
    pub party: Expr,
    pub is_straight: bool,
    pub is_free: bool,
    pub modulus: Option<Expr>,
    pub seed: Option<Expr>,
}

#[derive(Clone, Debug)]
pub(crate) enum Verb {
    Solve,
    Count,
    List(Option<Arc<Expr>>),
    ListAll,
    Sample(Option<Arc<Expr>>),
}

#[derive(Debug)]
pub(crate) struct Clause {
    /// Its keyword, in the usual spelling.
    pub word: &'static str,
    pub operand: Operand,
    pub span: Span,
}

/// What follows the keyword of a clause.
#[derive(Debug)]
pub(crate) enum Operand {
    Places(Vec<Place>),
    Selectors(Vec<Selector>),
    Bound(Comparison, Expr),
    Value(Expr),
    Guide(Guide),
    By(By),
    /// `fewest turns` is the shortest in turns.
    Turns(Extreme),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Survey {
    Shade,
    Reduce,
    Analyze,
}
