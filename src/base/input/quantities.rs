//! Lists, measures and lowers the quantities of an input that a program's time may depend on.
//!
//! A *spec* describes a problem's input. A *quantity* is a count such as `t`, `n` or `q`, the
//! length of a string, the length of a list that has no count, or a value such as `k`. Its *amount*
//! is the most that it reaches in one input. `judge maxtest` lowers one quantity at a time, to see
//! which of them make a solution slow.

use super::bounds::Bounds;
use super::generate::{GenerateOptions, generate};
use super::read::{ParsedElement, read};
use super::spec::number::{self, ONE};
use super::spec::{
    Chain, Comparison, Constraint, Counted, Expr, Relation, Rule, Sign, Spec, Tally, Variable,
};
use super::text::Text;
use crate::error::Result;

/// A number that is never above this is taken to pick among a few things.
const MAX_SELECTOR: i128 = 9;

pub struct Quantity {
    /// What a report calls it, such as `n`, or `|s|` for the length of a string.
    pub name: String,
    variable: Variable,
    kind: Kind,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// A number that decides how long the input is.
    Count,
    StringLength,
    /// The number of values in a `*` or a `repeat until`.
    ListLength,
    /// Any other number that occurs once in a test, such as a capacity.
    Parameter,
    /// The numbers of an array or a `repeat`.
    Elements,
}

/// Lists the quantities in the order of the input.
pub fn quantities_of(bounds: &Bounds) -> Vec<Quantity> {
    let mut quantities: Vec<Quantity> = Vec::new();
    for (variable, name) in bounds.spec.names.iter().enumerate() {
        let facts = &bounds.facts[variable];
        if facts.column_length.is_none() && bounds.value_counts(variable).next().is_some() {
            quantities.push(Quantity {
                name: format!("count({name})"),
                variable,
                kind: Kind::ListLength,
            });
        }
        if let Some(kind) = kind_of(variable, bounds) {
            quantities.push(Quantity {
                name: bounds.measure_of(variable).text(&bounds.spec.names),
                variable,
                kind,
            });
        }
    }
    quantities
}

/// Returns `None` for a variable that only follows another, as `s` does under `|s| = n`, and as the
/// elements of an array do under `a <= n`. It does the same for one that picks among a few things,
/// such as the type of a query. Lowering that would change the work, and not only its amount.
fn kind_of(variable: Variable, bounds: &Bounds) -> Option<Kind> {
    let facts = &bounds.facts[variable];
    if let Some(equal) = bounds.equal_of(&bounds.measure_of(variable))
        && equal.variables().iter().all(|&other| other < variable)
    {
        return None;
    }
    if facts.is_size && !facts.is_word {
        return Some(Kind::Count);
    }
    let is_choice =
        |rule: &Rule| matches!(rule.constraint, Constraint::OneOf(chosen, _) if chosen == variable);
    if bounds.spec.rules.iter().any(is_choice) {
        return None;
    }
    if facts.is_word {
        return Some(Kind::StringLength);
    }
    if facts.range.absolute().high <= MAX_SELECTOR * ONE {
        return None;
    }
    if facts.depth <= bounds.spec.test_depth() {
        return Some(Kind::Parameter);
    }
    for link in bounds.links_of(variable) {
        let is_below_another = link.relation != Relation::Unequal
            && link.left.mentions(variable)
            && link
                .right
                .variables()
                .iter()
                .any(|&other| other != variable);
        if is_below_another {
            return None;
        }
    }
    Some(Kind::Elements)
}

/// Returns the amount of each quantity, or `None` if the input does not have the spec's layout.
pub fn amounts_in(input: &[u8], bounds: &Bounds, quantities: &[Quantity]) -> Option<Vec<i128>> {
    let text = Text::parse(input);
    let parsed = read(bounds, &text).ok()?;
    let mut largest: Vec<i128> = vec![0; bounds.facts.len()];
    let mut longest_list: Vec<usize> = vec![0; bounds.facts.len()];
    let mut open_list: Vec<usize> = vec![0; bounds.facts.len()];
    let mut last_variable: Variable = 0;
    for element in &parsed.elements {
        match *element {
            ParsedElement::Token { variable, place } => {
                let facts = &bounds.facts[variable];
                let amount = if facts.is_text {
                    text.rest_of_line(place).chars().count() as i128
                } else if facts.is_word {
                    text.token_at(place)?.chars().count() as i128
                } else {
                    number::parse(text.token_at(place)?)?.abs() / ONE
                };
                largest[variable] = largest[variable].max(amount);
                open_list[variable] += 1;
                longest_list[variable] = longest_list[variable].max(open_list[variable]);
                last_variable = variable;
            }
            // An array or a `repeat` is listed after its contents, so its lists end here.
            ParsedElement::Array { .. } => open_list[last_variable] = 0,
            ParsedElement::Repeat { count: None, .. } => open_list.fill(0),
            ParsedElement::Repeat { .. } | ParsedElement::RuleEnd { .. } => {}
        }
    }
    let amounts = quantities.iter().map(|quantity| match quantity.kind {
        Kind::ListLength => longest_list[quantity.variable] as i128,
        _ => largest[quantity.variable],
    });
    Some(amounts.collect())
}

