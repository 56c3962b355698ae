//! Searches for the layouts that describe all the examples most cheaply.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::walk::{Cursor, Example, Walk};
use crate::input::spec::{Count, Expr, Field, Item, Operator, Variable};

/// The search ends at whichever of these comes first.
const MOST_LINES_VISITED: usize = 2_000_000;
const MOST_DRAFTS: usize = 20_000;
const HIGHEST_COST: u32 = 260;

const CHEAPEST_ITEM: u32 = 15;
const MOST_LAYOUTS: usize = 24;
/// A statement or the kinds of the tokens can make up for this much.
const MARGIN: u32 = 36;
const WIDEST_LINE_OF_NAMES: usize = 8;
const RECENT_SCALARS: usize = 7;

pub struct Layout {
    pub items: Vec<Item>,
    pub variables: usize,
    /// Roughly the length of its description. What statements often have is cheap.
    pub cost: u32,
}

/// The example, and the line in it, that no cheap layout got past.
pub type Lost = (usize, usize);

#[derive(Clone, Default)]
struct Draft {
    items: Vec<Item>,
    /// From this item on, they are the first turn of a `repeat` that lasts to the end.
    group: Option<(usize, Expr)>,
    /// Those that could count something, and whether they do already.
    scalars: Vec<(Variable, bool)>,
    variables: usize,
    cursors: Vec<Cursor>,
    cost: u32,
}

struct Search<'a> {
    examples: &'a [Example<'a>],
    lines_visited: usize,
}

/// The cheapest comes first.
pub fn layouts(examples: &[Example]) -> Result<Vec<Layout>, Lost> {
    let mut search = Search {
        examples,
        lines_visited: 0,
    };
    let mut drafts = vec![Draft {
        cursors: vec![Cursor::default(); examples.len()],
        ..Draft::default()
    }];
    let mut queue = BinaryHeap::from([Reverse((0, 0))]);
    let (mut found, mut furthest): (Vec<Layout>, (usize, Lost)) = Default::default();
    while let Some(Reverse((cost, at))) = queue.pop()
        && cost
            <= found
                .first()
                .map_or(HIGHEST_COST, |best| best.cost + MARGIN)
        && found.len() < MOST_LAYOUTS
        && search.lines_visited < MOST_LINES_VISITED
    {
        let draft = std::mem::take(&mut drafts[at]);
        found.extend(search.finish(&draft));
        let read: usize = draft.cursors.iter().map(|cursor| cursor.line).sum();
        let stuck = draft
            .cursors
            .iter()
            .zip(examples)
            .enumerate()
            .filter_map(|(at, (cursor, example))| Some((at, example.lines.get(cursor.line)?.0)));
        if let Some(lost) = stuck
            .max_by_key(|it| it.1)
            .filter(|_| read > furthest.0 && cost < HIGHEST_COST / 2)
        {
            furthest = (read, lost);
        }
        let budget = found
            .first()
            .map_or(HIGHEST_COST, |best| best.cost + MARGIN)
            - cost;
        if drafts.len() >= MOST_DRAFTS || budget < CHEAPEST_ITEM {
            continue;
        }
        for next in search.continuations(&draft, budget) {
            queue.push(Reverse((next.cost, drafts.len())));
            drafts.push(next);
        }
    }
    if found.is_empty() {
        Err(furthest.1)
    } else {
        Ok(found)
    }
}

