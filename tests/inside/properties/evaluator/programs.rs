//! Random programs. Each name always holds one type, so the mistakes in them are of other kinds.

use super::super::cases::Dice;
use super::tree::{Change, Expr, Name, Statement, Value};

#[derive(Clone, Copy)]
enum Type {
    Number,
    Boolean,
    Text,
    Cell,
    List,
    Lists,
}

const VARIABLES: [(Name, Type); 7] = [
    ("n", Type::Number),
    ("k", Type::Number),
    ("word", Type::Text),
    ("here", Type::Cell),
    ("xs", Type::List),
    ("ys", Type::List),
    ("rows", Type::Lists),
];

/// What the statements are inside.
#[derive(Clone, Copy, Default)]
pub struct Inside {
    pub depth: usize,
    pub is_loop: bool,
    pub is_function: bool,
    pub is_puzzle: bool,
}

fn number(number: i128) -> Expr {
    Expr::Literal(Value::Number(number))
}

fn infix(left: Expr, sign: &'static str, right: Expr) -> Expr {
    Expr::Infix(left.into(), sign, right.into())
}

fn assign(name: Name, value: Expr) -> Statement {
    Statement::Let(Change { name, indexes: Vec::new(), value })
}

fn literal(wanted: Type, dice: &mut Dice) -> Value {
    match wanted {
        Type::Number if dice.one_in(12) => Value::Number(dice.one_of(&[i64::MAX, i64::MIN]).into()),
        Type::Number => Value::Number(dice.one_of(&[-2, 0, 1, 2, 3])),
        Type::Boolean => Value::Boolean(dice.one_in(2)),
        Type::Text => Value::Text(dice.one_of(&["ab", "ba", "éa", "fourteen bytes", "more than fourteen"]).into()),
        Type::Cell => Value::Cell(dice.one_of(&[1, -16, 239]), 2),
        Type::List => Value::List((0..dice.between(2, 3)).map(|_| literal(Type::Number, dice)).collect()),
        Type::Lists => Value::List((0..2).map(|_| literal(Type::List, dice)).collect()),
    }
}

fn index(dice: &mut Dice) -> Expr {
    if dice.one_in(3) {
        infix(infix(expr(Type::Number, 1, dice), "%", number(2)), "+", number(1))
    } else {
        number(dice.one_of(&[1, 2]))
    }
}

fn expr(wanted: Type, depth: usize, dice: &mut Dice) -> Expr {
    use Type::{Boolean, Cell, List, Lists, Number, Text};
    if depth == 0 || dice.one_in(4) {
        let is_wanted = |&&(_, own): &&(Name, Type)| own as u8 == wanted as u8;
        let names = Vec::from_iter(VARIABLES.iter().filter(is_wanted).map(|(name, _)| *name));
        return if names.is_empty() || dice.one_in(3) {
            Expr::Literal(literal(wanted, dice))
        } else {
            Expr::Name(dice.one_of(&names))
        };
    }
    let choice = dice.0.below(7);
    let sign = dice.one_of(&["==", "<", ">="]);
    let compared = dice.one_of(&[Number, Number, Text, Cell, List]);
    let at = Box::new(index(dice));
    let mut part = |wanted| Box::new(expr(wanted, depth - 1, dice));
    match (wanted, choice) {
        (_, 0) => Expr::Choice { condition: part(Boolean), then: part(wanted), otherwise: part(wanted) },
        (Number, 1) => Expr::Infix(part(Number), ["+", "-", "*"][depth % 3], part(Number)),
        (Number, 2) => Expr::Infix(part(Number), "%", number([3, -4][depth % 2]).into()),
        (Number, 3) => Expr::Call("f", part(Number)),
        (Number, 4) => Expr::Call("len", part([List, Text][depth % 2])),
        (Number, 5) => Expr::Index(part(Cell), at),
        (Number, _) => Expr::Index(part(List), at),
        (Boolean, 1) => Expr::Infix(part(Boolean), "and", part(Boolean)),
        (Boolean, 2) => Expr::Infix(part(Boolean), "or", part(Boolean)),
        (Boolean, 3) => Expr::Infix(part(Number), "in", part(List)),
        (Boolean, 4) => Expr::Infix(Expr::Index(part(Text), at).into(), "in", part(Text)),
        (Boolean, _) => Expr::Infix(part(compared), sign, part(compared)),
        (Cell, 1..4) => Expr::Cell(part(Number), part(Number)),
        (List, 1) => Expr::List(vec![*part(Number), *part(Number)]),
        (List, 2) => Expr::Index(part(Lists), at),
        (List, 3) => Expr::Each { item: part(Number), name: "k", items: part(List), condition: part(Boolean) },
        (List, 4) => Expr::Infix(number(0).into(), "..", at),
        (Lists, 1..6) => Expr::List(vec![*part(List), *part(List)]),
        (Text | Cell | List | Lists, _) => Expr::Infix(part(wanted), "+", part(wanted)),
    }
}

