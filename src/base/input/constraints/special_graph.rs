//! The input rules on graphs of a special shape, such as `u v is a cactus on n`. The pairs `u v` are
//! the edges. In the directed shapes, an edge leads from `u` to `v`, and the *root* is the first
//! vertex.
//!
//! `graph.rs` has what all graphs share. A *column* is all the values of a variable in one `repeat`.

use std::collections::HashSet;

use super::graph::{self, Edge, Edges, GraphKind};
use super::support::{
    ColumnFault, ColumnPlanner, Components, Sentence, SentenceNotation, position_of_label,
};
use crate::error::Result;
use crate::input::bounds::{Bounds, Link};
use crate::input::known::Known;
use crate::input::spec::{Constraint, Expr, Graph, GraphShape, Operator};

pub const NOTATION: SentenceNotation = SentenceNotation {
    phrases: &[
        "a rooted tree on",
        "a rooted graph on",
        "a strongly connected graph on",
        "a cactus on",
    ],
    parse,
};

const SHAPES: [GraphShape; 4] = [
    GraphShape::RootedTree,
    GraphShape::Rooted,
    GraphShape::StronglyConnected,
    GraphShape::Cactus,
];

pub fn words_for(shape: GraphShape) -> &'static str {
    match shape {
        GraphShape::RootedTree => "a rooted tree",
        GraphShape::Rooted => "a rooted graph",
        GraphShape::StronglyConnected => "a strongly connected graph",
        GraphShape::Cactus => "a cactus",
    }
}

fn parse(sentence: &Sentence) -> Result<Vec<Constraint>> {
    let predicate = sentence.predicate.join(" ");
    for shape in SHAPES {
        if let &[from, to] = sentence.subjects
            && let Some(vertices) = predicate.strip_prefix(&format!("{} on ", words_for(shape)))
        {
            let kind = GraphKind {
                is_simple: matches!(shape, GraphShape::RootedTree | GraphShape::Cactus),
                is_connected: true,
                is_tree: shape == GraphShape::RootedTree,
            };
            let vertices = sentence.spec.parse_expr(vertices)?;
            let graph = kind.graph([from, to], vertices, sentence.first_label);
            return Ok(vec![Constraint::SpecialGraph(graph, shape)]);
        }
    }
    Ok(Vec::new())
}

pub fn text(graph: &Graph, shape: GraphShape, names: &[String]) -> String {
    graph::text_of_kind(graph, words_for(shape), names)
}

/// Bounds the ends as in any graph, and makes the generator choose a number of edges that suits.
pub fn add_bounds(graph: &Graph, shape: GraphShape, rule: usize, bounds: &mut Bounds) {
    graph::add_bounds(graph, rule, bounds);
    let vertices = &graph.vertices;
    let times = |factor: i128, formula: Expr| Expr::whole(factor).with(Operator::Times, formula);
    for &edges in &bounds.facts[graph.ends[0]].column_lengths {
        bounds.links.extend(match shape {
            GraphShape::RootedTree | GraphShape::Rooted => None,
            GraphShape::StronglyConnected => Some(Link::implied(vertices.clone(), edges.clone())),
            // Each cycle that is generated has at least three vertices of its own.
            GraphShape::Cactus => Some(Link::implied(
                times(3, edges.clone().plus(1)),
                times(4, vertices.clone()),
            )),
        });
    }
}

pub fn check_column(graph: &Graph, shape: GraphShape, known: &Known) -> Option<ColumnFault> {
    // After this check, the graph is known to have no more vertices than its edges can reach.
    if let Some(fault) = graph::check_column(graph, known) {
        return Some(fault);
    }
    let vertices = known.count(&graph.vertices)?;
    let [from_column, to_column] = graph.ends.map(|end| &known.columns[end]);
    let mut edges: Vec<Edge> = Vec::new();
    for (from, to) in from_column.iter().zip(to_column) {
        let [from, to] = [from, to].map(|end| position_of_label(end.number, graph.first, vertices));
        edges.push([from?, to?]);
    }
    let reversed: Vec<Edge> = edges.iter().map(|&[from, to]| [to, from]).collect();
    let reason = match shape {
        GraphShape::Cactus => {
            let position = edge_closing_second_cycle(&edges, vertices)?;
            return Some(ColumnFault::new(
                position,
                "this edge puts another on a second cycle",
            ));
        }
        _ if !root_reaches_all(&edges, vertices) => "some vertex cannot be reached from the first",
        GraphShape::StronglyConnected if !root_reaches_all(&reversed, vertices) => {
            "the first vertex cannot be reached from some other"
        }
        _ => return None,
    };
    Some(ColumnFault::at_end(to_column, reason))
}

