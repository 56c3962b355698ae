//! What the shrinker knows of an input's structure, and how far it holds to that.

use super::bounds::Bounds;
use super::outline;
use super::read::read;
use super::sequence::Sequence;
use super::spec::{Item, Spec};
use super::text::Text;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Trust {
    /// A validator decides, and the spec only suggests edits.
    #[default]
    Suggests,
    /// It was inferred from a generator's output, and is all there is to go by.
    Steers,
    /// What it accepts is valid.
    Decides,
}

#[derive(Default)]
pub struct Format {
    /// `None` if no layout fits.
    pub spec: Option<Spec>,
    pub trust: Trust,
}

impl Format {
    pub(super) fn sequences(&self, text: &Text) -> Vec<Sequence> {
        self.spec
            .as_ref()
            .map_or(Vec::new(), |spec| outline::sequences(spec, text))
    }

    pub fn fits(&self, text: &Text) -> bool {
        let Some(spec) = &self.spec else { return true };
        if self.trust == Trust::Suggests {
            // A validator that reads tokens would let lines merge, and a solution that reads lines would not.
            let is_fixed = spec.layout.len() > 1
                && spec.layout.iter().all(|item| matches!(item, Item::Line(_)));
            return !is_fixed || text.lines.len() == spec.layout.len();
        }
        read(&Bounds::for_reading(spec), text)
            .is_ok_and(|reading| reading.broken.iter().all(Option::is_none))
    }
}
