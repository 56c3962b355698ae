//! The items that the lines of an input have added and not yet removed, under a rule such as
//! `x is added by "+" and removed by "-"`. An *item* is a few tokens, and may be there several
//! times.

use std::collections::HashMap;

use fastrand::Rng;

pub enum Change {
    Add(Vec<String>),
    Remove(Vec<String>),
}

#[derive(Default)]
pub struct Collection {
    /// How often each item is there.
    counts: HashMap<Vec<String>, usize>,
    /// The items in the order in which they came. One that has gone stays until it is looked at.
    arrivals: Vec<Vec<String>>,
    /// The position of the current line in its `repeat`.
    line: usize,
    /// What the current line has done. The generator may write that line again.
    latest_change: Option<Change>,
}

impl Collection {
    pub fn contains(&self, item: &[String]) -> bool {
        self.counts.get(item).is_some_and(|&count| count > 0)
    }

    pub fn add(&mut self, item: Vec<String>) {
        *self.counts.entry(item.clone()).or_default() += 1;
        self.arrivals.push(item);
    }

    fn remove(&mut self, item: &[String]) {
        if let Some(count) = self.counts.get_mut(item) {
            *count = count.saturating_sub(1);
        }
    }

    /// Makes the change of the current line.
    pub fn apply(&mut self, change: Change) {
        match &change {
            Change::Add(item) => self.add(item.clone()),
            Change::Remove(item) => self.remove(item),
        }
        self.latest_change = Some(change);
    }

    /// Moves on to a line. If that is the current one again, its change is undone.
    pub fn go_to_line(&mut self, line: usize) {
        match self.latest_change.take() {
            Some(Change::Add(item)) if line == self.line => self.remove(&item),
            Some(Change::Remove(item)) if line == self.line => self.add(item),
            _ => self.line = line,
        }
    }

    /// Returns the item that came last among those that are there.
    pub fn latest(&mut self) -> Option<Vec<String>> {
        while !self.contains(self.arrivals.last()?) {
            self.arrivals.pop();
        }
        self.arrivals.last().cloned()
    }

    /// Picks any item that is there.
    pub fn pick(&mut self, random: &mut Rng) -> Option<Vec<String>> {
        while !self.arrivals.is_empty() {
            let position = random.usize(..self.arrivals.len());
            if self.contains(&self.arrivals[position]) {
                return Some(self.arrivals[position].clone());
            }
            self.arrivals.swap_remove(position);
        }
        None
    }
}
