//! Finds things in `problem.xml`.

use roxmltree::Node;

/// The elements at a path such as `assets/checker/source`.
pub fn all<'a>(from: Node<'a, 'a>, path: &str) -> Vec<Node<'a, 'a>> {
    path.split('/').fold(vec![from], |nodes, name| {
        nodes
            .iter()
            .flat_map(Node::children)
            .filter(|child| child.has_tag_name(name))
            .collect()
    })
}

/// An attribute of each element at a path.
pub fn attributes<'a>(from: Node<'a, 'a>, path: &str, name: &str) -> Vec<&'a str> {
    all(from, path)
        .iter()
        .filter_map(|node| node.attribute(name))
        .collect()
}

pub fn text<'a>(from: Node<'a, 'a>, path: &str) -> Option<&'a str> {
    all(from, path).first()?.text().map(str::trim)
}

/// Only one above zero.
pub fn number(text: Option<&str>) -> Option<f64> {
    text?
        .parse()
        .ok()
        .filter(|number: &f64| number.is_finite() && *number > 0.0)
}
