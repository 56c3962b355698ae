//! How far generated inputs are held back so that the reference can keep up.

use crate::error::Message;

/// A reference that is too slow at this size is slow in the values.
const TINY_SIZE: u64 = 4;

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Narrowing {
    pub size: Option<u64>,
    pub reach: Option<i128>,
}

impl Narrowing {
    /// After the reference was too slow at `size`. `None` if nothing is left to give up.
    pub fn further(self, size: u64) -> Option<Self> {
        match (size.min(self.size.unwrap_or(size)), self.reach) {
            (size, _) if size > TINY_SIZE => Some(Self {
                size: Some(size * 2 / 3),
                ..self
            }),
            (_, None) => Some(Self {
                size: None,
                reach: Some(10_000),
            }),
            (_, Some(reach)) => (reach > 10).then_some(Self {
                size: None,
                reach: Some(reach / 10),
            }),
        }
    }

    pub fn note(self, reference: &str) -> Option<Message> {
        let limits = [
            self.size.map(|it| format!("sizes to {it}")),
            self.reach
                .map(|it| format!("values to within {it} of the smallest")),
        ];
        let limits: Vec<String> = limits.into_iter().flatten().collect();
        (!limits.is_empty()).then(|| {
            format!(
                "{reference} ran out of time or memory, so the search narrowed {}",
                limits.join(" and ")
            )
            .into()
        })
    }
}
