//! The rules that statements give in words.

use super::guess::{graphs, parent_arrays};
use super::slots::holding;
use super::stated::{Fate, Stater};
use crate::input::spec::number::DECIMALS;
use crate::input::spec::{
    Chain, Constraint, Expr, Graph, Item, Pattern, Property, Relation, Rule, Variable,
};
use crate::input::statement::{Clause, END_OF_FILE, subscript};

const DISTINCT: &str = "distinct|different|unique|no two|coincide|at most once|appears twice|appear twice|no duplicate|not repeat|) != (";
const SIMPLE: &str = "self-loop|self loop|loops|multiple edge|multi-edge|multiedge|parallel edge|simple|itself|at most one \
    |no more than one|multiple road|more than one road";
const CONNECTED: &str = "is connected|are connected|connected graph|connected undirected|connected,|connected and|reach any|\
    reachable from|reach every|from any|from every|between any two|between every";
const USUAL_DECIMALS: u32 = 6;

impl Stater<'_> {
    /// The variables that a clause is most likely about: those that it names, then those named just before.
    fn subjects(&self, at: usize) -> Vec<Variable> {
        let nearest_first = self.statement.clauses[..=at]
            .iter()
            .rev()
            .flat_map(|clause| &clause.mentions);
        let mut all: Vec<Variable> = Vec::new();
        for variable in nearest_first
            .flat_map(|name| self.variables_named(name))
            .chain((0..self.slots.len()).rev())
        {
            all.extend(Some(variable).filter(|it| !all.contains(it)));
        }
        all
    }

    fn named_in(&self, clause: &Clause) -> Vec<Variable> {
        clause
            .mentions
            .iter()
            .flat_map(|name| self.variables_named(name))
            .collect()
    }

    fn is_column(&self, variable: Variable) -> bool {
        self.slots[variable].depth > usize::from(self.spec.test_count().is_some())
            && !self.slots[variable].is_count
    }

    /// The words that a clause names, or else all that `is_open` accepts.
    fn words_in(&self, clause: &Clause, is_open: impl Fn(Variable) -> bool) -> Vec<Variable> {
        let named: Vec<Variable> = self
            .named_in(clause)
            .into_iter()
            .filter(|&it| self.is_word(it))
            .collect();
        if named.is_empty() {
            self.words().into_iter().filter(|&it| is_open(it)).collect()
        } else {
            named
        }
    }

    /// Alphabets, lists of choices, and reals.
    pub fn kinds_in(&mut self, at: usize) -> Fate {
        let (clause, mut fate) = (&self.statement.clauses[at], Fate::Unsaid);
        for (name, choices) in &clause.choices {
            let is_letter = !subscript(name).is_empty() || clause.has("character|letter");
            let choose = |it: Variable| match is_letter
                && self.is_word(it)
                && choices.iter().all(|it| it.chars().count() == 1)
            {
                true => Constraint::Matches(it, Pattern::of(choices.concat().chars())),
                false => Constraint::OneOf(it, choices.clone()),
            };
            let all: Vec<Constraint> = self.variables_named(name).into_iter().map(choose).collect();
            fate = fate.max(if self.adopt_all(all) > 0 {
                Fate::Expressed
            } else {
                Fate::Unsaid
            });
        }
        if let Some(letters) = clause.alphabet() {
            let is_guessed = |word: Variable| {
                self.spec.rules.iter().any(|it| {
                    it.is_guess && matches!(it.constraint, Constraint::Matches(it, _) if it == word)
                })
            };
            let mut words = self.words_in(clause, is_guessed);
            if words.is_empty() && clause.has("string|character") {
                // One of digits passes for a number.
                let is_unnamed = |it: &Variable| !self.statement.mentions(&self.spec.names[*it]);
                words.extend(
                    (0..self.slots.len())
                        .filter(|it| is_unnamed(it) && self.slots[*it].may_be_digits()),
                );
            }
            let patterns = words
                .into_iter()
                .map(|word| Constraint::Matches(word, Pattern::of(letters.clone())));
            fate = fate.max(if self.adopt_all(patterns.collect()) > 0 {
                Fate::Expressed
            } else {
                Fate::Unsaid
            });
        }
        if clause.has("real |decimal|floating|digits after|fractional")
            && !clause.has("notation|representation")
        {
            let reals = (0..self.slots.len()).filter(|&it| {
                self.slots[it].decimals > 0 || clause.reals.contains(&self.spec.names[it])
            });
            let decimals = |it: Variable| {
                clause
                    .decimals()
                    .unwrap_or(self.slots[it].decimals.max(USUAL_DECIMALS))
            };
            let is_stated = |it: Variable| {
                self.spec.rules.iter().any(|rule| {
                    !rule.is_guess
                        && matches!(rule.constraint, Constraint::Real(own, _) if own == it)
                })
            };
            let open = reals.filter(|&it| clause.decimals().is_some() || !is_stated(it));
            let all: Vec<Constraint> = open
                .map(|it| Constraint::Real(it, decimals(it).min(DECIMALS)))
                .collect();
            self.adopt_all(all);
            fate = fate.max(Fate::Expressed);
        }
        fate
    }

    pub fn phrases_in(&mut self, at: usize) -> Fate {
        let clause = &self.statement.clauses[at];
        if clause.has(END_OF_FILE) {
            return Fate::of(matches!(
                self.spec.layout.last(),
                Some(Item::Repeat(None, _))
            ));
        }
        let graph = self.graph(at);
        let distinct =
            if graph == Fate::Expressed && !clause.has("distinct integers|distinct numbers") {
                Fate::Unsaid
            } else {
                self.distinct(at)
            };
        [
            self.sums(clause),
            self.lengths(clause),
            self.limits(at),
            graph,
            distinct,
            self.order(at),
            self.parity(at),
        ]
        .into_iter()
        .fold(Fate::Unsaid, Fate::max)
    }

    fn sums(&mut self, clause: &Clause) -> Fate {
        let is_per_test = self.spec.test_count().is_some() && !clause.has("test|file|input|case");
        let mut fate = Fate::Unsaid;
        for (term, most) in &clause.sums {
            let lengths = || {
                self.words()
                    .into_iter()
                    .rev()
                    .max_by_key(|&it| self.slots[it].depth)
                    .map(Expr::size_of)
                    .into_iter()
                    .collect()
            };
            let terms: Vec<Expr> = term
                .as_ref()
                .map_or_else(lengths, |term| self.resolve(term, 1).unwrap_or_default());
            let sized = |term: Expr| match term {
                Expr::Variable(it) if self.is_word(it) => Expr::size_of(it),
                other => other,
            };
            let most = self.resolve(most, 1).and_then(|mut all| all.pop());
            let is_of_columns = |it: &Expr| {
                it.variables()
                    .iter()
                    .any(|&it| self.is_column(it) && !self.is_word(it))
            };
            let terms = terms
                .into_iter()
                .map(sized)
                .filter(|it| !(is_per_test && is_of_columns(it)));
            let sums: Vec<Constraint> = terms
                .filter_map(|term| Some(Constraint::Sum(term, most.clone()?)))
                .collect();
            fate = fate.max(Fate::of(!sums.is_empty() && self.adopt_all(sums) > 0));
        }
        fate
    }

    /// As in "a string of length n" and "n letters".
    fn lengths(&mut self, clause: &Clause) -> Fate {
        let has_length = |word: Variable| {
            self.spec.rules.iter().any(|it| matches!(&it.constraint, Constraint::Chain(it) if it.groups.iter().flatten().any(|it| *it == Expr::size_of(word))))
        };
        let words = self.words_in(clause, |word| !has_length(word));
        let lengths = clause
            .lengths
            .iter()
            .filter_map(|length| self.resolve(length, 1)?.pop());
        let pairs =
            lengths.flat_map(|length| words.iter().map(move |&word| (word, length.clone())));
        let all: Vec<Constraint> = pairs
            .filter(|(word, it)| !it.variables().contains(word))
            .map(|(word, it)| {
                Constraint::Chain(Chain::pair(Expr::size_of(word), Relation::Equal, it))
            })
            .collect();
        if !all.is_empty() && self.adopt_all(all) > 0 {
            Fate::Expressed
        } else {
            Fate::Unsaid
        }
    }

    /// As in "from 1 to 100" and "does not exceed 100".
    fn limits(&mut self, at: usize) -> Fate {
        let clause = &self.statement.clauses[at];
        let Some((low, high)) = clause.limit.as_ref().filter(|_| clause.sums.is_empty()) else {
            return Fate::Unsaid;
        };
        let resolve = |it: &Expr<String>| self.resolve(it, 1)?.pop();
        let Some(high) = resolve(high) else {
            return Fate::Unexpressed;
        };
        let is_limited = |it: Variable| {
            let mut chains = self.spec.rules.iter().filter_map(|it| {
                if let Constraint::Chain(it) = &it.constraint {
                    Some(it)
                } else {
                    None
                }
            });
            chains.any(|chain| {
                chain
                    .groups
                    .iter()
                    .rev()
                    .skip(1)
                    .flatten()
                    .any(|own| own.variables() == [it])
            })
        };
        let is_of_length =
            clause.has("length|characters|letters|symbols|digits|long") && !self.words().is_empty();
        let subjects: Vec<Expr> = if is_of_length {
            self.words_in(clause, |word| !is_limited(word))
                .into_iter()
                .map(Expr::size_of)
                .collect()
        } else {
            let open = self.subjects(at).into_iter().filter(|&it| {
                !self.is_word(it) && !is_limited(it) && !high.variables().contains(&it)
            });
            let (named, others): (Vec<Variable>, Vec<Variable>) =
                open.partition(|it| self.named_in(clause).contains(it));
            let line = others.first().map(|&first| &self.slots[first].line);
            let is_general = clause.has("all |each |every ");
            let others = others
                .iter()
                .copied()
                .filter(|it| is_general || line.is_some_and(|line| line.contains(it)));
            if named.is_empty() {
                others.collect()
            } else {
                named
            }
            .into_iter()
            .map(Expr::Variable)
            .collect()
        };
        let low = match low.as_ref().and_then(resolve) {
            None if clause.has("absolute") => high.constant().map(|it| Expr::Number(-it)),
            None if is_of_length || clause.has("positive|natural") => Some(Expr::whole(1)),
            None if clause.has("non-negative|nonnegative") => Some(Expr::whole(0)),
            low => low,
        };
        let chain = |subject: Expr| match &low {
            Some(low) => Chain::between(low.clone(), vec![subject], high.clone()),
            None => Chain::pair(subject, Relation::AtMost, high.clone()),
        };
        match self.adopt_all(
            subjects
                .into_iter()
                .map(|it| Constraint::Chain(chain(it)))
                .collect(),
        ) {
            0 => Fate::Unsaid,
            _ => Fate::Expressed,
        }
    }

    fn graph(&mut self, at: usize) -> Fate {
        let clause = &self.statement.clauses[at];
        let is_of_a_graph = self
            .statement
            .clauses
            .iter()
            .any(|it| it.has("edge|road|graph|vertices|vertex|connect|cities|nodes"));
        let is_tree =
            clause.has_word("tree") || clause.has("parent|ancestor|boss|supervisor|superior");
        let is_simple = is_of_a_graph && clause.has(SIMPLE)
            || clause.has("unordered pair") && clause.has(DISTINCT);
        let is_connected = is_of_a_graph
            && clause.has(CONNECTED)
            && !clause.has("connected by|connected with|connected to");
        let old = self.spec.rules.iter().find_map(|it| {
            if let Constraint::Graph(it) = &it.constraint {
                Some(it.clone())
            } else {
                None
            }
        });
        let is_pair_once = is_of_a_graph
            && clause.has("pair|edge|road")
            && clause.has(DISTINCT)
            && !clause.has(" ordered");
        let is_connected = is_connected && (!clause.has(SIMPLE) || clause.has("connected"));
        if is_tree || is_connected && old.is_none() {
            let parents = self
                .subjects(at)
                .into_iter()
                .filter(|_| is_tree)
                .flat_map(|it| parent_arrays(self.slots, it));
            let (trees, parents) = (graphs(self.slots, [true; 3]), parents.collect());
            let ordered: [Vec<Constraint>; 2] = if clause.has_word("tree") && !clause.has("parent")
            {
                [trees, parents]
            } else {
                [parents, trees]
            };
            if old.is_some_and(|it| it.is_tree) || self.adopt_first(ordered.concat()) {
                return Fate::Expressed;
            }
            return if is_simple || is_connected {
                self.extend_graph(is_simple, is_connected)
            } else {
                Fate::Unsaid
            };
        }
        match is_simple || is_connected || is_pair_once {
            true => self.extend_graph(is_simple || is_pair_once, is_connected),
            false => Fate::Unsaid,
        }
    }

    fn extend_graph(&mut self, is_simple: bool, is_connected: bool) -> Fate {
        let old = self.spec.rules.iter().find_map(|it| {
            if let Constraint::Graph(it) = &it.constraint {
                Some(it.clone())
            } else {
                None
            }
        });
        let all = match old {
            Some(old) => vec![Constraint::Graph(Graph {
                is_simple: is_simple || old.is_simple,
                is_connected: is_connected || old.is_connected,
                ..old
            })],
            None => graphs(self.slots, [is_simple, is_connected, false]),
        };
        if self.adopt_first(all) {
            Fate::Expressed
        } else {
            Fate::Unsaid
        }
    }

    fn distinct(&mut self, at: usize) -> Fate {
        let clause = &self.statement.clauses[at];
        let columns: Vec<Variable> = self
            .subjects(at)
            .into_iter()
            .filter(|&it| self.is_column(it))
            .collect();
        if clause.has("permutation") {
            let named: Vec<Variable> = self
                .named_in(clause)
                .into_iter()
                .filter(|it| columns.contains(it))
                .collect();
            let both = |all: &[Variable]| {
                all.iter()
                    .flat_map(|&it| {
                        [1, 0].map(|first| Constraint::Is(it, Property::Permutation(first)))
                    })
                    .collect()
            };
            let is_expressed = if named.is_empty() {
                self.adopt_first(both(&columns))
            } else {
                self.adopt_all(both(&named)) > 0
            };
            return if is_expressed {
                Fate::Expressed
            } else {
                Fate::Unsaid
            };
        } else if !clause.has(DISTINCT)
            || clause.has(
                "not necessarily|may coincide|can coincide|number of d|may be equal|can be equal",
            )
        {
            return Fate::Unsaid;
        }
        let named = self.named_in(clause);
        let is_of_numbers =
            clause.has("distinct integers|distinct numbers|different integers|distinct vertices");
        let is_of_rows = clause
            .has("pair |pairs|point|cell|position|coordinate|location|edge|road|segment|) !=")
            && !is_of_numbers;
        let is_expressed = match self.neighbours(&named) {
            fields if fields.len() > 1 && !is_of_rows => self.unequal(&fields),
            _ => self.distinct_column(&columns, &named, is_of_rows),
        };
        if is_expressed || clause.has("distinct|no two|unique") {
            Fate::of(is_expressed)
        } else {
            Fate::Unsaid
        }
    }

    /// Those of the variables that are single tokens on one line with the innermost of them.
    fn neighbours(&self, variables: &[Variable]) -> Vec<Variable> {
        let is_single = |it: &Variable| {
            variables.contains(it) && !self.slots[*it].is_array && !self.slots[*it].is_count
        };
        let innermost = variables
            .iter()
            .copied()
            .filter(is_single)
            .max_by_key(|&it| self.slots[it].depth);
        let line = innermost.map(|it| &self.slots[it].line);
        line.into_iter()
            .flatten()
            .copied()
            .filter(is_single)
            .collect()
    }

    fn unequal(&mut self, fields: &[Variable]) -> bool {
        let pairs = fields
            .iter()
            .zip(1..)
            .flat_map(|(&first, next)| fields[next..].iter().map(move |&it| [first, it]));
        let chains = pairs
            .map(|pair| pair.map(Expr::Variable))
            .map(|[a, b]| Chain::pair(a, Relation::Unequal, b));
        let all: Vec<Constraint> = chains.map(Constraint::Chain).collect();
        all.len() == self.adopt_all(all)
    }

    /// Returns false unless it is clear which column, or which rows, are meant.
    fn distinct_column(
        &mut self,
        columns: &[Variable],
        named: &[Variable],
        is_of_rows: bool,
    ) -> bool {
        let is_counted = |it: &Variable| {
            self.slots[*it]
                .column
                .iter()
                .flat_map(Expr::variables)
                .any(|it| named.contains(&it))
        };
        let choices: [Vec<Variable>; 3] = [
            columns
                .iter()
                .copied()
                .filter(|it| named.contains(it))
                .collect(),
            columns.iter().copied().filter(is_counted).collect(),
            columns.to_vec(),
        ];
        let is_named = !choices[0].is_empty();
        let meant = choices
            .into_iter()
            .find(|all| !all.is_empty())
            .unwrap_or_default();
        let key = |it: Variable| {
            let row = self.slots[it]
                .line
                .iter()
                .copied()
                .filter(|it| meant.contains(it) && !self.slots[*it].is_array);
            if is_of_rows && !self.slots[it].is_array {
                row.collect()
            } else {
                vec![it]
            }
        };
        let mut keys: Vec<Vec<Variable>> = meant.iter().map(|&it| key(it)).collect();
        keys.sort();
        keys.dedup();
        let all: Vec<Constraint> = keys.into_iter().map(Constraint::Distinct).collect();
        let holds = holding(self.spec, &all, self.examples);
        let all: Vec<Constraint> = all
            .into_iter()
            .zip(holds)
            .filter(|it| it.1)
            .map(|it| it.0)
            .collect();
        if is_named || all.len() == 1 {
            return self.adopt_all(all) > 0;
        }
        self.spec.rules.extend(all.into_iter().map(Rule::guess));
        false
    }

    fn order(&mut self, at: usize) -> Fate {
        let clause = &self.statement.clauses[at];
        if !clause.has("sorted|increasing|decreasing|ascending|descending")
            || clause.has("to be sorted|not necessarily")
        {
            return Fate::Unsaid;
        }
        let is_loose = clause.has("non-|nonde|nonin|not decreasing");
        let is_falling = clause.has("decreasing|descending") != is_loose
            && !clause.has_word("sorted")
            || clause.has("non-increasing")
            || !is_loose && clause.has("decreasing|descending");
        let strictness = [true, false].into_iter().skip(usize::from(
            is_loose || !clause.has("strict|increasing|decreasing|distinct"),
        ));
        let orders: Vec<Property> = strictness
            .map(|is_strict| Property::Sorted {
                is_strict,
                is_falling,
            })
            .collect();
        let columns = self
            .subjects(at)
            .into_iter()
            .filter(|&it| self.is_column(it) && !self.is_word(it));
        let all = columns
            .flat_map(|it| orders.iter().map(move |&order| Constraint::Is(it, order)))
            .collect();
        if self.adopt_first(all) {
            Fate::Expressed
        } else {
            Fate::Unsaid
        }
    }

    fn parity(&mut self, at: usize) -> Fate {
        let clause = &self.statement.clauses[at];
        let said = [("even", Property::Even), ("odd", Property::Odd)]
            .into_iter()
            .find(|it| clause.has_word(it.0));
        let Some((_, property)) =
            said.filter(|_| !clause.is_conditional() && !clause.has("sum|number of"))
        else {
            return Fate::Unsaid;
        };
        let named = self
            .named_in(clause)
            .into_iter()
            .filter(|&it| !self.is_word(it));
        let lengths = !self.words().is_empty() && clause.has("length");
        Fate::of(
            !lengths
                && self.adopt_first(named.rev().map(|it| Constraint::Is(it, property)).collect()),
        )
    }
}
