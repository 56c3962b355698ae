//! Text as a spec.

use super::expr::Expr;
use super::formula::{Kind, Reader, tokens};
use super::model::{
    Chain, Constraint, Count, Field, Graph, Item, Pattern, Property, Relation, Rule, Spec, Variable,
};
use super::print::{NOT_CHECKED, ORDERS, REMARK};
use crate::error::{Error, Result, bail, error};
use crate::text::{clip, suggest};

const DEEPEST: usize = 8;
const MOST_LINES: usize = 1000;
pub const RESERVED: [&str; 8] = [
    "repeat", "sum", "index", "is", "has", "matches", "min", "max",
];
const PROPERTIES: &str = "distinct,sorted,increasing,decreasing,non-increasing,even,odd,one of,a permutation,\
    a parent array,a tree on,a simple graph on,a connected graph on,a simple connected graph on,the number of tests";

struct Line<'a> {
    number: usize,
    indent: usize,
    text: &'a str,
}

/// Errors start with `label` and the line.
pub fn parse(text: &str, label: &str) -> Result<Spec> {
    let located = |number: usize, error: Error| {
        Error::Located(error.message()).within(format_args!("{label}:{number}"))
    };
    let text = text
        .replace('\r', "\n")
        .replace('≤', "<=")
        .replace('≥', ">=")
        .replace('≠', "!=")
        .replace(['−', '–'], "-");
    let text = text
        .replace(['“', '”'], "\"")
        .replace('\t', "    ")
        .replace(['\u{a0}', '\u{3000}'], " ");
    let mut spec = Spec::default();
    let (mut layout, mut rules): (Vec<Line>, Vec<(Line, bool)>) = Default::default();
    for (whole, number) in text.lines().zip(1..) {
        let is_comment = |at: &usize| *at == 0 || whole[..*at].ends_with(' ');
        let is_remark = |at: &usize| {
            !whole[..*at].contains(" is one of ")
                || whole[*at + 1..].trim_start().starts_with("guess")
        };
        let start = whole
            .match_indices('#')
            .map(|it| it.0)
            .find(|at| is_comment(at) && is_remark(at));
        let (code, comment) = whole.split_at(start.unwrap_or(whole.len()));
        spec.unchecked.extend(
            comment
                .strip_prefix(NOT_CHECKED)
                .map(|it| it.trim().to_owned()),
        );
        spec.remarks
            .extend(comment.strip_prefix(REMARK).map(|it| it.trim().to_owned()));
        let line = Line {
            number,
            indent: code.len() - code.trim_start().len(),
            text: code.trim(),
        };
        let words = || line.text.split_whitespace();
        let is_rule = words().any(|word| ["is", "has", "matches"].contains(&word))
            || words()
                .filter(|word| !word.starts_with('"'))
                .any(|word| word.contains(['<', '>', '=']));
        if number > MOST_LINES {
            return Err(located(
                number,
                error!(
                    "a spec has at most {MOST_LINES} lines",
                    help = "is this the right file?"
                ),
            ));
        } else if is_rule || !rules.is_empty() && !line.text.is_empty() {
            rules.push((
                line,
                comment.trim_start_matches(['#', ' ']).starts_with("guess"),
            ));
        } else if !line.text.is_empty() {
            layout.push(line);
        }
    }
    let mut lines = &layout[..];
    let indent = lines.first().map_or(0, |line| line.indent);
    spec.layout = spec
        .read_block(&mut lines, indent, 0)
        .map_err(|(number, error)| located(number, error))?;
    if spec.layout.is_empty() || !lines.is_empty() {
        let error = error!(
            "the layout is missing or unevenly indented",
            help = "start with a line of names for each line of the input"
        );
        return Err(located(lines.first().map_or(1, |line| line.number), error));
    }
    for (Line { number, text, .. }, is_guess) in rules {
        let constraints = spec
            .read_rule(text)
            .map_err(|error| located(number, error))?;
        spec.rules
            .extend(constraints.into_iter().map(|constraint| Rule {
                constraint,
                is_guess,
            }));
    }
    Ok(spec)
}

