//! Turns a problem statement's sentences on graphs into rules: that the edges form a tree, or a
//! simple or connected graph.
//!
//! A graph is *simple* if it has no self-loops and no repeated edges. A *clause* is a sentence, or
//! one of several guarantees in a sentence. To *adopt* a constraint is to add it as a rule if the
//! samples keep to it.

use super::distinct::DISTINCT;
use crate::input::constraints::graph::{GraphKind, possible_graphs};
use crate::input::constraints::parents::parent_arrays;
use crate::input::infer::stated::{ClauseStatus, RuleBinder};
use crate::input::spec::{Constraint, Graph, Variable};
use crate::input::statement::Clause;

/// A statement is about a graph if any clause has one of these: "m roads between n cities".
const GRAPH_WORDS: &[&str] = &[
    "edge", "road", "graph", "vertices", "vertex", "connect", "cities", "nodes",
];
/// These words describe a tree by its parents: "p_i is the boss of employee i".
const PARENT_WORDS: &[&str] = &["parent", "ancestor", "boss", "supervisor", "superior"];
/// These phrases say that a graph is simple.
const SIMPLE: &[&str] = &[
    // "The graph is simple."
    "simple",
    // "There are no self-loops." "No road leads from a city to itself."
    "self-loop",
    "self loop",
    "loops",
    "itself",
    // "There are no multiple edges." "There is at most one road between two cities."
    "multiple edge",
    "multi-edge",
    "multiedge",
    "parallel edge",
    "at most one ",
    "no more than one",
    "multiple road",
    "more than one road",
];
/// These phrases say that a graph is connected.
const CONNECTED: &[&str] = &[
    // "The graph is connected." "The edges form a connected undirected graph."
    "is connected",
    "are connected",
    "connected graph",
    "connected undirected",
    "connected,",
    "connected and",
    // "One can reach any city from any other." "There is a path between any two cities."
    "reach any",
    "reachable from",
    "reach every",
    "from any",
    "from every",
    "between any two",
    "between every",
];
/// These phrases describe one edge, and not the whole graph: "u and v are connected by a road".
const ONE_EDGE: &[&str] = &["connected by", "connected with", "connected to"];

/// What a clause says of a graph.
#[derive(Clone, Copy)]
struct GraphClaims {
    is_simple: bool,
    is_connected: bool,
}

impl RuleBinder<'_> {
    /// Adopts what the clause says of a graph. `subjects` lists the variables, with those first
    /// that the clause is most likely about.
    pub(super) fn bind_graph(&mut self, clause: &Clause, subjects: &[Variable]) -> ClauseStatus {
        let clauses = &self.statement.clauses;
        let has_graph = clauses.iter().any(|other| other.has(GRAPH_WORDS));
        let mut claims = GraphClaims {
            is_simple: (has_graph && clause.has(SIMPLE))
                || (clause.has(&["unordered pair"]) && clause.has(DISTINCT)),
            is_connected: has_graph && says_connected(clause),
        };
        // A connected graph with n-1 edges is a tree, even if the statement does not call it one.
        let may_be_tree = says_tree(clause) || (claims.is_connected && self.graph_rule().is_none());
        if may_be_tree {
            if self.adopt_tree(clause, subjects) {
                return ClauseStatus::Expressed;
            }
        } else if has_graph && says_edges_differ(clause) {
            claims.is_simple = true;
        }
        if !claims.is_simple && !claims.is_connected {
            return ClauseStatus::NothingFound;
        }
        ClauseStatus::expressed_or_nothing(self.adopt_graph_claims(claims))
    }

    /// Adopts a tree, as a list of edges or as an array of parents. Returns whether the spec has
    /// one.
    fn adopt_tree(&mut self, clause: &Clause, subjects: &[Variable]) -> bool {
        if self.graph_rule().is_some_and(|graph| graph.is_tree) {
            return true;
        }
        let as_edges = self.graphs_of_kind(GraphKind::TREE);
        let mut as_parents: Vec<Constraint> = Vec::new();
        if says_tree(clause) {
            for &variable in subjects {
                as_parents.extend(parent_arrays(self.observations, variable));
            }
        }
        let likeliest_first = if clause.has_word("tree") && !clause.has(&["parent"]) {
            [as_edges, as_parents]
        } else {
            [as_parents, as_edges]
        };
        self.adopt_first(likeliest_first.concat())
    }

    /// Adds the claims to the spec's graph, or makes a graph with them. Returns whether they hold.
    fn adopt_graph_claims(&mut self, claims: GraphClaims) -> bool {
        let candidates = match self.graph_rule() {
            Some(known) => vec![Constraint::Graph(Graph {
                is_simple: claims.is_simple || known.is_simple,
                is_connected: claims.is_connected || known.is_connected,
                ..known.clone()
            })],
            None => self.graphs_of_kind(GraphKind {
                is_simple: claims.is_simple,
                is_connected: claims.is_connected,
                is_tree: false,
            }),
        };
        self.adopt_first(candidates)
    }

    /// Lists the ways to read two of the input's variables as the edges of such a graph.
    fn graphs_of_kind(&self, kind: GraphKind) -> Vec<Constraint> {
        let graphs = possible_graphs(self.observations, kind);
        graphs.into_iter().map(Constraint::Graph).collect()
    }

    /// Returns the graph that an earlier clause has put in the spec.
    fn graph_rule(&self) -> Option<&Graph> {
        let mut rules = self.spec.rules.iter();
        rules.find_map(|rule| match &rule.constraint {
            Constraint::Graph(graph) => Some(graph),
            _ => None,
        })
    }
}

fn says_tree(clause: &Clause) -> bool {
    clause.has_word("tree") || clause.has(PARENT_WORDS)
}

fn says_connected(clause: &Clause) -> bool {
    // "There is at most one road between any two cities" only says that the graph is simple.
    let only_says_simple = clause.has(SIMPLE) && !clause.has(&["connected"]);
    clause.has(CONNECTED) && !clause.has(ONE_EDGE) && !only_says_simple
}

/// Whether the clause is like "all edges are distinct". Distinct ordered pairs would not make a
/// simple graph, since they allow both `1 2` and `2 1`.
fn says_edges_differ(clause: &Clause) -> bool {
    clause.has(&["pair", "edge", "road"]) && clause.has(DISTINCT) && !clause.has(&[" ordered"])
}