impl Search<'_> {
    fn finish(&mut self, draft: &Draft) -> Option<Layout> {
        let mut items = draft.items.clone();
        if let Some((start, count)) = &draft.group {
            let body = items.split_off(*start);
            (body.len() > 1 || matches!(body[..], [Item::Repeat(..)])).then_some(())?;
            items.push(Item::Repeat(Some(count.clone()), body));
        } else if draft
            .cursors
            .iter()
            .zip(self.examples)
            .any(|(it, all)| it.line < all.lines.len())
        {
            return None;
        }
        let mut walk = Walk::default();
        let fits = self.examples.iter().all(|example| {
            let mut cursor = Cursor::default();
            walk.items(&items, example, &mut cursor).is_some() && cursor.line == example.lines.len()
        });
        self.lines_visited += walk.lines_visited;
        let mut layout = Layout {
            items: Vec::new(),
            variables: draft.variables,
            cost: draft.cost,
        };
        // Tags count up from 0 or 1, or are all words.
        let numbers: Vec<usize> = walk
            .forms
            .keys()
            .filter_map(|tag| tag.parse().ok())
            .collect();
        (numbers.is_empty() || numbers.len() == walk.forms.len()).then_some(())?;
        let is_odd = numbers.last().is_some_and(|&last| last > numbers.len() + 1);
        layout.cost += 3 * walk.forms.len() as u32 + if is_odd { 30 } else { 0 };
        fill_forms(&mut items, &walk, &mut layout.variables)
            .filter(|_| fits && !items.is_empty())?;
        Some(Layout { items, ..layout })
    }

    fn continuations(&mut self, draft: &Draft, budget: u32) -> Vec<Draft> {
        let open = draft
            .cursors
            .iter()
            .zip(self.examples)
            .filter_map(|(it, all)| Some((it, all, all.lines.get(it.line)?.1)));
        let open: Vec<_> = open.take(3).collect();
        let Some(&(cursor, example, tokens)) = open.first() else {
            return Vec::new();
        };
        let (counts, left) = (draft.counts(), &example.lines[cursor.line..]);
        let lines = draft
            .forms(tokens.len(), &counts, cursor, false)
            .into_iter();
        let mut items: Vec<(Item, u32)> = lines
            .map(|(form, cost)| (Item::Line(vec![form]), cost))
            .collect();

        // A `repeat` with no turns here shows nothing of its lines.
        let mut rows: Vec<(Vec<Vec<Field>>, u32)> = vec![(Vec::new(), 36)];
        let usual = (1..=3).map(|width| (draft.scalars_line(width), line_cost(width)));
        let seen = open
            .iter()
            .flat_map(|&(cursor, _, tokens)| draft.forms(tokens.len(), &counts, cursor, true));
        for (form, cost) in seen.chain(usual) {
            rows.extend(Some((vec![form], cost)).filter(|row| !rows.contains(row)));
        }
        let run = left
            .iter()
            .take_while(|line| line.1.len() == tokens.len())
            .count();
        let turns = draft
            .group
            .as_ref()
            .and_then(|group| cursor.count(&group.1))
            .unwrap_or(1);
        let fixed = [run, left.len() / turns.max(1)]
            .into_iter()
            .filter(|&it| it >= 3);
        let fixed = fixed.map(|it| (Some(Expr::whole(it as i128)), 21 + it.min(40) as u32 / 3));
        let possible = counts
            .iter()
            .filter(|it| cursor.count(&it.0).is_some_and(|turns| turns <= left.len()));
        let mut turns: Vec<(Count, u32)> = possible
            .map(|(count, cost)| (Some(count.clone()), *cost))
            .chain(fixed)
            .collect();
        turns.dedup();
        turns.extend(draft.group.is_none().then_some((None, 60)));
        let fits_here = |forms: &Vec<Vec<Field>>| {
            let once = Item::Repeat(Some(Expr::whole(1)), vec![Item::Line(forms.clone())]);
            Walk::default()
                .items(&[once], example, &mut cursor.clone())
                .is_some()
        };
        let fitting: Vec<_> = rows
            .iter()
            .filter(|row| fits_here(&row.0))
            .cloned()
            .collect();
        for (count, cost) in turns {
            let is_absent = count.as_ref().is_some_and(|it| cursor.count(it) == Some(0));
            let rows = if is_absent { &rows } else { &fitting };
            // Any lines of any length would be no description.
            let is_loose = |forms: &[Vec<Field>]| {
                count.is_none()
                    && matches!(forms, [form] if matches!(form[..], [.., Field::Many(_, None)]))
            };
            let bodies = rows
                .iter()
                .filter(|(forms, own)| !is_loose(forms) && cost + own < budget);
            let is_square = |forms: &[Vec<Field>]| matches!(forms, [form] if matches!(&form[..], [Field::Many(_, own)] if *own == count));
            for (forms, own) in bodies {
                let body = vec![Item::Line(forms.clone())];
                // Four tests of four numbers each are commoner than a matrix that is only ever shown at 4.
                items.push((
                    Item::Repeat(count.clone(), body),
                    6 + cost + own + if is_square(forms) { 11 } else { 0 },
                ));
            }
        }
        items.retain(|(_, cost)| *cost <= budget);
        let mut next: Vec<Draft> = items
            .into_iter()
            .filter_map(|(item, cost)| self.extend(draft, item, cost))
            .collect();

        for &(count, _) in draft
            .scalars
            .iter()
            .filter(|it| draft.group.is_none() && !it.1)
        {
            let turns = draft
                .cursors
                .iter()
                .map(|cursor| cursor.count(&Expr::Variable(count)));
            let turns: Option<Vec<usize>> = turns.collect();
            if turns.is_some_and(|all| !all.contains(&0) && all[0] <= left.len()) {
                let is_usual = draft.variables == 1;
                let mut grouped = Draft {
                    cost: draft.cost + if is_usual { 5 } else { 14 },
                    ..draft.clone()
                };
                grouped.group = Some((draft.items.len(), Expr::Variable(count)));
                grouped.scalars.retain(|it| it.0 != count);
                next.push(grouped);
            }
        }
        next
    }

    fn extend(&mut self, draft: &Draft, item: Item, cost: u32) -> Option<Draft> {
        let (mut walk, mut cursors) = (Walk::default(), Vec::new());
        let fits = draft
            .cursors
            .iter()
            .zip(self.examples)
            .all(|(cursor, example)| {
                cursors.push(cursor.clone());
                cursors
                    .last_mut()
                    .and_then(|it| walk.items(std::slice::from_ref(&item), example, it))
                    .is_some()
            });
        self.lines_visited += walk.lines_visited + 1;
        let has_moved = cursors
            .iter()
            .zip(&draft.cursors)
            .any(|(new, old)| new.line > old.line);
        // In a group, a later turn may be the first to have any such lines.
        (fits && (has_moved || draft.group.is_some())).then_some(())?;
        let mut next = Draft {
            cursors,
            cost: draft.cost + cost + if has_moved { 0 } else { 8 },
            ..draft.clone()
        };
        let (count, line) = match &item {
            Item::Repeat(count, body) => (count.as_ref(), &body[0]),
            line => (None, line),
        };
        let fields = if let Item::Line(forms) = line {
            forms.concat()
        } else {
            Vec::new()
        };
        let lengths = fields.iter().filter_map(|it| {
            if let Field::Many(_, length) = it {
                length.as_ref()
            } else {
                None
            }
        });
        let used: Vec<Variable> = lengths.chain(count).flat_map(Expr::variables).collect();
        if matches!(item, Item::Line(_)) {
            next.scalars.extend(fields.iter().filter_map(|it| {
                if let Field::One(it) = it {
                    Some((*it, false))
                } else {
                    None
                }
            }));
        }
        next.scalars
            .iter_mut()
            .for_each(|scalar| scalar.1 |= used.contains(&scalar.0));
        next.variables += fields.len();
        next.items.push(item);
        Some(next)
    }
}

