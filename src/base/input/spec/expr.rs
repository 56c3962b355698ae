//! Arithmetic on an input's variables.

use super::number::{self, Number, ONE, Range};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operator {
    Plus,
    Minus,
    Times,
    Divide,
    Power,
    Min,
    Max,
}

/// `V` names a variable: by its text while it is parsed, and then by its number.
#[derive(Clone, Debug, PartialEq)]
pub enum Expr<V = usize> {
    Number(Number),
    /// For a word, this only tells it from other words.
    Variable(V),
    /// The length of a word, or the absolute value of anything else.
    Bars(Box<Expr<V>>),
    /// The position in the array or the `repeat` at hand, from 1.
    Index,
    Binary(Operator, Box<[Expr<V>; 2]>),
}

/// What an expression asks of its surroundings.
#[derive(Clone, Copy)]
pub enum Leaf {
    Value(usize),
    /// As [`Expr::Bars`] around the variable.
    Size(usize),
    Index,
}

impl<V: Clone> Expr<V> {
    pub fn whole(number: i128) -> Self {
        Expr::Number(number * ONE)
    }

    pub fn size_of(variable: V) -> Self {
        Expr::Bars(Expr::Variable(variable).into())
    }

    pub fn with(self, operator: Operator, right: Self) -> Self {
        Expr::Binary(operator, [self, right].into())
    }

    pub fn plus(self, amount: i128) -> Self {
        match amount {
            0 => self,
            ..0 => self.with(Operator::Minus, Self::whole(-amount)),
            _ => self.with(Operator::Plus, Self::whole(amount)),
        }
    }

    pub fn variables(&self) -> Vec<V> {
        match self {
            Expr::Variable(variable) => vec![variable.clone()],
            Expr::Bars(inner) => inner.variables(),
            Expr::Binary(_, both) => both.iter().flat_map(Self::variables).collect(),
            _ => Vec::new(),
        }
    }

    pub fn has_index(&self) -> bool {
        match self {
            Expr::Binary(_, both) => both.iter().any(Self::has_index),
            other => matches!(other, Expr::Index),
        }
    }

    /// Puts an expression in place of each variable.
    pub fn resolve<W, E>(&self, find: &impl Fn(&V) -> Result<Expr<W>, E>) -> Result<Expr<W>, E> {
        Ok(match self {
            Expr::Number(number) => Expr::Number(*number),
            Expr::Variable(variable) => find(variable)?,
            Expr::Bars(inner) => Expr::Bars(inner.resolve(find)?.into()),
            Expr::Index => Expr::Index,
            Expr::Binary(operator, both) => Expr::Binary(
                *operator,
                [both[0].resolve(find)?, both[1].resolve(find)?].into(),
            ),
        })
    }

    /// Its value, if it has no variables.
    pub fn constant(&self) -> Option<Number> {
        let closed: Expr = self.resolve(&|_| Err(())).ok()?;
        closed
            .range(&|_| Range::ALL)
            .single()
            .filter(|&it| Range::only(it.abs()).has_top())
    }
}

impl Expr {
    pub fn range(&self, of: &dyn Fn(Leaf) -> Range) -> Range {
        match self {
            Expr::Number(number) => Range::only(*number),
            Expr::Variable(variable) => of(Leaf::Value(*variable)),
            Expr::Index => of(Leaf::Index),
            Expr::Bars(inner) => match **inner {
                Expr::Variable(variable) => of(Leaf::Size(variable)),
                _ => inner.range(of).absolute(),
            },
            Expr::Binary(operator, both) => {
                let (left, right) = (both[0].range(of), both[1].range(of));
                match operator {
                    Operator::Plus => left.plus(right),
                    Operator::Minus => left.plus(right.negated()),
                    Operator::Times => left.times(right),
                    Operator::Divide => left.divided(right),
                    Operator::Power => left.raised(right),
                    Operator::Min => left.corners(right, Number::min),
                    Operator::Max => left.corners(right, Number::max),
                }
            }
        }
    }

    /// Its one variable and how much it grows with that, if it is like `2*n - 1`.
    pub fn slope(&self) -> Option<(usize, usize)> {
        let [variable] = self.variables()[..] else {
            return None;
        };
        let [a, b, c] = [10, 11, 12].map(|at| self.range(&|_| Range::only(at * ONE)).low);
        (b - a == c - b && b > a && (b - a) % ONE == 0)
            .then_some((variable, ((b - a) / ONE) as usize))
    }

    pub fn text(&self, names: &[String]) -> String {
        self.text_within(names, 0)
    }

    /// `least` is the weakest binding that needs no brackets here.
    fn text_within(&self, names: &[String], least: u8) -> String {
        let (text, binding) = match self {
            Expr::Number(number) => (number::short(*number), if *number < 0 { 1 } else { 4 }),
            Expr::Variable(variable) => (names[*variable].clone(), 4),
            Expr::Index => ("index".to_owned(), 4),
            Expr::Bars(inner) => (format!("|{}|", inner.text(names)), 4),
            Expr::Binary(operator, both) => {
                let [left, right] = &**both;
                let infix = |sign: &str, binding: u8, on_left: u8| {
                    let (left, right) = (
                        left.text_within(names, on_left),
                        right.text_within(names, binding + 1),
                    );
                    (format!("{left}{sign}{right}"), binding)
                };
                let call = |name: &str| {
                    (
                        format!("{name}({}, {})", left.text(names), right.text(names)),
                        4,
                    )
                };
                match operator {
                    Operator::Minus if *left == Expr::Number(0) => {
                        (format!("-{}", right.text_within(names, 3)), 1)
                    }
                    Operator::Plus => infix("+", 1, 1),
                    Operator::Minus => infix("-", 1, 1),
                    Operator::Times => infix("*", 2, 2),
                    Operator::Divide => infix("/", 2, 2),
                    Operator::Power => infix("^", 3, 4),
                    Operator::Min => call("min"),
                    Operator::Max => call("max"),
                }
            }
        };
        if binding < least {
            format!("({text})")
        } else {
            text
        }
    }
}
