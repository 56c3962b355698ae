//! Finds things in a Polygon package's `problem.xml`, by paths of tag names such as
//! `assets/checker/source`.

use roxmltree::Node;

/// Lists the elements at `path` below `start`.
pub fn elements<'a>(start: Node<'a, 'a>, path: &str) -> Vec<Node<'a, 'a>> {
    let mut found = vec![start];
    for tag in path.split('/') {
        found = found
            .iter()
            .flat_map(Node::children)
            .filter(|child| child.has_tag_name(tag))
            .collect();
    }
    found
}

/// Lists the values of the attribute `name`, for the elements at `path` that have it.
pub fn attributes<'a>(start: Node<'a, 'a>, path: &str, name: &str) -> Vec<&'a str> {
    elements(start, path)
        .iter()
        .filter_map(|element| element.attribute(name))
        .collect()
}

/// Returns the value of an attribute. An empty one counts as absent.
pub fn non_empty_attribute<'a>(element: Node<'a, 'a>, name: &str) -> Option<&'a str> {
    element.attribute(name).filter(|value| !value.is_empty())
}

/// Returns the trimmed text of the first element at `path`.
pub fn text<'a>(start: Node<'a, 'a>, path: &str) -> Option<&'a str> {
    elements(start, path).first()?.text().map(str::trim)
}

/// Parses a number, if it is finite and above zero.
pub fn positive_number(text: &str) -> Option<f64> {
    let number: f64 = text.parse().ok()?;
    (number.is_finite() && number > 0.0).then_some(number)
}