fn line_cost(width: usize) -> u32 {
    10 + 6 * width as u32
}

impl Draft {
    fn scalars_line(&self, width: usize) -> Vec<Field> {
        (self.variables..self.variables + width)
            .map(Field::One)
            .collect()
    }

    /// What could count the next thing, each with its cost.
    fn counts(&self) -> Vec<(Expr, u32)> {
        let recent = &self.scalars[self.scalars.len().saturating_sub(RECENT_SCALARS)..];
        let mut all: Vec<(Expr, u32)> = Vec::new();
        for (position, &(variable, is_used)) in recent.iter().enumerate() {
            let (n, two) = (|| Expr::Variable(variable), || Expr::whole(2));
            // Counts are mostly given in the order in which they are used.
            let skipped = recent[..position]
                .iter()
                .filter(|earlier| !earlier.1)
                .count()
                .min(2) as u32;
            let extra = skipped + 2 * u32::from(is_used);
            let forms = [
                (n(), 0),
                (n().plus(-1), 5),
                (two().with(Operator::Times, n()), 8),
                (n().plus(1), 10),
                (two().with(Operator::Power, n()), 15),
                (n().plus(-2), 22),
                (two().with(Operator::Times, n()).plus(-1), 24),
                (Expr::whole(3).with(Operator::Times, n()), 22),
                (Expr::whole(4).with(Operator::Times, n()), 24),
                (n().with(Operator::Times, n()), 24),
                (two().with(Operator::Power, n()).plus(-1), 22),
                (
                    n().with(Operator::Times, n().plus(-1))
                        .with(Operator::Divide, two()),
                    22,
                ),
            ];
            all.extend(forms.map(|(count, cost)| (count, cost + extra)));
            for &(earlier, _) in &recent[position.saturating_sub(1)..position] {
                all.extend(
                    [Operator::Times, Operator::Plus]
                        .map(|it| (Expr::Variable(earlier).with(it, n()), 19)),
                );
            }
        }
        all
    }