/// Walks from the root, and returns for each vertex that it reaches the one that it came from.
fn parents_from_root(edges: &[Edge], vertices: usize) -> Vec<Option<Visit>> {
    let mut next_vertices: Vec<Vec<usize>> = vec![Vec::new(); vertices];
    for &[from, to] in edges {
        next_vertices[from].push(to);
    }
    let mut visits: Vec<Option<Visit>> = vec![None; vertices];
    let mut pending: Vec<Visit> = Vec::new();
    if vertices > 0 {
        pending.push(Visit::default());
    }
    while let Some(visit) = pending.pop() {
        if visits[visit.vertex].is_some() {
            continue;
        }
        visits[visit.vertex] = Some(visit);
        pending.extend(next_vertices[visit.vertex].iter().map(|&vertex| Visit {
            vertex,
            parent: visit.vertex,
            depth: visit.depth + 1,
        }));
    }
    visits
}

/// How a walk from the root has come to a vertex. The default is the root itself.
#[derive(Clone, Copy, Default)]
struct Visit {
    vertex: usize,
    parent: usize,
    depth: usize,
}

fn root_reaches_all(edges: &[Edge], vertices: usize) -> bool {
    parents_from_root(edges, vertices)
        .iter()
        .all(Option::is_some)
}

/// Each edge outside a spanning tree closes one cycle. Finds the first whose cycle has an edge of
/// an earlier one.
fn edge_closing_second_cycle(edges: &[Edge], vertices: usize) -> Option<usize> {
    let mut components = Components::new(vertices);
    let mut tree: Vec<Edge> = Vec::new();
    let mut closing: Vec<usize> = Vec::new();
    for (position, &[from, to]) in edges.iter().enumerate() {
        if components.join(from, to) {
            tree.extend([[from, to], [to, from]]);
        } else {
            closing.push(position);
        }
    }
    let visits = parents_from_root(&tree, vertices);
    // An edge of the tree is known by its deeper end.
    let mut is_on_cycle = vec![false; vertices];
    for position in closing {
        let [mut one, mut other] = [visits[edges[position][0]]?, visits[edges[position][1]]?];
        while one.vertex != other.vertex {
            if one.depth < other.depth {
                std::mem::swap(&mut one, &mut other);
            }
            if std::mem::replace(&mut is_on_cycle[one.vertex], true) {
                return Some(position);
            }
            one = visits[one.parent]?;
        }
    }
    None
}

/// Draws the edges, and stores both columns for the generator to write. Returns `None` if no such
/// graph was found with that many vertices and edges.
pub fn plan(graph: &Graph, shape: GraphShape, planner: &mut ColumnPlanner) -> Option<()> {
    let vertices = planner.known.count(&graph.vertices)?;
    if vertices == 0 || vertices > planner.length + 1 {
        return None;
    }
    if shape == GraphShape::Cactus {
        let edges = draw_cactus(vertices, planner)?;
        return graph::store_edges(graph, edges, Edges::Undirected, planner);
    }
    let mut edges: Vec<Edge> = Vec::new();
    if shape == GraphShape::StronglyConnected && vertices > 1 {
        edges.extend((0..vertices).map(|vertex| [vertex, (vertex + 1) % vertices]));
    } else {
        let parents = planner.style.draw_parents(planner.random, vertices);
        edges.extend(parents.into_iter().zip(1..).map(Edge::from));
    }
    // Loops and repeated edges are often ruled out, so they come only if there is no other edge.
    let mut seen: HashSet<Edge> = edges.iter().copied().collect();
    let pairs = vertices.saturating_mul(vertices - 1);
    while edges.len() < planner.length {
        let edge = [0; 2].map(|_| planner.random.usize(..vertices));
        let is_new = edge[0] != edge[1] && seen.insert(edge);
        if is_new || vertices == 1 || (seen.len() == pairs && edge[0] != edge[1]) {
            edges.push(edge);
        }
    }
    if edges.len() > planner.length {
        return None;
    }
    graph::store_edges(graph, edges, Edges::FromRoot, planner)
}

/// Draws a tree of parts, each of which is a single vertex or a cycle.
fn draw_cactus(vertices: usize, planner: &mut ColumnPlanner) -> Option<Vec<Edge>> {
    const SHORTEST_CYCLE: usize = 3;
    let cycles = planner.length + 1 - vertices;
    let mut sizes = vec![SHORTEST_CYCLE; cycles];
    for _ in 0..vertices.checked_sub(SHORTEST_CYCLE * cycles)? {
        if cycles > 0 && planner.random.bool() {
            sizes[planner.random.usize(..cycles)] += 1;
        } else {
            sizes.push(1);
        }
    }
    planner.random.shuffle(&mut sizes);
    let parents = planner.style.draw_parents(planner.random, sizes.len());
    let mut starts: Vec<usize> = vec![0];
    let mut edges: Vec<Edge> = Vec::new();
    for (part, &size) in sizes.iter().enumerate() {
        let start = starts[part];
        starts.push(start + size);
        if part > 0 {
            let parent = parents[part - 1];
            edges.push([
                planner.random.usize(starts[parent]..starts[parent + 1]),
                start,
            ]);
        }
        if size > 1 {
            edges.extend((0..size).map(|step| [start + step, start + (step + 1) % size]));
        }
    }
    Some(edges)
}