impl Spec {
    /// Takes the lines that are indented by exactly `indent`, with those below them.
    fn read_block(
        &mut self,
        lines: &mut &[Line],
        indent: usize,
        depth: usize,
    ) -> Result<Vec<Item>, (usize, Error)> {
        let (mut items, mut is_in_forms): (Vec<Item>, bool) = (Vec::new(), false);
        while let [line, rest @ ..] = *lines
            && line.indent >= indent
        {
            *lines = rest;
            let located = |error: Error| (line.number, error);
            if line.indent > indent || depth > DEEPEST {
                return Err(located(error!(
                    "this line is indented too far",
                    help = "only the lines of a `repeat n:` are indented"
                )));
            }
            let form = line.text.strip_prefix('|');
            if let Some(repeat) = line.text.strip_prefix("repeat ") {
                let missing = || {
                    located(error!(
                        "`repeat` needs a colon and something to repeat",
                        help = "write `repeat n: u v`, or indent the lines below it"
                    ))
                };
                let (count, inline) = repeat.split_once(':').ok_or_else(missing)?;
                let count = self.read_count(count).map_err(located)?;
                let body = match rest.first().filter(|next| next.indent > indent) {
                    _ if !inline.trim().is_empty() => {
                        vec![Item::Line(vec![self.read_form(inline).map_err(located)?])]
                    }
                    Some(next) => self.read_block(lines, next.indent, depth + 1)?,
                    None => return Err(missing()),
                };
                if count.is_none() && (depth > 0 || !lines.is_empty()) {
                    return Err(located(error!(
                        "`repeat *` reads to the end, so nothing can follow it",
                        help = "give it a count"
                    )));
                }
                items.push(Item::Repeat(count, body));
            } else {
                let fields = self.read_form(form.unwrap_or(line.text)).map_err(located)?;
                match items.last_mut() {
                    _ if form.is_some() && !matches!(fields[0], Field::Literal(_)) => {
                        return Err(located(error!(
                            "a form has to start with what tells it apart",
                            help = "write `| 1 l r`, or `| \"add\" x`"
                        )));
                    }
                    Some(Item::Line(forms)) if is_in_forms && form.is_some() => forms.push(fields),
                    _ => items.push(Item::Line(vec![fields])),
                }
            }
            is_in_forms = form.is_some();
        }
        Ok(items)
    }

