//! The spanned tree of a script. A maze may have millions of lines, so the nodes of a passage are kept small.

use std::cmp::Ordering;
use std::sync::Arc;

use compact_str::CompactString;

use crate::base::number::Number;
use crate::base::source::Span;
use crate::model::guided::Guide;
use crate::model::maze::MazeKind;
use crate::model::party::Demand;
use crate::model::query::{By, Extreme, Kind};

/// A word, in Unicode's composed form (NFC).
#[derive(Clone, Debug)]
pub(crate) struct Name {
    pub text: CompactString,
    pub span: Span,
}

/// Shared, since compiled code refers to the lines of a maze and outlives its script.
pub(crate) type Block = Arc<Vec<Statement>>;

#[derive(Debug)]
pub struct Statement {
    pub kind: StatementKind,
    pub span: Span,
}

#[derive(Debug)]
pub(crate) enum StatementKind {
    Let(Box<Let>),
    /// `let xs[i] = …`.
    Change(Box<Change>),
    Function(Box<Definition>),
    For(Box<For>),
    While(Box<While>),
    Jump(Jump),
    Return(Box<Expr>),
    Import(Box<Expr>),
    /// The four lines that only a puzzle can have.
    Start(Vec<Variable>),
    Move(Box<Move>),
    Goal(Option<Box<Expr>>),
    Promise(Box<Promise>),
    If(Vec<Branch>),
    Print(Vec<Expr>),
    Assert(Box<Expr>),
    Show(Box<Expr>),
    Draw(Box<Expr>),
    Save(Box<Save>),
    Declare(Arc<Declaration>),
    /// A line of passages in a body.
    Passages {
        stops: Box<[Stop]>,
        options: Option<Box<PassageOptions>>,
    },
    /// Any other line that only a body can have.
    Edit(Box<Edit>),
    Require(Arc<Expr>),
    Ask(Arc<Ask>),
    Table(Box<Table>),
    /// A line of a table.
    Guests {
        relation: Relation,
        people: Box<[Place; 2]>,
    },
    /// Its `kind` means nothing.
    Party(Arc<Declaration>),
    PartyLine(Box<PartyLine>),
    Broken(Box<Broken>),
}

#[derive(Debug)]
pub(crate) enum PartyLine {
    Table { name: Place, seats: Expr, is_straight: bool },
    Tables { quantity: Expr, seats: Expr, is_straight: bool },
    Guests(Vec<Place>),
    Sittings(Expr),
    Keep(Expr),
    Rule { demand: Demand, guests: Vec<Place>, table: Option<Place>, is_a_wish: bool, weight: Option<Expr> },
}

#[derive(Debug)]
pub(crate) struct Let {
    pub pattern: Pattern,
    pub value: Expr,
}

#[derive(Debug)]
pub(crate) struct For {
    pub pattern: Pattern,
    pub items: Expr,
    pub block: Block,
}

#[derive(Debug)]
pub(crate) struct While {
    pub condition: Expr,
    pub block: Block,
}

#[derive(Debug)]
pub(crate) struct Branch {
    /// An `else` has none.
    pub condition: Option<Expr>,
    pub block: Block,
}

#[derive(Debug)]
pub(crate) struct Save {
    pub value: Expr,
    pub file: Expr,
}

#[derive(Debug)]
pub(crate) struct Ask {
    pub is_unique: bool,
    /// It has no maze, and its verb is `solve`.
    pub question: Question,
    pub span: Span,
}

