//! The input rules `t is a time hh:mm` and `d is a date dd.mm.yyyy from 1900 to 2038`: a word is a
//! *moment*, which is a time of day or a day of the Gregorian calendar.
//!
//! A format has *fields*, such as `dd`, and any other characters between them. A field is padded
//! with zeros to as many digits as it has letters, so `d.m.yyyy` has dates such as `7.12.1999`.

use fastrand::Rng;

use super::support::{RuleSummary, Sentence, SentenceNotation, TokenRule, TokenSet};
use crate::error::{Result, bail};
use crate::input::bounds::Bounds;
use crate::input::spec::number::{Number, ONE, Range};
use crate::input::spec::{Constraint, MomentFormat, MomentKind, Variable};
use crate::input::style::Style;
use crate::text::clip;

const MAX_YEAR: u32 = 9999;
/// Dates are generated in these years if the rule gives none.
const USUAL_YEARS: [u32; 2] = [1900, 2100];
/// The years that `yy` stands for if the rule gives none.
const TWO_DIGIT_YEARS: [u32; 2] = [2000, 2099];
/// A date that has no year is taken to be in this one, so that it may be the 29th of February.
const LEAP_YEAR: u32 = 2000;

/// The values of the three *units*: a year, a month and a day, or an hour, a minute and a second.
type Moment = [u32; 3];

enum Part {
    Field { unit: usize, width: usize },
    Separator(char),
}

pub const NOTATION: SentenceNotation = SentenceNotation {
    phrases: &["a date", "a time"],
    parse,
};

impl MomentFormat {
    /// Splits the format into fields and separators.
    fn parts(&self) -> Vec<Part> {
        let letters = match self.kind {
            MomentKind::Date => "ymd",
            MomentKind::Time => "hms",
        };
        let mut parts: Vec<Part> = Vec::new();
        for character in self.text.chars() {
            match (
                letters.find(character.to_ascii_lowercase()),
                parts.last_mut(),
            ) {
                (Some(next), Some(Part::Field { unit, width })) if next == *unit => *width += 1,
                (Some(unit), _) => parts.push(Part::Field { unit, width: 1 }),
                (None, _) => parts.push(Part::Separator(character)),
            }
        }
        parts
    }

    /// Whether there is a field, no unit has two, and it is clear where each field ends.
    pub fn is_well_formed(&self) -> bool {
        let mut has_unit = [false; 3];
        let mut needs_separator = false;
        for part in self.parts() {
            match part {
                Part::Field { unit, width } => {
                    let is_long_year = self.kind == MomentKind::Date && unit == 0 && width == 4;
                    if has_unit[unit] || needs_separator || (width > 2 && !is_long_year) {
                        return false;
                    }
                    has_unit[unit] = true;
                    needs_separator = width == 1;
                }
                Part::Separator(character) if character.is_alphanumeric() => return false,
                Part::Separator(_) => needs_separator = false,
            }
        }
        let [first_year, last_year] = self.years.unwrap_or(USUAL_YEARS);
        has_unit.contains(&true) && first_year <= last_year && last_year <= MAX_YEAR
    }

    fn has_two_digit_year(&self) -> bool {
        self.kind == MomentKind::Date && self.text.matches(['y', 'Y']).count() == 2
    }

    /// Returns the lowest and the highest value of a unit, given the units before it.
    fn limits(&self, unit: usize, [year, month, _]: Moment) -> [u32; 2] {
        match (self.kind, unit) {
            (MomentKind::Time, 0) => [0, 23],
            (MomentKind::Time, _) => [0, 59],
            (MomentKind::Date, 0) if self.has_two_digit_year() => {
                self.years.unwrap_or(TWO_DIGIT_YEARS)
            }
            (MomentKind::Date, 0) => self.years.unwrap_or([0, MAX_YEAR]),
            (MomentKind::Date, 1) => [1, 12],
            (MomentKind::Date, _) => [1, days_in(year, month)],
        }
    }

    /// Returns the moment that gives its values to the units that the format lacks.
    fn default_moment(&self) -> Moment {
        let [low, high] = self.limits(0, [0; 3]);
        [LEAP_YEAR.clamp(low, high), 1, 1]
    }

    fn write(&self, moment: Moment) -> String {
        let mut text = String::new();
        for part in self.parts() {
            match part {
                Part::Field { unit, width: 2 } => text += &format!("{:02}", moment[unit] % 100),
                Part::Field { unit, width } => text += &format!("{:0width$}", moment[unit]),
                Part::Separator(character) => text.push(character),
            }
        }
        text
    }

