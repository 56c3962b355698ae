//! Compares what specs infer_spec, generate and report with the files in `tests/golden/specs`.
//!
//! A file has entries that start with `=== name`, and an entry has parts that start with
//! `--- label`. `JUDGE_TEST_BLESS=1` rewrites the parts that are labelled `expected`.

use std::fs;
use std::path::{Path, PathBuf};

use xxhash_rust::xxh3::xxh3_64;

use super::cuts::{Counts, cuts};
use super::numbers::{MagnitudeLimits, flattenings, lowerings, merges, transfers};
use super::tests::SPECS;
use super::{
    Bounds, GenerateOptions, Scale, ShrinkGuide, Spec, SpecTrust, Statement, Text, first_violation,
    generate, infer_spec, largest,
};

const EXPECTED: &str = "expected";
/// A statement spells out the characters that an editor would hide or strip.
const INVISIBLES: [(&str, &str); 3] = [
    ("{space}", " "),
    ("{cr}", "\r"),
    ("{zero-width}", "\u{200b}"),
];
const SEEDS_AND_SIZES: [(u64, u64); 4] = [(1, 2), (2, 3), (3, 4), (4, 6)];
/// The largest inputs are made from specs with lower bounds, which keeps the tests quick.
const LOWER_BOUNDS: [(&str, &str); 3] = [("2e5", "300"), ("1e4", "20"), ("k <= 18", "k <= 8")];
const SHOWN_CHARACTERS: usize = 60;
const SHOWN_CANDIDATES: usize = 6;

struct Entry {
    name: String,
    parts: Vec<Part>,
}

struct Part {
    label: String,
    text: String,
}

impl Entry {
    fn texts(&self, label: &str) -> Vec<&str> {
        let parts = self.parts.iter().filter(|part| part.label == label);
        parts.map(|part| part.text.as_str()).collect()
    }

    /// The text is empty if the entry has no such part.
    fn text(&self, label: &str) -> String {
        self.texts(label).concat()
    }

    fn set(&mut self, label: &str, text: String) {
        self.parts.retain(|part| part.label != label);
        self.parts.push(Part {
            label: label.to_owned(),
            text,
        });
    }
}

struct GoldenFile {
    path: PathBuf,
    introduction: String,
    entries: Vec<Entry>,
}

impl GoldenFile {
    fn read(name: &str) -> Self {
        let path = Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("../../tests/golden/specs")
            .join(name);
        let contents = fs::read_to_string(&path).unwrap_or_else(|error| panic!("{name}: {error}"));
        let mut introduction = String::new();
        let mut entries: Vec<Entry> = Vec::new();
        for line in contents.lines() {
            if let Some(name) = line.strip_prefix("=== ") {
                entries.push(Entry {
                    name: name.to_owned(),
                    parts: Vec::new(),
                });
            } else if let Some(entry) = entries.last_mut() {
                if let Some(label) = line.strip_prefix("--- ") {
                    entry.parts.push(Part {
                        label: label.to_owned(),
                        text: String::new(),
                    });
                } else {
                    let part = entry
                        .parts
                        .last_mut()
                        .expect("an entry starts with a label");
                    part.text += &format!("{line}\n");
                }
            } else {
                introduction += &format!("{line}\n");
            }
        }
        Self {
            path,
            introduction,
            entries,
        }
    }

    fn write(&self) {
        let mut contents = format!("{}\n", self.introduction.trim_end());
        for entry in &self.entries {
            contents += &format!("\n=== {}\n", entry.name);
            for part in &entry.parts {
                contents += &format!("--- {}\n", part.label);
                for line in part.text.trim_end().lines() {
                    contents += &format!("{line}\n");
                }
            }
        }
        fs::write(&self.path, contents).unwrap();
    }
}

fn is_blessing() -> bool {
    std::env::var_os("JUDGE_TEST_BLESS").is_some()
}

/// Compares the expected part of each entry with what `describe` makes of the entry.
fn check(mut file: GoldenFile, describe: fn(&Entry) -> String) {
    assert!(
        !file.entries.is_empty(),
        "{} has no entries",
        file.path.display()
    );
    let mut mismatches = String::new();
    for entry in &mut file.entries {
        let expected = entry.text(EXPECTED);
        let actual = describe(entry);
        if actual.trim_end() != expected.trim_end() {
            mismatches += &format!(
                "\n=== {}\n--- expected\n{}\n--- actual\n{}\n",
                entry.name,
                expected.trim_end(),
                actual.trim_end()
            );
        }
        entry.set(EXPECTED, actual);
    }
    if is_blessing() {
        file.write();
    } else {
        assert!(
            mismatches.is_empty(),
            "{} differs; JUDGE_TEST_BLESS=1 rewrites it\n{mismatches}",
            file.path.display()
        );
    }
}

