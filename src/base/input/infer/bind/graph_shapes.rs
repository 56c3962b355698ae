//! Turns a problem statement's claims on graphs of a special shape into rules: a cactus, and the
//! directed graphs in which one vertex, or each, reaches all the others.

use super::binder::{Binder, Outcome, Site};
use crate::input::constraints::special_graph::words_for;
use crate::input::spec::{Constraint, GraphShape};
use crate::input::statement::{Marker, Restriction};

impl Binder<'_> {
    /// This comes after the plain graphs, since of two rules on one graph the later is generated.
    pub(super) fn bind_graph_shapes(&mut self, sites: &[Site]) {
        for site in sites {
            let shape = match site.restriction {
                Restriction::Cactus | Restriction::EdgeCactus => GraphShape::Cactus,
                Restriction::VertexCactus => GraphShape::VertexCactus,
                Restriction::StronglyConnected => GraphShape::StronglyConnected,
                _ => continue,
            };
            let is_expressed = self
                .edge_list()
                .is_some_and(|edges| self.adopt(&edges.is_a(words_for(shape)), site.firmness));
            self.record(site, Outcome::expressed_if(is_expressed));
        }
        let Some(edges) = self.edge_list() else {
            return;
        };
        let says =
            |restriction: Restriction| sites.iter().any(|site| site.restriction == restriction);
        let is_tree = self
            .spec
            .rules
            .iter()
            .any(|rule| matches!(&rule.constraint, Constraint::Graph(graph) if graph.is_tree));
        // A vertex cactus is legal whichever kind is meant. Samples often list a tree from its root
        // outwards, so that alone is no reason to guess.
        let shapes: &[GraphShape] = if says(Restriction::Cactus) && !says(Restriction::EdgeCactus) {
            &[GraphShape::VertexCactus]
        } else if is_tree && (self.is_graph_directed() || self.says(Marker::Outwards)) {
            &[GraphShape::RootedTree]
        } else if !is_tree && self.is_graph_directed() && says(Restriction::Connected) {
            &[GraphShape::StronglyConnected, GraphShape::Rooted]
        } else if !is_tree && self.is_graph_directed() && self.says(Marker::Reachable) {
            &[GraphShape::Rooted]
        } else {
            &[]
        };
        let rules: Vec<String> = shapes
            .iter()
            .map(|&shape| edges.is_a(words_for(shape)))
            .collect();
        self.adopt_first_generable(&rules);
    }
}