    /// Reads the fields of a word. It checks neither their values nor the separators.
    fn read(&self, word: &str) -> Option<Moment> {
        let mut moment = self.default_moment();
        let mut unread = word;
        for part in self.parts() {
            let length = match part {
                Part::Field { width: 1, .. } => {
                    unread.bytes().take_while(u8::is_ascii_digit).count()
                }
                Part::Field { width, .. } => width,
                Part::Separator(character) => character.len_utf8(),
            };
            let (text, later) = unread.split_at_checked(length)?;
            unread = later;
            if let Part::Field { unit, .. } = part {
                moment[unit] = text.parse().ok()?;
            }
        }
        if self.has_two_digit_year() {
            let [first_year, _] = self.limits(0, moment);
            moment[0] = first_year + (moment[0] + 100 - first_year % 100) % 100;
        }
        Some(moment)
    }
}

fn days_in(year: u32, month: u32) -> u32 {
    let is_leap = year.is_multiple_of(4) && (!year.is_multiple_of(100) || year.is_multiple_of(400));
    match month {
        2 => 28 + u32::from(is_leap),
        4 | 6 | 9 | 11 => 30,
        _ => 31,
    }
}

pub fn summary(variable: Variable, format: &MomentFormat) -> RuleSummary<'_> {
    RuleSummary {
        token_rule: Some(TokenRule {
            variable,
            allowed: TokenSet::Moments(format),
        }),
        decides_token_kind: true,
        ..RuleSummary::NONE
    }
}

fn parse(sentence: &Sentence) -> Result<Vec<Constraint>> {
    let (variable, kind, mut words) = match (sentence.subjects, sentence.predicate) {
        (&[variable], ["a", "date", words @ ..]) => (variable, MomentKind::Date, words),
        (&[variable], ["a", "time", words @ ..]) => (variable, MomentKind::Time, words),
        _ => return Ok(Vec::new()),
    };
    let mut years: Option<[u32; 2]> = None;
    if let [format @ .., "from", first, "to", last] = words
        && let (Ok(first), Ok(last), MomentKind::Date) = (first.parse(), last.parse(), kind)
    {
        years = Some([first, last]);
        words = format;
    }
    let format = MomentFormat {
        kind,
        text: words.join(" "),
        years,
    };
    if !format.is_well_formed() || (words.len() > 1 && !sentence.spec.is_text(variable)) {
        bail!(
            "cannot read the format in `{}`",
            clip(&sentence.predicate.join(" "), 60),
            help = "write `t is a time hh:mm`, or `d is a date dd.mm.yyyy from 1900 to 2038`"
        );
    }
    Ok(vec![Constraint::Moment(variable, format)])
}

pub fn text(name: &str, format: &MomentFormat) -> String {
    match (format.kind, format.years) {
        (MomentKind::Time, _) => format!("{name} is a time {}", format.text),
        (MomentKind::Date, None) => format!("{name} is a date {}", format.text),
        (MomentKind::Date, Some([first, last])) => {
            format!("{name} is a date {} from {first} to {last}", format.text)
        }
    }
}

/// Marks the variable as a word, and sets its range to the lengths that the format allows.
pub fn add_bounds(variable: Variable, format: &MomentFormat, bounds: &mut Bounds) {
    let length_of = |moment: Moment| format.write(moment).chars().count() as Number * ONE;
    let facts = &mut bounds.facts[variable];
    facts.is_word = true;
    facts.range = Range {
        low: length_of([1; 3]),
        high: length_of([format.limits(0, [0; 3])[1], 12, 31]),
    };
}

pub fn accepts(format: &MomentFormat, word: &str) -> bool {
    let Some(moment) = format.read(word) else {
        return false;
    };
    let is_within_limits = |unit: usize| {
        let [low, high] = format.limits(unit, moment);
        (low..=high).contains(&moment[unit])
    };
    (0..moment.len()).all(is_within_limits) && format.write(moment) == word
}

pub fn generate(format: &MomentFormat, style: Style, random: &mut Rng) -> Option<String> {
    with_units(format, &mut |low, high| {
        Some(style.draw_integer(random, low, high))
    })
}

/// Writes the moment whose units `pick` picks, each from its lowest to its highest value.
pub fn with_units(
    format: &MomentFormat,
    pick: &mut dyn FnMut(i128, i128) -> Option<i128>,
) -> Option<String> {
    let mut moment = format.default_moment();
    for unit in 0..moment.len() {
        let [low, high] = match format.limits(unit, moment) {
            [0, MAX_YEAR] if format.years.is_none() => USUAL_YEARS,
            limits => limits,
        };
        moment[unit] = pick(low.into(), high.into())? as u32;
    }
    Some(format.write(moment))
}