fn inferred_spec(entry: &Entry) -> String {
    let mut pasted = entry.text("statement");
    for (spelling, character) in INVISIBLES {
        pasted = pasted.replace(spelling, character);
    }
    let statement = if pasted.is_empty() {
        Statement::default()
    } else {
        Statement::read(&pasted)
    };
    let samples: Vec<Text> = entry
        .texts("sample")
        .iter()
        .map(|sample| Text::parse(sample.as_bytes()))
        .collect();
    let answer_lines: Vec<Option<usize>> = entry
        .texts("answer")
        .iter()
        .map(|answer| Some(answer.lines().count()))
        .collect();
    match infer_spec(&samples, &answer_lines, &statement) {
        Ok(spec) => spec.to_string(),
        Err(super::LayoutMismatch { sample, line }) => {
            format!("lost at sample {}, line {}", sample + 1, line + 1)
        }
    }
}

fn parse_error(entry: &Entry) -> String {
    match Spec::parse(&entry.text("spec"), "input.spec") {
        Ok(spec) => panic!("`{}` is not malformed:\n{spec}", entry.name),
        Err(error) => error.message().to_string(),
    }
}

fn objections(entry: &Entry) -> String {
    let spec = Spec::parse(&entry.text("spec"), &entry.name).unwrap();
    let mut report = String::new();
    for input in entry.texts("input") {
        report += &format!("{}\n", verdict(&spec, &Text::parse(input.as_bytes())));
    }
    report
}

fn verdict(spec: &Spec, input: &Text) -> String {
    match first_violation(spec, input) {
        Some(fault) => fault.to_string(),
        None => "valid".to_owned(),
    }
}

fn on_one_line(input: &[u8]) -> String {
    String::from_utf8_lossy(input)
        .trim_end_matches('\n')
        .replace('\n', " / ")
}

fn small_input(spec: &Spec, seed: u64, size: u64) -> Vec<u8> {
    generate(
        &Bounds::of(spec),
        GenerateOptions {
            seed,
            size,
            max_value: None,
            scale: Scale::Varied,
        },
    )
    .unwrap()
}

fn small_inputs(spec: &Spec) -> String {
    let mut report = String::new();
    for (seed, size) in SEEDS_AND_SIZES {
        let input = small_input(spec, seed, size);
        report += &format!(
            "seed {seed}, size {size}: {}\n",
            summary(&input, 4 * SHOWN_CHARACTERS)
        );
    }
    report
}

/// A short input is shown whole. A long one is shown as its head, its length and its hash.
fn summary(input: &[u8], most_characters: usize) -> String {
    let line = on_one_line(input);
    if line.len() <= most_characters {
        return line;
    }
    let head: String = line.chars().take(most_characters).collect();
    format!(
        "{head}... ({} bytes, hash {:016x})",
        input.len(),
        xxh3_64(input)
    )
}

fn largest_inputs(spec_text: &str) -> String {
    let mut lowered = spec_text.to_owned();
    for (bound, lower) in LOWER_BOUNDS {
        lowered = lowered.replace(bound, lower);
    }
    let spec = Spec::parse(&lowered, "").unwrap();
    let open_sizes = largest::unbounded_names(&spec).sizes;
    if !open_sizes.is_empty() {
        return format!("no bound on the size of {}\n", open_sizes.join(", "));
    }
    let bounds = Bounds::of(&spec);
    let mut report = String::new();
    if let Some(size) = largest::main_size(&bounds) {
        report += &format!("main size: {} up to {}\n", size.name, size.max);
    }
    for largest::InputShape { name: shape, scale } in largest::input_shapes(&bounds) {
        let shown = match generate(
            &bounds,
            GenerateOptions {
                seed: 1,
                size: u64::MAX,
                max_value: None,
                scale,
            },
        ) {
            Ok(input) => summary(&input, SHOWN_CHARACTERS),
            Err(error) => error.message().text,
        };
        report += &format!("{shape}: {shown}\n");
    }
    report
}

fn damaged_inputs(spec: &Spec, input: &Text) -> String {
    let mut report = String::new();
    let last_line = input.lines.len() - 1;
    let last_token = input.lines[last_line].len() - 1;
    for (place, line, token) in [("first", 0, 0), ("last", last_line, last_token)] {
        for replacement in ["-1", "7777777777", "?"] {
            let mut damaged = input.clone();
            damaged.lines[line][token] = replacement.to_owned();
            report += &format!(
                "{replacement} as the {place} token: {}\n",
                verdict(spec, &damaged)
            );
        }
    }
    let mut shorter = input.clone();
    shorter.lines.pop();
    report += &format!("without the last line: {}\n", verdict(spec, &shorter));
    let mut longer = input.clone();
    longer.lines.push(input.lines[last_line].clone());
    report += &format!("with the last line twice: {}\n", verdict(spec, &longer));
    report
}

