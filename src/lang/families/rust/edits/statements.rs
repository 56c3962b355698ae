//! Reads the statements and expressions in the body of a Rust function.
//!
//! A *site* is a part of which a program can hold several versions, all of one type. An edit
//! belongs to the smallest site around it. So where an edit could change a type, or where a choice
//! would move a value, no site is added, and the whole statement around it serves as one.

use std::ops::Range;

use super::variables::{declare_parameters, declare_pattern, declare_typed, kind_of_value};
use crate::lang::edits::{EditKind, Outline, Purpose, SiteForm, ValueKind};

const WHILE_FOR_IF_COST: u32 = 22;
const CONTROL_WORDS: [&str; 5] = ["if", "while", "for", "loop", "match"];
const ITEM_WORDS: [&str; 12] = [
    "fn",
    "struct",
    "enum",
    "impl",
    "use",
    "const",
    "static",
    "type",
    "mod",
    "trait",
    "pub",
    "macro_rules",
];
const DEBUGGING_MACROS: [&str; 4] = ["eprint", "eprintln", "dbg", "debug"];

/// Returns the index after the closing brace.
pub fn read_block(outline: &mut Outline, opening: usize) -> usize {
    let code = outline.code;
    let inside = code.inside(opening);
    outline.leave_alone(opening..code.skip(opening));
    if outline.enter() {
        let outer_scope = outline.scope;
        let mut start = inside.start;
        while start < inside.end {
            start = read_statement(outline, start..inside.end).max(start + 1);
        }
        outline.scope = outer_scope;
        outline.leave();
    }
    code.skip(opening)
}

/// `tokens` reach to the end of the block. Returns the index at which the statement ends.
fn read_statement(outline: &mut Outline, tokens: Range<usize>) -> usize {
    let code = outline.code;
    let start = tokens.start;
    let first = code.text(start);
    let end_at = |marks: &[&str]| code.find(tokens.clone(), marks).unwrap_or(tokens.end);
    match first {
        ";" => return start + 1,
        "#" => return code.skip(end_at(&["["])),
        // This is the label of a loop.
        "'" => return read_control(outline, start, start + 3..tokens.end),
        "{" => return read_block(outline, start),
        _ if code.text(start + 1) == "{" && first == "unsafe" => {
            return read_block(outline, start + 1);
        }
        _ if ITEM_WORDS.contains(&first) => return code.skip(end_at(&["{", ";"])),
        _ if CONTROL_WORDS.contains(&first) => return read_control(outline, start, tokens),
        _ => {}
    }
    if let Some(end) = read_special_macro(outline, tokens.clone()) {
        return end;
    }
    let semicolon = end_at(&[";"]);
    if first == "let" {
        read_let(outline, start + 1..semicolon);
    } else if semicolon == tokens.end {
        read_site(outline, tokens.clone(), Purpose::Value);
    } else {
        outline.add_site(start..semicolon + 1, SiteForm::Statement);
        if first == "return" && semicolon > start + 1 {
            read_expression(outline, start + 1..semicolon, Purpose::Value);
        } else {
            read_expression(outline, start..semicolon, Purpose::Effect);
            outline.propose_removal(start..semicolon + 1, "");
        }
    }
    semicolon + 1
}

/// Reads a macro that declares variables, as `input!` does, or that prints for debugging. Returns
/// `None` if the statement starts with no such macro.
fn read_special_macro(outline: &mut Outline, tokens: Range<usize>) -> Option<usize> {
    let code = outline.code;
    let bang = code.operand_end(tokens.start, tokens.end);
    if code.text(bang) != "!" {
        return None;
    }
    let arguments = code.inside(bang + 1);
    let is_new_name = |argument: &Range<usize>| {
        let name = code.text(argument.start);
        argument.len() == 1 && name.starts_with(char::is_lowercase) && !outline.sees(name)
    };
    let is_format =
        code.before(bang).starts_with("print") || code.before(bang).starts_with("write");
    let declares = code.find(arguments.clone(), &[":"]).is_some()
        || (!is_format && code.split(arguments.clone(), ",").iter().any(is_new_name));
    if declares {
        declare_parameters(outline, arguments);
    }
    let is_special = declares || DEBUGGING_MACROS.contains(&code.before(bang));
    is_special.then_some(code.skip(bang + 1))
}

