//! What a spec says: a layout, and rules on the variables in it.

use super::expr::Expr;

/// Its position among [`Spec::names`].
pub type Variable = usize;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Spec {
    pub names: Vec<String>,
    pub layout: Vec<Item>,
    pub rules: Vec<Rule>,
    /// Guarantees that no rule expresses.
    pub unchecked: Vec<String>,
    /// How the statement was read, where that needs saying.
    pub remarks: Vec<String>,
}

/// `None` means as many as there are.
pub type Count = Option<Expr>;

#[derive(Clone, Debug, PartialEq)]
pub enum Item {
    /// One line, in any of these forms. If there are several, each starts with a literal.
    Line(Vec<Vec<Field>>),
    Repeat(Count, Vec<Item>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Field {
    Literal(String),
    One(Variable),
    Many(Variable, Count),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Rule {
    pub constraint: Constraint,
    /// It was only observed, so it steers what is generated and rejects nothing.
    pub is_guess: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Relation {
    Below,
    AtMost,
    Equal,
    Unequal,
}

/// Each member of a group stands in the relation to each member of the next.
#[derive(Clone, Debug, PartialEq)]
pub struct Chain<V = Variable> {
    pub groups: Vec<Vec<Expr<V>>>,
    pub relations: Vec<Relation>,
}

/// Those on a whole column hold for each array, or each run of a `repeat`, by itself.
#[derive(Clone, Debug, PartialEq)]
pub enum Constraint {
    Chain(Chain),
    /// Over the whole input, the first adds up to at most the second.
    Sum(Expr, Expr),
    OneOf(Variable, Vec<String>),
    Matches(Variable, Pattern),
    /// With at most this many decimals.
    Real(Variable, u32),
    Is(Variable, Property),
    /// No two rows agree in all of these.
    Distinct(Vec<Variable>),
    Graph(Graph),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Property {
    Even,
    Odd,
    Sorted {
        is_strict: bool,
        is_falling: bool,
    },
    /// Of the numbers from this one up.
    Permutation(i128),
    /// Those of the second vertex onwards, in a tree whose root has this number.
    Parents(i128),
    /// Each turn of the `repeat` that it counts stands alone.
    TestCount,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Graph {
    pub ends: [Variable; 2],
    pub vertices: Expr,
    /// The number of the first vertex.
    pub first: i128,
    pub is_simple: bool,
    pub is_connected: bool,
    /// It is then simple and connected too.
    pub is_tree: bool,
}

/// A word: one character from each of `head`, and then any number from `rest`.
#[derive(Clone, Debug, PartialEq)]
pub struct Pattern {
    pub head: Vec<Vec<char>>,
    pub rest: Option<Vec<char>>,
}

impl Pattern {
    pub fn of(characters: impl IntoIterator<Item = char>) -> Self {
        let mut class: Vec<char> = characters.into_iter().collect();
        class.sort_unstable();
        class.dedup();
        Self {
            head: Vec::new(),
            rest: Some(class),
        }
    }

    pub fn class_at(&self, position: usize) -> Option<&Vec<char>> {
        self.head.get(position).or(self.rest.as_ref())
    }

    pub fn matches(&self, word: &str) -> bool {
        let fits =
            |(at, letter): (usize, char)| self.class_at(at).is_some_and(|it| it.contains(&letter));
        word.chars().count() >= self.head.len() && word.chars().enumerate().all(fits)
    }
}

impl Field {
    pub fn variable(&self) -> Option<Variable> {
        match self {
            Field::Literal(_) => None,
            Field::One(variable) | Field::Many(variable, _) => Some(*variable),
        }
    }
}

impl Chain {
    pub fn between(low: Expr, middle: Vec<Expr>, high: Expr) -> Self {
        Self {
            groups: vec![vec![low], middle, vec![high]],
            relations: vec![Relation::AtMost; 2],
        }
    }

    pub fn pair(left: Expr, relation: Relation, right: Expr) -> Self {
        Self {
            groups: vec![vec![left], vec![right]],
            relations: vec![relation],
        }
    }
}

impl Rule {
    pub fn stated(constraint: Constraint) -> Self {
        Self {
            constraint,
            is_guess: false,
        }
    }

    pub fn guess(constraint: Constraint) -> Self {
        Self {
            constraint,
            is_guess: true,
        }
    }
}

impl Spec {
    /// The variable that counts tests, if the input is a count and then tests that stand alone.
    pub fn test_count(&self) -> Option<Variable> {
        let [
            Item::Line(forms),
            Item::Repeat(Some(Expr::Variable(count)), _),
        ] = &self.layout[..]
        else {
            return None;
        };
        let is_said = self
            .rules
            .iter()
            .any(|it| it.constraint == Constraint::Is(*count, Property::TestCount));
        let is_named = self.names[*count].eq_ignore_ascii_case("t");
        (forms[..] == [[Field::One(*count)]] && (is_said || is_named)).then_some(*count)
    }

    pub fn without_guesses(&self) -> Self {
        // What kind of token a variable is has to be known either way.
        let kept = self
            .rules
            .iter()
            .filter(|it| !it.is_guess || matches!(it.constraint, Constraint::Real(..)));
        Self {
            rules: kept.cloned().collect(),
            ..self.clone()
        }
    }
}
