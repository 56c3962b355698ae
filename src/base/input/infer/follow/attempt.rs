//! An *attempt*: a layout for the start of an input, which follows the first steps of a problem
//! statement's description, and fits the start of every sample.
//!
//! A *block* is a `repeat` whose body is still being described. Only its first turn has been tried
//! on the samples. The others are tried when the block is closed.

use crate::input::infer::walk::{Cursor, Sample, Walk};
use crate::input::spec::{Count, Field, Item, Variable};

#[derive(Clone)]
pub struct Attempt {
    /// The index of the statement's next step.
    pub next_step: usize,
    /// The open blocks. The first stands for the whole input, and is never closed.
    pub blocks: Vec<Block>,
    /// The fields of the line that is being described.
    pub line: Vec<Field>,
    /// For each variable, the index of its declaration in the statement, if it has one.
    pub sources: Vec<Option<usize>>,
    pub penalty: u32,
    /// Where each sample stands, before `line`. It is `None` within a block that has no turns in
    /// that sample.
    cursors: Vec<Option<Cursor>>,
}

#[derive(Clone)]
pub struct Block {
    pub kind: BlockKind,
    pub count: Count,
    pub items: Vec<Item>,
    /// Where each sample stood when the block was opened.
    starts: Vec<Option<Cursor>>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum BlockKind {
    WholeInput,
    /// The independent tests of an input, which go on to its end.
    Tests,
    Rows,
}

impl Attempt {
    pub fn start(samples: &[Sample]) -> Self {
        let whole_input = Block {
            kind: BlockKind::WholeInput,
            count: None,
            items: Vec::new(),
            starts: Vec::new(),
        };
        Self {
            next_step: 0,
            blocks: vec![whole_input],
            line: Vec::new(),
            sources: Vec::new(),
            penalty: 0,
            cursors: vec![Some(Cursor::default()); samples.len()],
        }
    }

    pub fn innermost(&self) -> &Block {
        &self.blocks[self.blocks.len() - 1]
    }

    /// Lists the variables that a count could use here, in reading order.
    pub fn scalars_in_force(&self) -> Vec<Variable> {
        let mut fields: Vec<&Field> = Vec::new();
        for item in self.blocks.iter().flat_map(|block| &block.items) {
            if let [form] = item.forms() {
                fields.extend(form);
            }
        }
        fields.extend(&self.line);
        fields.retain(|field| matches!(field, Field::One(_)));
        fields.into_iter().filter_map(Field::variable).collect()
    }

    /// Lists the earlier arrays that have an element for each turn of the innermost block.
    pub fn arrays_by_turn(&self) -> Vec<Variable> {
        let count = &self.innermost().count;
        let items = self.blocks.iter().flat_map(|block| &block.items);
        let fields = items.flat_map(Item::forms).flatten();
        fields
            .filter(|field| {
                count.is_some() && matches!(field, Field::Many(_, length) if length == count)
            })
            .filter_map(Field::variable)
            .collect()
    }

    pub fn has_read_all(&self, samples: &[Sample]) -> bool {
        let mut places = self.cursors.iter().zip(samples);
        places.all(|(cursor, sample)| {
            cursor
                .as_ref()
                .is_some_and(|cursor| cursor.line == sample.lines.len())
        })
    }

    /// Returns the attempt with this many of the statement's steps behind it.
    pub fn past_steps(mut self, steps: usize) -> Self {
        self.next_step += steps;
        self
    }

    /// Adds a field with a new variable to the line, if every sample's line starts like that.
    pub fn with_field(
        &self,
        field: Field,
        source: Option<usize>,
        samples: &[Sample],
    ) -> Option<Self> {
        let mut line = self.line.clone();
        line.push(field.clone());
        let whole_line = Item::Line(vec![line.clone()]);
        line.push(Field::Many(self.sources.len() + 1, None));
        let start_of_line = Item::Line(vec![line]);
        // An empty array has no line at all, so that only the whole line fits there.
        if walked(&start_of_line, &self.cursors, samples).is_none() {
            walked(&whole_line, &self.cursors, samples)?;
        }
        let mut longer = self.clone();
        longer.line.push(field);
        longer.sources.push(source);
        Some(longer)
    }

    /// Ends the line, if every sample's line ends there.
    pub fn with_line_ended(mut self, samples: &[Sample]) -> Option<Self> {
        let line = Item::Line(vec![std::mem::take(&mut self.line)]);
        self.with_item(line, samples)
    }

    /// Adds a whole item to the innermost block, if every sample goes on like that.
    pub fn with_item(mut self, item: Item, samples: &[Sample]) -> Option<Self> {
        self.cursors = walked(&item, &self.cursors, samples)?;
        self.blocks.last_mut()?.items.push(item);
        Some(self)
    }

    /// Opens a block, if every sample has enough lines left for it.
    pub fn with_block(&self, kind: BlockKind, count: Count, samples: &[Sample]) -> Option<Self> {
        let mut cursors: Vec<Option<Cursor>> = Vec::new();
        for (cursor, sample) in self.cursors.iter().zip(samples) {
            let Some(cursor) = cursor else {
                cursors.push(None);
                continue;
            };
            let lines_left = sample.lines.len() - cursor.line;
            let turns = match &count {
                Some(count) => cursor.count(count)?,
                None => lines_left,
            };
            if turns > lines_left {
                return None;
            }
            cursors.push((turns > 0).then(|| cursor.at_first_turn()));
        }
        let mut longer = Self {
            cursors,
            ..self.clone()
        };
        longer.blocks.push(Block {
            kind,
            count,
            items: Vec::new(),
            starts: self.cursors.clone(),
        });
        Some(longer)
    }

    /// Closes the innermost block, if all its turns fit every sample.
    pub fn with_block_closed(mut self, samples: &[Sample]) -> Option<Self> {
        let block = self
            .blocks
            .pop_if(|block| block.kind != BlockKind::WholeInput && !block.items.is_empty())?;
        self.cursors = block.starts;
        self.with_item(Item::Repeat(block.count, block.items), samples)
    }
}

/// Returns where the samples stand after an item, or `None` if one does not go on like that.
fn walked(
    item: &Item,
    cursors: &[Option<Cursor>],
    samples: &[Sample],
) -> Option<Vec<Option<Cursor>>> {
    let mut cursors = cursors.to_vec();
    for (cursor, sample) in cursors.iter_mut().zip(samples) {
        if let Some(cursor) = cursor {
            Walk::default().step_over_items(std::slice::from_ref(item), sample, cursor)?;
        }
    }
    Some(cursors)
}
