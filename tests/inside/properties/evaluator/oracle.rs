//! What a program means, in the plainest way: names are looked up as it runs, and every value is copied.

use std::rc::Rc;

use super::tree::{Change, Expr, Name, Statement, Value};

#[derive(Debug, PartialEq)]
pub enum Failure {
    /// The script must stop with an error.
    Mistake,
    /// The oracle cannot say.
    TooLarge,
}

type Outcome<T> = Result<T, Failure>;

struct Function<'p> {
    parameter: Name,
    body: &'p [Statement],
    outer: State<'p>,
}

#[derive(Clone, Default)]
pub struct State<'p> {
    /// The innermost last.
    pub variables: Vec<(Name, Value)>,
    functions: Vec<(Name, Rc<Function<'p>>)>,
    /// In a puzzle: the variables after each move, and whether this is a goal.
    pub moves: Vec<Vec<(Name, Value)>>,
    pub is_goal: bool,
}

enum Leaving {
    Break,
    Continue,
    Return(Value),
}

fn set<T>(names: &mut Vec<(Name, T)>, name: Name, value: T) {
    match names.iter_mut().rfind(|(own, _)| *own == name) {
        Some((_, old)) => *old = value,
        None => names.push((name, value)),
    }
}

fn get<T>(names: &[(Name, T)], name: Name) -> &T {
    &names.iter().rfind(|(own, _)| *own == name).unwrap().1
}

fn parts(whole: &Value) -> Vec<Value> {
    match whole {
        Value::List(items) => items.clone(),
        Value::Text(text) => text.chars().map(|letter| Value::Text(letter.into())).collect(),
        Value::Cell(row, column) => vec![Value::Number(*row), Value::Number(*column)],
        _ => unreachable!(),
    }
}

fn offset(index: &Value, size: usize) -> Outcome<usize> {
    match *index {
        Value::Number(index) if (1..=size as i128).contains(&index) => Ok(index as usize - 1),
        _ => Err(Failure::Mistake),
    }
}

fn changed(whole: &Value, path: &[Value], new: Value) -> Outcome<Value> {
    let Some((index, further)) = path.split_first() else { return Ok(new) };
    let mut items = parts(whole);
    let at = offset(index, items.len())?;
    items[at] = changed(&items[at], further, new)?;
    match (whole, &items[..]) {
        (Value::Cell(..), &[Value::Number(row), Value::Number(column)]) => Ok(Value::Cell(row, column)),
        (Value::Text(_), _) if parts(&items[at]).len() != 1 => Err(Failure::Mistake),
        (Value::Text(_), _) => {
            items.into_iter().try_fold(Value::Text(String::new()), |all, next| infix(all, "+", next))
        }
        _ => Ok(Value::List(items)),
    }
}

fn infix(left: Value, sign: &str, right: Value) -> Outcome<Value> {
    use Value::{Boolean, Cell, List, Number, Text};
    let fits = |number: Option<i128>| number.ok_or(Failure::TooLarge);
    let value = match (left, sign, right) {
        (left, "==", right) => Boolean(left == right),
        (left, "<", right) => Boolean(left < right),
        (left, ">=", right) => Boolean(left >= right),
        (Text(part), "in", Text(text)) => Boolean(text.contains(&part)),
        (item, "in", List(items)) => Boolean(items.contains(&item)),
        (Number(a), "+", Number(b)) => Number(fits(a.checked_add(b))?),
        (Number(a), "-", Number(b)) => Number(fits(a.checked_sub(b))?),
        (Number(a), "*", Number(b)) => Number(fits(a.checked_mul(b))?),
        (Number(a), "%", Number(b)) => Number((a % b + b) % b),
        (Number(a), "..", Number(b)) => List((a..=b).map(Number).collect()),
        (Cell(a, b), "+", Cell(c, d)) => Cell(fits(a.checked_add(c))?, fits(b.checked_add(d))?),
        (Text(a), "+", Text(b)) => Text(a + &b),
        (List(a), "+", List(b)) => List([a, b].concat()),
        _ => unreachable!(),
    };
    match &value {
        List(items) if items.len() > 200 => Err(Failure::TooLarge),
        Text(text) if text.len() > 200 => Err(Failure::TooLarge),
        _ => Ok(value),
    }
}

impl<'p> State<'p> {
    fn holds(&mut self, condition: &'p Expr) -> Outcome<bool> {
        Ok(self.value(condition)? == Value::Boolean(true))
    }

    fn values(&mut self, exprs: &'p [Expr]) -> Outcome<Vec<Value>> {
        exprs.iter().map(|expr| self.value(expr)).collect()
    }