    fn read_form(&mut self, text: &str) -> Result<Vec<Field>> {
        let (mut fields, mut rest): (Vec<Field>, &str) = (Vec::new(), text.trim());
        while !rest.is_empty() || fields.is_empty() {
            let word = rest.split(' ').next().unwrap_or(rest);
            let array = word.split_once('[').filter(|_| !word.starts_with('"'));
            let length = array.and(rest.find(']')).map_or(word.len(), |end| end + 1);
            let (name, quoted) = (
                array.map_or(word, |it| it.0),
                word.strip_prefix('"').and_then(|it| it.strip_suffix('"')),
            );
            fields.push(match (quoted.filter(|it| !it.is_empty()), array) {
                (Some(text), _) => Field::Literal(text.to_owned()),
                _ if !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit()) => {
                    Field::Literal(word.to_owned())
                }
                (_, Some(_)) => {
                    let inner = rest[..length]
                        .split_once('[')
                        .and_then(|it| it.1.strip_suffix(']'));
                    let count = self.read_count(inner.ok_or_else(|| {
                        error!("`{name}[` is never closed", help = "write {name}[n]")
                    })?)?;
                    Field::Many(self.declare(name)?, count)
                }
                _ => Field::One(self.declare(name)?),
            });
            rest = rest[length..].trim_start();
            if matches!(fields.last(), Some(Field::Many(_, None))) && rest.contains('[') {
                bail!(
                    "`{name}[*]` would take the next array's tokens too",
                    help = "give it a length"
                );
            }
        }
        Ok(fields)
    }

    fn declare(&mut self, name: &str) -> Result<Variable> {
        let is_name = matches!(&tokens(name)[..], [only] if only.kind == Kind::Name);
        if !is_name || RESERVED.contains(&name) {
            let help = "a line of the layout is names and arrays with spaces between, such as `n k a[n]`, or a `repeat n:`";
            bail!("`{}` cannot be a name", clip(name, 40), help = "{help}");
        }
        Ok(self
            .names
            .iter()
            .position(|known| known == name)
            .unwrap_or_else(|| {
                self.names.push(name.to_owned());
                self.names.len() - 1
            }))
    }

    fn find(&self, name: &str) -> Result<Variable> {
        let unknown = || {
            error!(
                "there is no `{}` in the layout above",
                clip(name, 40),
                help = "{}",
                suggest(name, self.names.iter().map(String::as_str))
            )
        };
        self.names
            .iter()
            .position(|known| known == name)
            .ok_or_else(unknown)
    }

    fn resolve(&self, expr: &Expr<String>) -> Result<Expr> {
        expr.resolve(&|name| {
            if name == "index" {
                Ok(Expr::Index)
            } else {
                self.find(name).map(Expr::Variable)
            }
        })
    }

    fn read_count(&self, text: &str) -> Result<Count> {
        (text.trim() != "*")
            .then(|| self.read_expr(text))
            .transpose()
    }

    fn read_expr(&self, text: &str) -> Result<Expr> {
        self.resolve(&read_whole(
            text,
            |reader| reader.sum(),
            "write arithmetic such as 2*n-1, min(n, 100) or 2e5",
        )?)
    }

    fn read_rule(&self, text: &str) -> Result<Vec<Constraint>> {
        let words: Vec<&str> = text.split_whitespace().collect();
        let verb = words
            .iter()
            .position(|word| ["is", "are", "has", "matches"].contains(word));
        let Some((subjects, [verb, said @ ..])) = verb.map(|at| words.split_at(at)) else {
            let text = &without_commas(text);
            if let Some((term, most)) = text.strip_prefix("sum ").and_then(|it| it.split_once("<="))
            {
                return Ok(vec![Constraint::Sum(
                    self.read_expr(term)?,
                    self.read_expr(most)?,
                )]);
            }
            let help = "a rule is like `1 <= l <= r <= n`, `sum n <= 2e5` or `a is distinct`, and comes below the whole layout";
            let Chain { groups, relations } = read_whole(text, |reader| reader.chain(), help)?;
            let groups = groups
                .iter()
                .map(|group| group.iter().map(|it| self.resolve(it)).collect());
            return Ok(vec![Constraint::Chain(Chain {
                groups: groups.collect::<Result<_>>()?,
                relations,
            })]);
        };
        // `a, b is sorted` is about each, and `u v is a tree` about both together.
        let subjects = subjects.join(" ");
        let each = subjects.split(',').map(|subject| {
            let together: Vec<Variable> = subject
                .split_whitespace()
                .map(|name| self.find(name))
                .collect::<Result<_>>()?;
            self.read_property(&together, verb, said)
        });
        Ok(each.collect::<Result<Vec<_>>>()?.concat())
    }

    fn read_property(
        &self,
        subjects: &[Variable],
        verb: &str,
        said: &[&str],
    ) -> Result<Vec<Constraint>> {
        let (said, first) = match said {
            [said @ .., "from", "0"] if said.first() != Some(&"one") => (said, 0),
            [said @ .., "from", "1"] if said.first() != Some(&"one") => (said, 1),
            _ => (said, 1),
        };
        let order = ORDERS.iter().find(|order| said == [order.0]);
        let on = said
            .iter()
            .position(|word| *word == "on")
            .map(|at| (said[..at].join(" "), said[at + 1..].join(" ")));
        let constraint = match (subjects, verb, said) {
            (&[word], "matches", _) => return self.read_pattern(word, &said.join(" ")),
            (&[it], "has", [count, "decimals" | "decimal"]) if count.parse::<u8>().is_ok() => {
                Constraint::Real(it, count.parse()?)
            }
            ([_, ..], _, ["distinct"]) => Constraint::Distinct(subjects.to_vec()),
            (&[it], _, ["one", "of", choices @ ..]) if !choices.is_empty() => Constraint::OneOf(
                it,
                choices.iter().map(|choice| (*choice).to_owned()).collect(),
            ),
            (&[it], _, ["even"]) => Constraint::Is(it, Property::Even),
            (&[it], _, ["odd"]) => Constraint::Is(it, Property::Odd),
            (&[it], _, ["a", "permutation"]) => Constraint::Is(it, Property::Permutation(first)),
            (&[it], _, ["a", "parent", "array"]) => Constraint::Is(it, Property::Parents(first)),
            (&[it], _, ["the", "number", "of", "tests"]) => Constraint::Is(it, Property::TestCount),
            _ => {
                match (subjects, order, on) {
                    (&[it], Some(&(_, is_strict, is_falling)), _) => Constraint::Is(
                        it,
                        Property::Sorted {
                            is_strict,
                            is_falling,
                        },
                    ),
                    (&[u, v], _, Some((kind, vertices)))
                        if PROPERTIES.split(',').any(|it| it == format!("{kind} on")) =>
                    {
                        let is_tree = kind == "a tree";
                        let [is_simple, is_connected] =
                            ["simple", "connected"].map(|word| is_tree || kind.contains(word));
                        Constraint::Graph(Graph {
                            ends: [u, v],
                            vertices: self.read_expr(&vertices)?,
                            first,
                            is_simple,
                            is_connected,
                            is_tree,
                        })
                    }
                    _ => {
                        let said = said.join(" ");
                        let help = match suggest(&said, PROPERTIES.split(',')) {
                        _ if verb == "has" => "write `x has 6 decimals`".to_owned(),
                        _ if said.contains("tree") || said.contains("graph") => "write `u v is a tree on n`, or `u v is a simple connected graph on n`".to_owned(),
                        nearest => nearest,
                    };
                        bail!(
                            "cannot read `{verb} {}` of {} names",
                            clip(&said, 60),
                            subjects.len(),
                            help = "{help}"
                        )
                    }
                }
            }
        };
        Ok(vec![constraint])
    }

    fn read_pattern(&self, word: Variable, text: &str) -> Result<Vec<Constraint>> {
        let unreadable = || {
            error!(
                "cannot read the pattern `{}`",
                clip(text, 60),
                help = "write [a-z]+, [01]{{n}}, [a-z]{{1,100}} or [1-9][0-9]*"
            )
        };
        let (mut head, mut letters): (Vec<Vec<char>>, _) = (Vec::new(), text.chars());
        while letters.as_str().starts_with('[') {
            letters.next();
            let mut class: Vec<char> = Vec::new();
            loop {
                let (letter, is_last) = (
                    letters.next().ok_or_else(unreadable)?,
                    letters.as_str().starts_with(']'),
                );
                let mut plain = |it: char| {
                    if it == '\\' {
                        letters.next().ok_or_else(unreadable)
                    } else {
                        Ok(it)
                    }
                };
                match (letter, class.last()) {
                    (']', _) => break,
                    ('-', Some(&from)) if !is_last => {
                        let to = plain('\\').and_then(&mut plain)?;
                        class.extend((from..=to).take(256));
                    }
                    _ => class.push(plain(letter)?),
                }
            }
            class.retain(|letter| !letter.is_whitespace());
            head.push(
                Pattern::of(class)
                    .rest
                    .filter(|class| !class.is_empty())
                    .ok_or_else(unreadable)?,
            );
        }
        let (last, repeat) = (
            head.last().cloned().ok_or_else(unreadable)?,
            letters.as_str(),
        );
        let lengths = repeat
            .strip_prefix('{')
            .and_then(|it| it.strip_suffix('}'))
            .filter(|_| head.len() == 1);
        match repeat {
            "" => {
                return Ok(vec![Constraint::Matches(
                    word,
                    Pattern { head, rest: None },
                )]);
            }
            "+" if head.len() > 1 => {}
            "+" | "*" => drop(head.pop()),
            _ => drop(lengths.and(head.pop()).ok_or_else(unreadable)?),
        }
        let length = lengths.map(|text| match (self.read_expr(text), text.split_once(',')) {
            (Err(_), Some((low, high))) => Ok(Chain::between(
                self.read_expr(low)?,
                vec![Expr::size_of(word)],
                self.read_expr(high)?,
            )),
            (exact, _) => {
                exact.map(|exact| Chain::pair(Expr::size_of(word), Relation::Equal, exact))
            }
        });
        let matches = Constraint::Matches(
            word,
            Pattern {
                head,
                rest: Some(last),
            },
        );
        Ok([matches]
            .into_iter()
            .chain(length.transpose()?.map(Constraint::Chain))
            .collect())
    }
}

/// 200,000 as 200000.
fn without_commas(text: &str) -> String {
    let is_separator = |at: usize| {
        let digits = text[at + 1..]
            .bytes()
            .take_while(u8::is_ascii_digit)
            .count();
        digits == 3 && text[..at].ends_with(|it: char| it.is_ascii_digit())
    };
    text.char_indices()
        .filter(|&(at, letter)| letter != ',' || !is_separator(at))
        .map(|it| it.1)
        .collect()
}

fn read_whole<T>(text: &str, read: impl Fn(&mut Reader) -> Option<T>, help: &str) -> Result<T> {
    let tokens = tokens(text);
    let mut reader = Reader::new(&tokens, 0);
    match (read(&mut reader), tokens.get(reader.at)) {
        (Some(read), None) => Ok(read),
        (Some(_), Some(stop)) => bail!(
            "cannot read `{}` from `{}` on",
            clip(text.trim(), 60),
            clip(&stop.text, 20),
            help = "{help}"
        ),
        (None, _) => bail!("cannot read `{}`", clip(text.trim(), 60), help = "{help}"),
    }
}
