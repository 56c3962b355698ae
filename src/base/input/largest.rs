//! The largest inputs that a spec allows, in the shapes that slow programs down.

use super::bounds::Bounds;
use super::generate::Scale;
use super::spec::number::ONE;
use super::spec::{Constraint, Property, Spec, Variable};
use super::style::{Order, Style, Tree, Values};

/// Tests that fill their limits are left out if they would have more elements than this.
const MOST_ELEMENTS: i128 = 10_000_000;
/// The one that is run with run-time checks on.
pub const EXTREME: &str = "extreme";

pub fn shapes(bounds: &Bounds) -> Vec<(&'static str, Scale)> {
    let (spec, plain) = (bounds.spec, Style::PLAIN);
    let has =
        |is_it: fn(&Constraint) -> bool| spec.rules.iter().any(|rule| is_it(&rule.constraint));
    let has_graph = has(|it| {
        matches!(
            it,
            Constraint::Graph(_) | Constraint::Is(_, Property::Parents(_))
        )
    });
    let tests = spec
        .test_count()
        .map(|it| bounds.facts[it].range.high / ONE);
    let elements = tests
        .zip(main_size(bounds))
        .map_or(0, |(tests, size)| tests.saturating_mul(size.top));
    let has_tests = tests.is_some() && bounds.facts.iter().any(|it| it.depth > 1 || it.is_word);
    let largest = |style: Style| Scale::Largest(style);
    let all = [
        ("random", largest(plain), true),
        (
            EXTREME,
            largest(Style {
                values: Values::Extreme,
                ..plain
            }),
            true,
        ),
        (
            "equal",
            largest(Style {
                values: Values::Highest,
                order: Order::Equal,
                ..plain
            }),
            true,
        ),
        (
            "sorted",
            largest(Style {
                order: Order::Rising,
                ..plain
            }),
            true,
        ),
        (
            "reversed",
            largest(Style {
                order: Order::Falling,
                ..plain
            }),
            true,
        ),
        (
            "path",
            largest(Style {
                tree: Tree::Path,
                ..plain
            }),
            has_graph,
        ),
        (
            "star",
            largest(Style {
                tree: Tree::Star,
                ..plain
            }),
            has_graph,
        ),
        ("tiny_tests", Scale::Tiniest, has_tests),
        (
            "full_tests",
            Scale::Fullest,
            has_tests && (has(|it| matches!(it, Constraint::Sum(..))) || elements <= MOST_ELEMENTS),
        ),
    ];
    all.into_iter()
        .filter(|it| it.2)
        .map(|it| (it.0, it.1))
        .collect()
}

/// What a program's time most likely grows with.
pub struct MainSize {
    pub name: String,
    pub top: i128,
    /// It is a mere value, and no count or length.
    pub is_value: bool,
}

pub fn main_size(bounds: &Bounds) -> Option<MainSize> {
    let (spec, facts) = (bounds.spec, &bounds.facts);
    let all =
        (0..facts.len()).filter(|&it| Some(it) != spec.test_count() && facts[it].range.has_top());
    let is_size = |it: Variable| facts[it].is_size || facts[it].is_word;
    let main = all
        .rev()
        .max_by_key(|&it| (is_size(it), facts[it].range.high))?;
    let name = if facts[main].is_word {
        format!("|{}|", spec.names[main])
    } else {
        spec.names[main].clone()
    };
    Some(MainSize {
        name,
        top: facts[main].range.high / ONE,
        is_value: !is_size(main),
    })
}

/// The names of the sizes, and then of the other numbers, that no stated rule bounds from above.
pub fn unbounded(spec: &Spec) -> [Vec<&str>; 2] {
    let (stated, guessed) = (spec.without_guesses(), Bounds::for_reading(spec));
    let bounds = Bounds::of(&stated);
    let is_open = |it: &Variable| !bounds.facts[*it].range.has_top();
    // A word's length may be guessed to be a size that is bounded.
    let is_size = |it: &Variable| {
        guessed.facts[*it].is_size
            || guessed.facts[*it].is_word && guessed.facts[*it].links.is_empty()
    };
    let (sizes, others): (Vec<Variable>, Vec<Variable>) =
        (0..spec.names.len()).filter(is_open).partition(is_size);
    [sizes, others].map(|all| all.into_iter().map(|it| spec.names[it].as_str()).collect())
}