    fn value(&mut self, expr: &'p Expr) -> Outcome<Value> {
        Ok(match expr {
            Expr::Literal(value) => value.clone(),
            Expr::Name(name) => get(&self.variables, name).clone(),
            Expr::Infix(left, "and", right) => Value::Boolean(self.holds(left)? && self.holds(right)?),
            Expr::Infix(left, "or", right) => Value::Boolean(self.holds(left)? || self.holds(right)?),
            Expr::Infix(left, sign, right) => infix(self.value(left)?, sign, self.value(right)?)?,
            Expr::Index(whole, index) => {
                let mut items = parts(&self.value(whole)?);
                items.remove(offset(&self.value(index)?, items.len())?)
            }
            Expr::Cell(row, column) => match (self.value(row)?, self.value(column)?) {
                (Value::Number(row), Value::Number(column)) => Value::Cell(row, column),
                _ => unreachable!(),
            },
            Expr::List(items) => Value::List(self.values(items)?),
            Expr::Call("len", whole) => Value::Number(parts(&self.value(whole)?).len() as i128),
            Expr::Call(name, argument) => {
                let function = get(&self.functions, name).clone();
                let mut inner = function.outer.clone();
                inner.variables.push((function.parameter, self.value(argument)?));
                let Some(Leaving::Return(value)) = inner.block(None, function.body)? else { unreachable!() };
                value
            }
            Expr::Choice { condition, then, otherwise } => {
                let chosen = if self.holds(condition)? { then } else { otherwise };
                self.value(chosen)?
            }
            Expr::Each { item, name, items, condition } => {
                let mut made = Vec::new();
                for value in parts(&self.value(items)?) {
                    self.variables.push((name, value));
                    if self.holds(condition)? {
                        made.push(self.value(item)?);
                    }
                    self.variables.pop();
                }
                Value::List(made)
            }
        })
    }

    /// The names that it declares end with it.
    fn block(&mut self, own: Option<(Name, Value)>, lines: &'p [Statement]) -> Outcome<Option<Leaving>> {
        let variables = self.variables.len();
        let functions = self.functions.len();
        self.variables.extend(own);
        let leaving = lines.iter().find_map(|line| self.statement(line).transpose()).transpose();
        self.variables.truncate(variables);
        self.functions.truncate(functions);
        leaving
    }

    pub fn run(&mut self, lines: &'p [Statement]) -> Outcome<()> {
        lines.iter().try_for_each(|line| self.statement(line).map(drop))
    }

    fn statement(&mut self, line: &'p Statement) -> Outcome<Option<Leaving>> {
        match line {
            Statement::Let(Change { name, indexes, value }) => {
                let path = self.values(indexes)?;
                let value = self.value(value)?;
                let new = if path.is_empty() { value } else { changed(get(&self.variables, name), &path, value)? };
                set(&mut self.variables, name, new);
            }
            Statement::Function { name, parameter, body } => {
                let function = Rc::new(Function { parameter, body, outer: self.clone() });
                set(&mut self.functions, name, function);
            }
            Statement::If { condition, then, otherwise } => {
                let chosen = if self.holds(condition)? { then } else { otherwise };
                return self.block(None, chosen);
            }
            Statement::For { name, items, body } => {
                for item in parts(&self.value(items)?) {
                    match self.block(Some((name, item)), body)? {
                        None | Some(Leaving::Continue) => {}
                        Some(Leaving::Break) => break,
                        returned => return Ok(returned),
                    }
                }
            }
            Statement::While { condition, body } => {
                while self.holds(condition)? {
                    match self.block(None, body)? {
                        None | Some(Leaving::Continue) => {}
                        Some(Leaving::Break) => break,
                        returned => return Ok(returned),
                    }
                }
            }
            Statement::Break => return Ok(Some(Leaving::Break)),
            Statement::Continue => return Ok(Some(Leaving::Continue)),
            Statement::Return(value) => return Ok(Some(Leaving::Return(self.value(value)?))),
            Statement::Move(changes) => self.make_move(changes)?,
            Statement::Goal => self.is_goal = true,
        }
        Ok(None)
    }

    /// All its changes are made at once, and no two may meet.
    fn make_move(&mut self, changes: &'p [Change]) -> Outcome<()> {
        let mut after = self.variables.clone();
        let mut done: Vec<(Name, Vec<Value>)> = Vec::new();
        for Change { name, indexes, value } in changes {
            let path = self.values(indexes)?;
            if done.iter().any(|(own, earlier)| own == name && earlier.iter().zip(&path).all(|(a, b)| a == b)) {
                return Err(Failure::Mistake);
            }
            let new = changed(get(&after, name), &path, self.value(value)?)?;
            set(&mut after, name, new);
            done.push((name, path));
        }
        self.moves.push(after);
        Ok(())
    }
}