fn letter(dice: &mut Dice) -> Expr {
    Expr::Index(expr(Type::Text, 0, dice).into(), index(dice).into())
}

/// Many of them add to the old value, which the machine then changes where it is.
fn change(dice: &mut Dice) -> Change {
    let (name, own) = dice.one_of(&VARIABLES);
    let first = dice.one_of(&[1, 2]);
    let (indexes, wanted) = match own {
        _ if dice.one_in(2) => (vec![], own),
        Type::Text => return Change { name, indexes: vec![index(dice)], value: letter(dice) },
        Type::Lists if dice.one_in(2) => (vec![first], Type::List),
        Type::Lists => (vec![first, 1], Type::Number),
        Type::List | Type::Cell => (vec![first], Type::Number),
        _ => (vec![], own),
    };
    let mut value = match dice.one_in(2) {
        true => expr(wanted, 2, dice),
        false => indexes.iter().fold(Expr::Name(name), |whole, &index| Expr::Index(whole.into(), number(index).into())),
    };
    for _ in 0..dice.0.below(3) {
        value = infix(value, "+", expr(wanted, 1, dice));
    }
    Change { name, indexes: indexes.into_iter().map(number).collect(), value }
}

/// It has few values, some of which take one byte in a position and some more.
fn bounded_change(dice: &mut Dice) -> Change {
    let size = dice.one_of(&[1, 1, 300]);
    let few = infix(infix(expr(Type::Number, 1, dice), "%", number(2)), "*", number(size));
    match dice.0.below(6) {
        0 => Change { name: "n", indexes: Vec::new(), value: few },
        1 => Change { name: "word", indexes: vec![index(dice)], value: letter(dice) },
        2 => Change { name: "here", indexes: Vec::new(), value: Expr::Cell(few.into(), index(dice).into()) },
        3 => Change { name: "rows", indexes: vec![index(dice), number(1)], value: few },
        _ => Change { name: "xs", indexes: vec![index(dice)], value: few },
    }
}

pub fn block(inside: Inside, dice: &mut Dice) -> Vec<Statement> {
    let deeper = Inside { depth: inside.depth.saturating_sub(1), ..inside };
    let looped = Inside { is_loop: true, ..deeper };
    let mut lines = Vec::new();
    for _ in 0..dice.between(1, 4) {
        let condition = expr(Type::Boolean, 2, dice);
        let line = match dice.0.below(12) {
            0 | 1 if inside.depth > 0 => {
                Statement::If { condition, then: block(deeper, dice), otherwise: block(deeper, dice) }
            }
            2 | 3 if inside.depth > 0 => {
                Statement::For { name: "k", items: expr(Type::List, 1, dice), body: block(looped, dice) }
            }
            4 if inside.depth > 0 => {
                let counter = ["", "i1", "i2", "i3"][inside.depth];
                let mut body = vec![assign(counter, infix(Expr::Name(counter), "+", number(1)))];
                body.extend(block(looped, dice));
                lines.push(assign(counter, number(0)));
                Statement::While { condition: infix(Expr::Name(counter), "<", number(2)), body }
            }
            5 if inside.depth > 0 && !inside.is_function && !inside.is_puzzle => {
                let mut body = block(Inside { depth: deeper.depth, is_function: true, ..Inside::default() }, dice);
                body.push(Statement::Return(expr(Type::Number, 2, dice)));
                lines.push(Statement::Function { name: "g", parameter: "n", body });
                // By way of another, so that it does not call itself.
                let call = Statement::Return(Expr::Call("g", Expr::Name("k").into()));
                Statement::Function { name: "f", parameter: "k", body: vec![call] }
            }
            6 if inside.is_loop => {
                provided(condition, if dice.one_in(2) { Statement::Break } else { Statement::Continue })
            }
            7 if inside.is_function => provided(condition, Statement::Return(expr(Type::Number, 1, dice))),
            7 if inside.is_puzzle => provided(condition, Statement::Goal),
            8 if inside.is_puzzle => assign("k", expr(Type::Number, 2, dice)),
            _ if inside.is_puzzle => Statement::Move((0..dice.between(1, 2)).map(|_| bounded_change(dice)).collect()),
            _ => Statement::Let(change(dice)),
        };
        lines.push(line);
    }
    lines
}

fn provided(condition: Expr, line: Statement) -> Statement {
    Statement::If { condition, then: vec![line], otherwise: Vec::new() }
}

/// Gives each name its first value.
pub fn opening(dice: &mut Dice) -> Vec<Statement> {
    let mut lines = Vec::from_iter(VARIABLES.map(|(name, own)| assign(name, Expr::Literal(literal(own, dice)))));
    let body = vec![Statement::Return(infix(Expr::Name("n"), "-", Expr::Name("k")))];
    lines.push(Statement::Function { name: "f", parameter: "n", body });
    lines
}
