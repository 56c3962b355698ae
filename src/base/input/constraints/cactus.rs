//! Checks and draws a *cactus*, which is a simple connected graph with no edge on two cycles. In a
//! *vertex cactus*, no vertex is on two cycles either. The vertices count from 0 here.

use super::graph::Edge;
use super::support::{ColumnFault, ColumnPlanner, Components, visits_from_root};
use crate::input::bounds::Link;
use crate::input::spec::{Expr, GraphShape, Operator};

const SHORTEST_CYCLE: usize = 3;

#[derive(Clone, Copy)]
pub(super) struct Cactus {
    cycles_share_vertices: bool,
}

impl Cactus {
    /// Returns `None` for a shape that is no cactus.
    pub(super) fn of(shape: GraphShape) -> Option<Self> {
        matches!(shape, GraphShape::Cactus | GraphShape::VertexCactus).then_some(Self {
            cycles_share_vertices: shape == GraphShape::Cactus,
        })
    }

    /// A cactus has the most edges if it is made of triangles.
    pub(super) fn limit_on_edges(self, vertices: &Expr, edges: &Expr) -> Link {
        let times =
            |factor: i128, formula: Expr| Expr::whole(factor).with(Operator::Times, formula);
        let [vertices, edges] = [vertices.clone(), edges.clone()];
        if self.cycles_share_vertices {
            Link::implied(times(2, edges), times(3, vertices.plus(-1)))
        } else {
            Link::implied(times(3, edges.plus(1)), times(4, vertices))
        }
    }

    /// Checks a graph that is simple and connected. Each edge outside a spanning tree closes one
    /// cycle, and the first whose cycle overlaps an earlier one is blamed.
    pub(super) fn check(self, edges: &[Edge], vertices: usize) -> Option<ColumnFault> {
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
        let visits = visits_from_root(&tree, vertices);
        // An edge of the tree is known by its deeper end, so this serves for edges and vertices.
        let mut is_on_cycle: Vec<bool> = vec![false; vertices];
        for position in closing {
            let [from, to] = edges[position];
            let [mut deeper, mut other] = [visits[from]?, visits[to]?];
            let mut cycle: Vec<usize> = Vec::new();
            while deeper.vertex != other.vertex {
                if deeper.depth < other.depth {
                    std::mem::swap(&mut deeper, &mut other);
                }
                cycle.push(deeper.vertex);
                deeper = visits[deeper.parent]?;
            }
            if !self.cycles_share_vertices {
                cycle.push(deeper.vertex);
            }
            if cycle.iter().any(|&vertex| is_on_cycle[vertex]) {
                let reason = "this edge closes a cycle that overlaps another";
                return Some(ColumnFault::new(position, reason));
            }
            for vertex in cycle {
                is_on_cycle[vertex] = true;
            }
        }
        None
    }

    /// Draws a tree of *parts*, each of which is a single vertex or the new vertices of a cycle.
    /// Returns `None` if there are too many edges.
    pub(super) fn draw(self, vertices: usize, planner: &mut ColumnPlanner) -> Option<Vec<Edge>> {
        let sizes = self.draw_part_sizes(vertices, planner)?;
        let parents = planner.style.draw_parents(planner.random, sizes.len());
        let mut starts: Vec<usize> = vec![0];
        let mut edges: Vec<Edge> = Vec::new();
        for (part, &size) in sizes.iter().enumerate() {
            let start = starts[part];
            starts.push(start + size);
            let mut cycle: Vec<usize> = (start..start + size).collect();
            if part > 0 {
                let parent = parents[part - 1];
                let joint = planner.random.usize(starts[parent]..starts[parent + 1]);
                if self.cycles_share_vertices && size > 1 {
                    cycle.push(joint);
                } else {
                    edges.push([joint, start]);
                }
            }
            if size > 1 {
                for (step, &vertex) in cycle.iter().enumerate() {
                    edges.push([vertex, cycle[(step + 1) % cycle.len()]]);
                }
            }
        }
        Some(edges)
    }

    fn draw_part_sizes(self, vertices: usize, planner: &mut ColumnPlanner) -> Option<Vec<usize>> {
        // A cycle may borrow one vertex from an earlier part. The first part is then one vertex.
        let borrowed = usize::from(self.cycles_share_vertices);
        let cycles = planner.length + 1 - vertices;
        let mut sizes: Vec<usize> = vec![SHORTEST_CYCLE - borrowed; cycles];
        let spare = vertices.checked_sub(borrowed + sizes.iter().sum::<usize>())?;
        for _ in 0..spare {
            if cycles > 0 && planner.random.bool() {
                sizes[planner.random.usize(..cycles)] += 1;
            } else {
                sizes.push(1);
            }
        }
        planner.random.shuffle(&mut sizes);
        if self.cycles_share_vertices {
            sizes.insert(0, 1);
        }
        Some(sizes)
    }
}
