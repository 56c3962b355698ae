//! Finds the lists of edges in a problem's input, and what its statement and bounds say of them
//! beside any claim on a graph.
//!
//! A *column* is a variable with many values in one test. A graph is *simple* if it has no loops
//! and no repeated edges.

use super::binder::Binder;
use crate::input::constraints::graph::{GraphKind, possible_graphs};
use crate::input::spec::number::ONE;
use crate::input::spec::{Graph, Variable};
use crate::input::statement::{Marker, Restriction, Scope, Sentence};

/// A list of edges in the input, in the notation of a spec.
pub(super) struct EdgeList {
    pub first_end: Variable,
    pub from: String,
    pub to: String,
    /// The end of a rule on it, such as `on n from 0`.
    vertices: String,
    /// The formula for how many vertices there are.
    vertex_count: String,
    /// The formula for how many edges there are.
    count: String,
}

impl EdgeList {
    pub(super) fn is_a(&self, kind: &str) -> String {
        format!("{} {} is {kind} {}", self.from, self.to, self.vertices)
    }
}

impl Binder<'_> {
    /// Finds the two columns that are likeliest to be the ends of edges.
    pub(super) fn edge_list(&self) -> Option<EdgeList> {
        self.edge_lists().into_iter().next()
    }

    /// Lists a pair of columns for each line that may have edges, the likeliest first. Their stated
    /// bound tells how many vertices there are.
    pub(super) fn edge_lists(&self) -> Vec<EdgeList> {
        let mut graphs: Vec<Graph> = possible_graphs(self.observations, GraphKind::SIMPLE);
        graphs.retain(|graph| {
            let [from, to] = graph.ends.map(|end| self.name(end));
            let last = graph
                .vertices
                .clone()
                .plus(graph.first - 1)
                .text(&self.spec.names);
            self.holds(&format!("{} <= {from}, {to} <= {last}", graph.first))
        });
        let has_stated_range = |graph: &Graph| {
            let size = graph.vertices.variables()[0];
            let highest = self.range_of(size).high + (graph.first - 1) * ONE;
            graph
                .ends
                .iter()
                .any(|&end| self.range_of(end).high == highest)
                && graph
                    .ends
                    .iter()
                    .any(|&end| self.range_of(end).low == graph.first * ONE)
        };
        let is_unbounded = |graph: &Graph| self.lacks_upper_bound(graph.ends[0]);
        let stated = graphs.iter().filter(|graph| has_stated_range(graph));
        let mut lists: Vec<EdgeList> = Vec::new();
        for graph in stated.chain(graphs.iter().filter(|graph| is_unbounded(graph))) {
            let line = &self.observations[graph.ends[0]].line;
            if !lists.iter().any(|list| line.contains(&list.first_end)) {
                lists.push(self.edges_of(graph));
            }
        }
        lists
    }

    fn edges_of(&self, graph: &Graph) -> EdgeList {
        let [from, to] = graph.ends.map(|end| self.name(end));
        let first = if graph.first == 0 { " from 0" } else { "" };
        let vertex_count = graph.vertices.text(&self.spec.names);
        let count = self.observations[graph.ends[0]].column_length.as_ref();
        EdgeList {
            first_end: graph.ends[0],
            from,
            to,
            vertices: format!("on {vertex_count}{first}"),
            vertex_count,
            count: count.map_or("*".to_owned(), |count| count.text(&self.spec.names)),
        }
    }

    /// Whether a formula, such as `u != v` or `u < v`, has ruled out loops.
    pub(super) fn rules_out_loops(&self, EdgeList { from, to, .. }: &EdgeList) -> bool {
        let comparisons = [
            format!("{from} != {to}"),
            format!("{to} != {from}"),
            format!("{from} < {to}"),
            format!("{to} < {from}"),
        ];
        self.spec.rules.iter().any(|rule| {
            let text = self.spec.rule_text(&rule.constraint);
            !text.contains(" or ")
                && comparisons
                    .iter()
                    .any(|comparison| text.contains(comparison))
        })
    }

    /// The first word on direction decides, and the description of the input comes before the
    /// story, whose task may be to give the edges a direction.
    pub(super) fn is_graph_directed(&self) -> bool {
        let mut sentences: Vec<&Sentence> = self.statement.sentences.iter().collect();
        sentences.sort_by_key(|sentence| sentence.scope == Scope::Story);
        let first = sentences
            .iter()
            .find(|sentence| sentence.has(Marker::Directed) || sentence.has(Marker::Undirected));
        first.is_some_and(|sentence| sentence.has(Marker::Directed))
    }

    /// A graph with at least `n-1` edges is meant to be connected, and one with at most
    /// `n*(n-1)/2` to be simple.
    pub(super) fn suggested_by_edge_count(&self) -> Vec<Restriction> {
        let Some(edges) = self.edge_list() else {
            return Vec::new();
        };
        let EdgeList {
            count,
            vertex_count: n,
            ..
        } = &edges;
        let mut suggested: Vec<Restriction> = Vec::new();
        for rule in &self.spec.rules {
            let text = self.spec.rule_text(&rule.constraint);
            if text.contains(&format!("{n}-1 <= {count}")) || text == format!("{count} = {n}-1") {
                suggested.push(Restriction::Connected);
            }
            if text.contains(&format!("{count} <=")) && text.contains(&format!("{n}*({n}-1)")) {
                suggested.push(Restriction::SimpleGraph);
            }
        }
        suggested
    }
}