/// `tokens` are those between the `let` and the `;`.
fn read_let(outline: &mut Outline, tokens: Range<usize>) {
    let code = outline.code;
    let equals = code.find(tokens.clone(), &["="]).unwrap_or(tokens.end);
    let value = (equals + 1).min(tokens.end)..tokens.end;
    let is_let_else = code
        .find(value.clone(), &["else", "if"])
        .is_some_and(|word| code.text(word) == "else");
    // A borrowed temporary would not outlive a choice, and an iterator's type tells its closures
    // apart.
    let is_lazy = code.has(value.clone(), &["|", "..", "..="])
        && !code.has(
            value.clone(),
            &["collect", "sum", "count", "unwrap", "fold", "any", "all"],
        );
    if is_let_else || is_lazy || code.text(value.start) == "&" {
        read_expression(outline, value.clone(), Purpose::InitialValue);
    } else {
        read_site(outline, value.clone(), Purpose::InitialValue);
    }
    declare_typed(outline, tokens.start..equals, kind_of_value(code, value));
}

/// `tokens` start with a keyword such as `if`. The statement starts at `start`, which is earlier if
/// it has a label. Returns the index at which it ends.
fn read_control(outline: &mut Outline, start: usize, tokens: Range<usize>) -> usize {
    let code = outline.code;
    let keyword = tokens.start;
    let Some(opening) = code.find(tokens.clone(), &["{"]) else {
        return tokens.end;
    };
    if !outline.enter() {
        return code.skip(opening);
    }
    let outer_scope = outline.scope;
    let header = (keyword + 1).min(opening)..opening;
    outline.leave_alone(keyword..opening);
    match code.text(keyword) {
        "for" => read_for_header(outline, header),
        "match" => read_expression(outline, header, Purpose::Value),
        _ => read_condition(outline, header),
    }
    let mut end = if code.text(keyword) == "match" {
        read_arms(outline, opening)
    } else {
        read_block(outline, opening)
    };
    outline.scope = outer_scope;
    if code.text(keyword) == "if" && code.text(end) == "else" {
        // A site of its own would put an expression in brackets after the `else`.
        let site_count = outline.sites.len();
        end = match code.text(end + 1) {
            "if" => read_control(outline, end + 1, end + 1..tokens.end),
            _ => read_block(outline, end + 1),
        };
        let last_site = outline.sites[site_count..].last();
        if last_site.is_some_and(|site| site.span.end == code.span(end - 1).end) {
            outline.sites.pop();
        }
    } else if code.text(keyword) == "if" {
        outline.propose(
            keyword..keyword + 1,
            "while",
            EditKind::Statement,
            WHILE_FOR_IF_COST,
        );
    }
    outline.add_site(start..end, SiteForm::Statement);
    outline.leave();
    end
}

fn read_condition(outline: &mut Outline, tokens: Range<usize>) {
    let code = outline.code;
    if code.find(tokens.clone(), &["let"]).is_none() {
        read_site(outline, tokens, Purpose::Condition);
        return;
    }
    for clause in code.split(tokens, "&&") {
        match code.find(clause.clone(), &["="]) {
            Some(equals) => {
                read_expression(outline, equals + 1..clause.end, Purpose::Value);
                declare_pattern(outline, clause.start..equals, ValueKind::Unknown);
            }
            None => read_site(outline, clause, Purpose::Condition),
        }
    }
}