/// Generates an input in which each quantity is near its cap and not above it, as far as the spec
/// allows. `caps` is in the order of the `quantities`.
pub fn generate_capped(
    bounds: &Bounds,
    quantities: &[Quantity],
    caps: &[i128],
    options: GenerateOptions,
) -> Result<Vec<u8>> {
    let mut capped = bounds.spec.clone();
    for (quantity, &cap) in quantities.iter().zip(caps) {
        capped
            .rules
            .push(Rule::stated(quantity.at_most(cap, bounds)));
    }
    // A parameter that is drawn at random would change the time by chance.
    let mut steadied = capped.clone();
    for quantity in quantities {
        if quantity.kind == Kind::Parameter {
            keep_near_top(quantity.variable, &mut steadied);
        }
    }
    generate(&Bounds::of(&steadied), options).or_else(|_| generate(&Bounds::of(&capped), options))
}

impl Quantity {
    /// Makes the rule that caps the quantity. A cap below its least legal amount is raised.
    fn at_most(&self, cap: i128, bounds: &Bounds) -> Constraint {
        if self.kind == Kind::ListLength {
            return Constraint::Tally(Tally {
                variable: self.variable,
                amount: Comparison {
                    sign: Sign::AtMost,
                    bound: Expr::whole(cap.max(1)),
                },
                counted: Counted::Values,
                is_in_table: false,
            });
        }
        let range = bounds.facts[self.variable].range;
        let cap = (cap * ONE).max(range.absolute().low);
        let measure = bounds.measure_of(self.variable);
        if range.has_lower_bound() && range.low < 0 {
            let chain = Chain::between(Expr::Number(-cap), vec![measure], Expr::Number(cap));
            return Constraint::Chain(chain);
        }
        Constraint::Chain(Chain::pair(measure, Relation::AtMost, Expr::Number(cap)))
    }
}

/// Adds a rule that keeps a number within a tenth of its highest value. That leaves room for rules
/// such as `p is prime`.
fn keep_near_top(variable: Variable, spec: &mut Spec) {
    let highest = Bounds::of(spec).facts[variable].range.high / ONE;
    if highest > 0 {
        let lowest = Expr::whole(highest - highest / 10);
        let chain = Chain::pair(lowest, Relation::AtMost, Expr::Variable(variable));
        spec.rules.push(Rule::stated(Constraint::Chain(chain)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::style::Style;
    use crate::input::{Scale, first_violation};

    /// Returns the amounts of the largest input under these caps, as in `n=5 |s|=3`.
    fn amounts_under(spec: &str, caps: &[i128]) -> String {
        let spec = Spec::parse(spec, "").unwrap();
        let bounds = Bounds::of(&spec);
        let quantities = quantities_of(&bounds);
        assert_eq!(quantities.len(), caps.len());
        let options = GenerateOptions {
            seed: 1,
            size: u64::MAX,
            max_value: None,
            scale: Scale::Largest(Style::PLAIN),
        };
        let input = generate_capped(&bounds, &quantities, caps, options).unwrap();
        assert!(first_violation(&spec, &Text::parse(&input)).is_none());
        let amounts = amounts_in(&input, &bounds, &quantities).unwrap();
        let mut words: Vec<String> = Vec::new();
        for (quantity, amount) in quantities.iter().zip(amounts) {
            words.push(format!("{}={amount}", quantity.name));
        }
        words.join(" ")
    }

    #[test]
    fn each_kind_of_quantity_is_capped_by_itself() {
        let queries = "n q k\na[n]\nrepeat q: l r\n1 <= n, q <= 1e5\n1 <= k <= n\n\
            -1e9 <= a <= 1e9\n1 <= l <= r <= n";
        assert_eq!(amounts_under(queries, &[90, 7, 20, 2]), "n=90 q=7 k=20 a=2");
        assert_eq!(amounts_under(queries, &[60, 7, 99, 1]), "n=60 q=7 k=60 a=1");
        let strings = "n\ns\nw\n3 <= n <= 1e5\n|s| = n\n|w| <= 1e5\n\
            s matches [a-z]+\nw matches [a-z]+";
        assert_eq!(amounts_under(strings, &[1, 40]), "n=3 |w|=40");
        let list = "a[*]\n1 <= a <= 100\na has at most 5000 values";
        assert_eq!(amounts_under(list, &[80, 2]), "count(a)=80 a=2");
    }
}
