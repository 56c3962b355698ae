//! Finds the names that a phrase of a problem statement lists, as "two integers" does in "two
//! integers n (1 <= n <= 9) and m".

use crate::input::spec::formula::TokenKind;
use crate::input::statement::sentence::Sentence;
use crate::input::statement::table::Meaning;

/// These may stand between a phrase and its names, and between the names.
const LIST_JOINTS: &[&str] = &[",", ":", "—", "\"", "and", "и", "和", "与", "と"];
/// Lists the positions of the names in a list that begins at `start`, such as "n (1 <= n <= 9) and
/// m".
pub(super) fn names_from(sentence: &Sentence, start: usize) -> Vec<usize> {
    let mut names: Vec<usize> = Vec::new();
    let depth = sentence.bracket_depth(start);
    for position in start..sentence.tokens.len() {
        let token = &sentence.tokens[position];
        let is_in_bracket = token.text == "(" || sentence.bracket_depth(position) > depth;
        if is_in_bracket {
            continue;
        }
        let starts_phrase = sentence
            .claims
            .iter()
            .any(|claim| matches!(claim.meaning(), Meaning::Part(_)) && claim.start() == position);
        let is_explained = token.text == "—" && !names.is_empty();
        if starts_phrase || is_explained {
            break;
        }
        let is_tag = token.text.parse::<u8>().is_ok()
            && position > 0
            && sentence.tokens[position - 1].text == ":";
        if token.kind == TokenKind::Name {
            // In "n, m, m <= n", the list is over when a name comes again.
            if names
                .iter()
                .any(|&name| sentence.tokens[name].text == token.text)
            {
                break;
            }
            names.push(position);
            continue;
        }
        // The list goes on after the `= 1` of "three integers t = 1, l and r".
        let nearby = &sentence.tokens[position.saturating_sub(1)..];
        let has_fixed_value = nearby
            .windows(3)
            .take(2)
            .any(|three| three[0].text == "=" && three[2].text == ",");
        if names.len() == 1 && has_fixed_value {
            continue;
        }
        let may_stand_here = match token.text.as_str() {
            "is" | "are" | "each" => names.is_empty(),
            other => LIST_JOINTS.contains(&other) || (is_tag && names.is_empty()),
        };
        if !may_stand_here {
            break;
        }
    }
    names
}

/// Whether a name is followed by a bracket, as it is where it gets its bounds: "n (1 <= n <= 9)".
pub(super) fn has_bracket_after(sentence: &Sentence, name: usize) -> bool {
    sentence
        .tokens
        .get(name + 1)
        .is_some_and(|next| next.text == "(")
}