fn read_for_header(outline: &mut Outline, tokens: Range<usize>) {
    let code = outline.code;
    let Some(separator) = code.find(tokens.clone(), &["in"]) else {
        return;
    };
    let mut values = separator + 1..tokens.end;
    read_expression(outline, values.clone(), Purpose::Value);
    if code.text(values.start) == "(" {
        values = code.inside(values.start);
    }
    let mut kind = ValueKind::Unknown;
    if let Some(dots) = code.find(values.clone(), &["..", "..="]) {
        outline.add_site(values.start..dots, SiteForm::Value);
        outline.add_site(dots + 1..values.end, SiteForm::Value);
        kind = ValueKind::Number;
    }
    declare_pattern(outline, tokens.start..separator, kind);
}

/// Returns the index after the closing brace.
fn read_arms(outline: &mut Outline, opening: usize) -> usize {
    let code = outline.code;
    let arms = code.inside(opening);
    outline.leave_alone(opening..code.skip(opening));
    let outer_scope = outline.scope;
    let mut start = arms.start;
    while let Some(arrow) = code.find(start..arms.end, &["=>"]) {
        let guard = code.find(start..arrow, &["if"]).unwrap_or(arrow);
        declare_pattern(outline, start..guard, ValueKind::Unknown);
        if guard < arrow {
            read_condition(outline, guard + 1..arrow);
        }
        let body = arrow + 1..arms.end;
        start = if code.text(body.start) == "{" {
            read_block(outline, body.start)
        } else if CONTROL_WORDS.contains(&code.text(body.start)) {
            read_control(outline, body.start, body)
        } else {
            let end = code.find(body.clone(), &[","]).unwrap_or(arms.end);
            read_site(outline, body.start..end, Purpose::Value);
            end
        };
        outline.scope = outer_scope;
    }
    code.skip(opening)
}

fn read_site(outline: &mut Outline, tokens: Range<usize>, purpose: Purpose) {
    outline.add_site(tokens.clone(), SiteForm::Value);
    read_expression(outline, tokens, purpose);
}

/// Reads an expression, and then the blocks and closures inside it.
fn read_expression(outline: &mut Outline, tokens: Range<usize>, purpose: Purpose) {
    let code = outline.code;
    outline.add_expression(tokens.clone(), purpose);
    if !outline.enter() {
        return;
    }
    let mut index = tokens.start;
    while index < tokens.end {
        let text = code.text(index);
        let starts_value = index == tokens.start || !code.follows_value(index);
        let mut end = index + 1;
        if CONTROL_WORDS.contains(&text) {
            end = read_control(outline, index, index..tokens.end);
            // It is a value here, so its choice needs brackets.
            if let Some(site) = outline.sites.last_mut()
                && site.span == code.bytes(index..end)
            {
                site.form = SiteForm::Value;
            }
        } else if text == "{"
            && (starts_value || code.before(index) == "unsafe")
            && code.before(index) != "!"
        {
            end = read_block(outline, index);
        } else if matches!(text, "|" | "||") && starts_value {
            end = read_closure(outline, index..tokens.end);
        } else if text == "<" && code.partner(index) > index {
            end = code.skip(index);
            outline.leave_alone(index..end);
        } else if text == "!" && !starts_value {
            // This is the `!` of a macro.
            outline.leave_alone(index..end);
        }
        index = end.max(index + 1);
    }
    outline.leave();
}

/// Returns the index at which the closure ends.
fn read_closure(outline: &mut Outline, tokens: Range<usize>) -> usize {
    let code = outline.code;
    let outer_scope = outline.scope;
    let mut body = tokens.start + 1;
    if code.text(tokens.start) == "|" {
        let closing = code.find(body..tokens.end, &["|"]).unwrap_or(body);
        declare_parameters(outline, body..closing);
        body = closing + 1;
    }
    if code.text(body) == "->" {
        body = code.find(body..tokens.end, &["{"]).unwrap_or(body);
    }
    outline.leave_alone(tokens.start..body);
    let end = if code.text(body) == "{" {
        read_block(outline, body)
    } else {
        let end = code
            .find(body..tokens.end, &[",", ")", "]"])
            .unwrap_or(tokens.end);
        read_site(outline, body..end, Purpose::Value);
        end
    };
    outline.scope = outer_scope;
    end
}
