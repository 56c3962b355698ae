//! A union-find structure, which tells whether edges close a cycle or connect a graph.

/// Records which vertices are joined so far.
pub struct Components {
    /// Following these from any vertex leads to its component's root, which is its own parent.
    parents: Vec<usize>,
}

impl Components {
    pub fn new(vertices: usize) -> Self {
        Self {
            parents: (0..vertices).collect(),
        }
    }

    fn root(&mut self, mut vertex: usize) -> usize {
        while self.parents[vertex] != vertex {
            // Skipping a step shortens the path for next time.
            self.parents[vertex] = self.parents[self.parents[vertex]];
            vertex = self.parents[vertex];
        }
        vertex
    }

    /// Joins the components of two vertices. Returns false if they were one already.
    pub fn join(&mut self, first: usize, second: usize) -> bool {
        let first_root = self.root(first);
        let second_root = self.root(second);
        // Always keeping the lower root keeps the paths short, whichever end comes first.
        self.parents[first_root.max(second_root)] = first_root.min(second_root);
        first_root != second_root
    }
}