#[derive(Debug)]
pub(crate) struct Table {
    pub name: Name,
    pub body: Block,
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

/// What a puzzle tells a search about itself.
#[derive(Debug)]
pub(crate) enum Promise {
    Estimate(Expr),
    Alike(Expr),
    Reversible,
    /// `goal a = 1, b = 2`: this position is the only goal.
    Goal(Vec<Change>),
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
    Position {
        place: Place,
        coordinates: Box<[Expr; 2]>,
    },
    Label {
        label: Place,
        places: Vec<Place>,
    },
    Start(Vec<Place>),
    Goal(Vec<Place>),
    Remove(Vec<Selector>),
    Open(Vec<Place>),
    Diagonals,
    /// With no sign, it shades.
    Mark {
        sign: Option<Expr>,
        spots: Vec<Place>,
        condition: Option<Expr>,
    },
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
    Computed(Box<Computed>),
}

/// `(i + 1)` or `(r, c)`; with a stem, `peg(i)`.
#[derive(Debug)]
pub(crate) struct Computed {
    pub stem: Option<Name>,
    pub parts: Vec<Expr>,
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
    Name(Name),
    Call {
        name: Name,
        arguments: Vec<Argument>,
    },
    List(Vec<Expr>),
    Tuple(Vec<Expr>),
    Comprehension(Box<Comprehension>),
    Record(Vec<Field>),
    /// The span of what stands between the quotes.
    Picture(Span),
    Unary {
        operator: Unary,
        operand: Box<Expr>,
    },
    /// Applied from left to right. Flat, so that a sum of any length is no deeper than its terms.
    Arithmetic {
        first: Box<Expr>,
        rest: Vec<Term>,
    },
    Range {
        first: Box<Expr>,
        last: Box<Expr>,
    },
    Compare {
        comparison: Comparison,
        left: Box<Expr>,
        right: Box<Expr>,
    },
    /// `in`, or `not in`.
    Among {
        is_negated: bool,
        item: Box<Expr>,
        whole: Box<Expr>,
    },
    Choice {
        condition: Box<Expr>,
        then: Box<Expr>,
        otherwise: Box<Expr>,
    },
    /// `and` or `or` between all of them.
    Logic {
        connective: Connective,
        parts: Vec<Expr>,
    },
    Field {
        owner: Box<Expr>,
        name: Name,
    },
    Index {
        whole: Box<Expr>,
        index: Box<Expr>,
    },
    Question(Arc<Question>),
    /// With no maze, it is of the default one.
    Survey {
        survey: Survey,
        maze: Option<Box<Expr>>,
    },
}

impl Expr {
    /// The text, if it is one with nothing inserted.
    pub fn as_plain_text(&self) -> Option<&str> {
        let ExprKind::Text(parts) = &self.kind else { return None };
        match &parts[..] {
            [] => Some(""),
            [TextPart::Literal(text)] => Some(text),
            _ => None,
        }
    }
}

#[derive(Debug)]
pub(crate) struct Term {
    pub operator: Operator,
    pub operand: Expr,
}

#[derive(Debug)]
pub(crate) struct Field {
    pub name: Name,
    pub value: Expr,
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
    For { pattern: Pattern, items: Expr },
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

/// Each has a bit for every order of its two sides that it allows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Comparison {
    Less = 0b001,
    Equal = 0b010,
    AtMost = 0b011,
    Greater = 0b100,
    Unequal = 0b101,
    AtLeast = 0b110,
}

impl Comparison {
    #[inline]
    pub fn allows(self, order: Ordering) -> bool {
        self as u8 >> (order as i8 + 1) & 1 == 1
    }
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
    /// `menage 5` has none, and counts.
    pub has_verb: bool,
    pub topic: Topic,
    pub extreme: Option<Extreme>,
    /// Whether `any` stands in the place of an extreme.
    pub is_any: bool,
    pub kind: Option<Kind>,
    /// The last of those three words, if it is one that may be the name of a maze too.
    pub doubtful_word: Option<(&'static str, Span)>,
    /// The maze, or what follows `menage`. With none, it is the default maze.
    pub subject: Option<Expr>,
    pub clauses: Vec<Clause>,
}

impl Question {
    /// A keyword that could be read as the name of a maze: `trees` in `count trees`, and `turns` in `count turns <= 2`.
    pub fn word_like_a_maze(&self) -> Option<(&'static str, Span)> {
        match (&self.subject, &self.clauses[..]) {
            (Some(_), _) => None,
            (None, [clause]) if clause.word == "turns" && self.doubtful_word.is_none() => {
                Some((clause.word, clause.span))
            }
            (None, _) => self.doubtful_word,
        }
    }

    /// `solve`, with no more words.
    pub fn plain() -> Question {
        Question {
            explain: false,
            verb: Verb::Solve,
            has_verb: true,
            topic: Topic::Walks,
            extreme: None,
            is_any: false,
            kind: None,
            doubtful_word: None,
            subject: None,
            clauses: Vec::new(),
        }
    }
}

/// What a question solves, counts or lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Topic {
    Walks,
    Seatings,
}

#[derive(Debug)]
pub(crate) enum Verb {
    Solve,
    Count,
    List(Option<Expr>),
    ListAll,
    Sample(Option<Expr>),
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
    Nothing,
    Places(Vec<Place>),
    Selectors(Vec<Selector>),
    Bound {
        comparison: Comparison,
        bound: Expr,
    },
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