    /// What a line of this many tokens could be, each with its cost.
    fn forms(
        &self,
        width: usize,
        counts: &[(Expr, u32)],
        cursor: &Cursor,
        is_row: bool,
    ) -> Vec<(Vec<Field>, u32)> {
        let array = |before: usize, length: Count| {
            [
                self.scalars_line(before),
                vec![Field::Many(self.variables + before, length)],
            ]
            .concat()
        };
        let mut all = vec![(array(0, None), 62)];
        all.push(match width {
            ..=WIDEST_LINE_OF_NAMES => (self.scalars_line(width), line_cost(width)),
            _ => (array(0, Some(Expr::whole(width as i128))), 50),
        });
        // Rows of two are far more often pairs than a grid that happens to be two wide.
        let base = if is_row { 24 } else { 15 };
        let lengths: Vec<Option<usize>> = counts.iter().map(|it| cursor.count(&it.0)).collect();
        for before in 0..width.min(4) {
            let is_it =
                |length: usize| length == width - before || length == 0 && before == 0 && !is_row;
            let fitting = counts
                .iter()
                .zip(&lengths)
                .filter(|it| it.1.is_some_and(is_it))
                .map(|it| it.0);
            all.extend(fitting.map(|(count, cost)| {
                (
                    array(before, Some(count.clone())),
                    base + cost + 10 * before as u32,
                )
            }));
        }
        for before in 1..=width.min(3) {
            let own = Expr::Variable(self.variables + before - 1);
            let lengths = [
                (own.clone(), 0),
                (Expr::whole(2).with(Operator::Times, own), 12),
            ];
            all.extend(lengths.map(|(it, cost)| {
                (
                    array(before, Some(it)),
                    if self.items.is_empty() { 30 } else { 22 } + 7 * before as u32 + cost,
                )
            }));
        }
        if is_row {
            let falling = self
                .scalars
                .last()
                .map(|it| Expr::Variable(it.0).with(Operator::Minus, Expr::Index));
            all.extend(
                [Expr::Index]
                    .into_iter()
                    .chain(falling)
                    .map(|it| (array(0, Some(it)), 34)),
            );
        }
        all
    }
}

/// Gives a line with no forms those that were seen. `None` unless there are several.
fn fill_forms(items: &mut [Item], walk: &Walk, variables: &mut usize) -> Option<()> {
    items.iter_mut().try_for_each(|item| match item {
        Item::Repeat(_, body) => fill_forms(body, walk, variables),
        Item::Line(forms) if forms.is_empty() => {
            for (&tag, &width) in &walk.forms {
                let fields = (*variables..*variables + width - 1).map(Field::One);
                forms.push(
                    [Field::Literal(tag.to_owned())]
                        .into_iter()
                        .chain(fields)
                        .collect(),
                );
                *variables += width - 1;
            }
            (forms.len() > 1 && forms.iter().all(|form| form.len() <= WIDEST_LINE_OF_NAMES))
                .then_some(())
        }
        Item::Line(_) => Some(()),
    })
}
