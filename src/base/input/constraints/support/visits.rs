//! Walks a directed graph from its *root*, which is vertex 0.

/// How the walk has come to a vertex. The default is the root itself.
#[derive(Clone, Copy, Default)]
pub struct Visit {
    pub vertex: usize,
    pub parent: usize,
    pub depth: usize,
}

/// Returns the visit of each vertex, or `None` for one that cannot be reached.
pub fn visits_from_root(edges: &[[usize; 2]], vertices: usize) -> Vec<Option<Visit>> {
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
        for &vertex in &next_vertices[visit.vertex] {
            pending.push(Visit {
                vertex,
                parent: visit.vertex,
                depth: visit.depth + 1,
            });
        }
    }
    visits
}