fn shrinking_candidates(spec: &Spec, input: &Text) -> String {
    let format = ShrinkGuide {
        spec: Some(spec.clone()),
        trust: SpecTrust::Decides,
    };
    let extent = MagnitudeLimits::seen_in(input);
    let mut report = String::new();
    for (kind, edits) in [
        ("cuts", cuts(input, &format, Counts::KeptTrue)),
        ("flattenings", flattenings(input, &format, extent)),
        ("merges", merges(input, &format, extent)),
    ] {
        report += &format!("{kind}: {}\n", edits.len());
        for edit in edits.iter().take(SHOWN_CANDIDATES) {
            let candidate = edit(input);
            let fate = if format.fits(&candidate) {
                "fits"
            } else {
                "does not fit"
            };
            let shown = summary(&candidate.render(), 2 * SHOWN_CHARACTERS);
            report += &format!("    {fate}: {shown}\n");
        }
    }
    report
}

/// Shows each of the first decreases taken as far as it can go.
fn decreased_numbers(spec: &Spec, input: &Text) -> String {
    let format = ShrinkGuide {
        spec: Some(spec.clone()),
        trust: SpecTrust::Decides,
    };
    let extent = MagnitudeLimits::seen_in(input);
    let mut report = String::new();
    for (kind, decreases) in [
        ("lowerings", lowerings(input, &format, Counts::KeptTrue)),
        (
            "lowerings with counts",
            lowerings(input, &format, Counts::Ignored),
        ),
        ("transfers", transfers(input, &format)),
    ] {
        report += &format!("{kind}: {}\n", decreases.len());
        for decrease in decreases.iter().take(SHOWN_CANDIDATES) {
            let amount = decrease.max_amount(input, extent);
            let shown = summary(
                &decrease.applied(input, amount).render(),
                2 * SHOWN_CHARACTERS,
            );
            report += &format!("    by {amount}: {shown}\n");
        }
    }
    report
}

fn behaviour(entry: &Entry) -> String {
    let spec_text = entry.text("spec");
    let spec = Spec::parse(&spec_text, &entry.name).unwrap();
    let input = Text::parse(entry.text("input").as_bytes());
    assert_eq!(verdict(&spec, &input), "valid", "{}", entry.name);
    format!(
        "[generated]\n{}\n[largest]\n{}\n[damaged]\n{}\n[shrunk]\n{}\n[decreased]\n{}",
        small_inputs(&spec),
        largest_inputs(&spec_text),
        damaged_inputs(&spec, &input),
        shrinking_candidates(&spec, &input),
        decreased_numbers(&spec, &input)
    )
}

#[test]
fn each_spelling_of_a_formula_is_read() {
    check(GoldenFile::read("spellings.txt"), inferred_spec);
}

#[test]
fn a_statement_names_the_layout_and_its_tests() {
    check(GoldenFile::read("layouts.txt"), inferred_spec);
}

#[test]
fn phrases_about_numbers_become_rules() {
    check(GoldenFile::read("numbers.txt"), inferred_spec);
}

#[test]
fn phrases_about_graphs_become_rules() {
    check(GoldenFile::read("graphs.txt"), inferred_spec);
}

#[test]
fn phrases_about_words_become_rules() {
    check(GoldenFile::read("words.txt"), inferred_spec);
}

#[test]
fn what_no_rule_expresses_becomes_a_doubt() {
    check(GoldenFile::read("doubts.txt"), inferred_spec);
}

#[test]
fn samples_alone_give_a_layout_and_guesses() {
    check(GoldenFile::read("samples.txt"), inferred_spec);
}

#[test]
fn a_malformed_spec_gets_its_line_and_a_hint() {
    check(GoldenFile::read("malformed.txt"), parse_error);
}

#[test]
fn each_broken_rule_gets_its_message() {
    check(GoldenFile::read("faults.txt"), objections);
}

#[test]
fn each_construct_prints_generates_validates_and_shrinks_as_recorded() {
    let file = GoldenFile::read("notation.txt");
    let recorded: Vec<String> = file
        .entries
        .iter()
        .map(|entry| entry.text("spec"))
        .collect();
    let printed: Vec<String> = SPECS
        .iter()
        .map(|text| Spec::parse(text, "").unwrap().to_string())
        .collect();
    assert_eq!(
        recorded, printed,
        "notation.txt needs an entry for each of `SPECS`, in order"
    );
    check(file, behaviour);
}
