//! Tests the ways in which a search for bugs gets its inputs: the smallest in order, special
//! values, small changes to a sample, and a limit on values.

use std::collections::HashSet;

use super::read::keeps_every_rule;
use super::tests::SPECS;
use super::*;

fn parsed(spec: &str) -> Spec {
    Spec::parse(spec, "").unwrap()
}

fn drawn(bounds: &Bounds, seed: u64, size: u64, aim: Aim) -> String {
    let options = GenerateOptions {
        seed,
        size,
        max_value: None,
        scale: Scale::Varied,
    };
    let input = generate_aimed(bounds, options, aim)
        .unwrap_or_else(|error| panic!("{}{error:?}", bounds.spec));
    String::from_utf8(input.bytes).unwrap()
}

fn listed(listing: &mut SmallestInputs, bounds: &Bounds) -> impl Iterator<Item = GeneratedInput> {
    std::iter::from_fn(|| listing.next_input(bounds))
}

/// Lists the first inputs, with `/` for a line break.
fn smallest(spec: &str, count: usize) -> Vec<String> {
    let spec = parsed(spec);
    let bounds = Bounds::of(&spec);
    listed(&mut SmallestInputs::new(&bounds, 100, 4), &bounds)
        .take(count)
        .map(|input| String::from_utf8(input.bytes).unwrap())
        .map(|input| input.trim_end().replace('\n', "/"))
        .collect()
}

fn constants_of(source: &str) -> Constants {
    let mut constants = Constants::default();
    constants.add_source(source);
    constants
}

#[test]
fn the_smallest_inputs_come_in_order() {
    let cases: [(&str, &[&str]); 9] = [
        ("n\n\n5 <= n <= 1e18", &["5", "6", "7"]),
        ("x\n\n-3 <= x <= 1", &["0", "1", "-1", "-2", "-3"]),
        ("x\n\n-1 <= x <= 9", &["0", "1", "-1", "2", "3"]),
        ("p\n\n1 <= p <= 99\np is prime", &["2", "3", "5", "7", "11"]),
        (
            "a b\n\n1 <= a, b <= 9",
            &["1 1", "2 1", "1 2", "3 1", "2 2", "1 3"],
        ),
        (
            "n\na[n]\n\n1 <= n, a <= 9",
            &["1/1", "2/1 1", "1/2", "3/1 1 1"],
        ),
        ("s\n\ns matches [ab]+", &["a", "aa", "b", "aaa", "ba", "ab"]),
        ("h\n\nh is a time hh:mm", &["00:00", "01:00", "00:01"]),
        (
            "t\nrepeat t: n\n\n1 <= t <= 9\n1 <= n <= 99\nsum n <= 20",
            &["1/1", "2/2/3", "2/4/5", "2/6/7", "2/8/9", "1/10"],
        ),
    ];
    for (spec, expected) in cases {
        assert_eq!(smallest(spec, expected.len()), expected, "{spec}");
    }
}

#[test]
fn a_listing_that_claims_to_be_whole_has_every_input_once() {
    let cases = [
        ("a b\n\n-2 <= a < b <= 3", 15),
        ("n\np[n]\n\n1 <= n <= 4\np is a permutation", 1 + 2 + 6 + 24),
        (
            "n\nrepeat n-1: u v\n\n2 <= n <= 3\nu v is a tree on n",
            2 + 24,
        ),
        (
            "n\ns\n\n1 <= n <= 3\ns matches [()]{2*n}\ns is balanced",
            1 + 2 + 5,
        ),
        ("c\n\nc matches (10|[2-9])[SH]", 18),
        ("repeat 2:\n    | 1 x\n    | 2\n\n0 <= x <= 1", 9),
        ("a[3]\n\n0 <= a <= 4\ntotal a = 4", 15),
    ];
    for (spec, count) in cases {
        let spec = parsed(spec);
        let bounds = Bounds::of(&spec);
        let mut listing = SmallestInputs::new(&bounds, 100, 1);
        let inputs: Vec<Vec<u8>> = listed(&mut listing, &bounds)
            .map(|input| input.bytes)
            .collect();
        assert!(listing.has_listed_all(), "{spec}");
        assert_eq!(inputs.len(), count, "{spec}");
        assert_eq!(HashSet::<&Vec<u8>>::from_iter(&inputs).len(), count);
    }
}

#[test]
fn a_listing_that_leaves_inputs_out_never_claims_to_be_whole() {
    for spec in [
        "n\n\n1 <= n",
        "p\n\n0 <= p <= 2\np has 2 decimals",
        "n\na[n]\n\n1 <= n <= 5\n1 <= a <= 1",
        "a[*]\n\n1 <= a <= 1",
        "t\nrepeat t: n\n\n1 <= t, n <= 2",
        "a[500]\n\n1 <= a <= 1",
        "a[3]\n\n0 <= a <= 1000\ntotal a = 2999",
    ] {
        let spec = parsed(spec);
        let bounds = Bounds::of(&spec);
        let mut listing = SmallestInputs::new(&bounds, 4, 1);
        listed(&mut listing, &bounds).count();
        assert!(!listing.has_listed_all(), "{spec}");
    }
}

#[test]
fn every_aimed_input_is_legal() {
    let constants = constants_of("7 30 1000 1e9+7 \"ab\" 'D' \"a b\" \"10S\"");
    for spec in SPECS {
        let spec = parsed(spec);
        let bounds = Bounds::of(&spec);
        let rules = Bounds::without_narrowing(&spec);
        let assert_legal = |input: &[u8]| {
            let shown = String::from_utf8_lossy(input);
            assert!(
                keeps_every_rule(&rules, &Text::parse(input)),
                "{spec}{shown}"
            );
        };
        for input in listed(&mut SmallestInputs::new(&bounds, 100, 4), &bounds).take(10) {
            assert_legal(&input.bytes);
        }
        for seed in 0..12 {
            let aim = Aim {
                reach: (seed % 3 == 0).then_some(10),
                special_values: Some(&constants),
                is_full_size: seed % 4 == 0,
            };
            let input = drawn(&bounds, seed, 1 + seed, aim);
            assert_legal(input.as_bytes());
            let text = Text::parse(input.as_bytes());
            if let Some(changed) = with_small_changes(&text, &bounds, &constants, seed) {
                assert_legal(&changed.render());
            }
        }
    }
}

#[test]
fn special_values_reach_constants_bounds_and_quoted_texts() {
    let constants = constants_of("86400 \"WUB\"");
    let aim = Aim {
        special_values: Some(&constants),
        ..Aim::default()
    };
    let cases = [
        (
            "n\n\n1 <= n <= 1e18",
            &["86399\n", "86400\n", "86401\n"][..],
        ),
        ("n\n\n1 <= n <= 9999", &["4096\n", "1001\n"]),
        (
            "a b c d\n\n-1e9 <= a, b, c, d <= 1e9",
            &["0 0 0 0", "-86400", "1000000000 -1000000000"],
        ),
        (
            "a b c d\n\n1 <= a, b, c, d <= 1000",
            &["1 2 4 8", "1 2 3 4"],
        ),
        ("s\n\ns matches [A-Z]+", &["WUBWUB"]),
    ];
    for (spec, wanted) in cases {
        let spec = parsed(spec);
        let bounds = Bounds::of(&spec);
        let inputs: String = (0..3000).map(|seed| drawn(&bounds, seed, 9, aim)).collect();
        for text in wanted {
            assert!(inputs.contains(text), "{spec}{text}");
        }
    }
}

#[test]
fn a_small_change_keeps_most_of_a_sample() {
    let spec = parsed("n\na[n]\n\n1 <= n <= 9\n0 <= a <= 1e9");
    let bounds = Bounds::of(&spec);
    let sample = Text::parse(b"3\n5000 7000 9000\n");
    let changed: HashSet<Vec<u8>> = (0..500)
        .filter_map(|seed| with_small_changes(&sample, &bounds, &Constants::default(), seed))
        .map(|text| text.render())
        .collect();
    for wanted in [
        "3\n5000 7001 9000\n",
        "3\n7000 5000 9000\n",
        "2\n5000 7000\n",
    ] {
        assert!(changed.contains(wanted.as_bytes()), "{wanted}");
    }
    assert!(!changed.contains(&sample.render()));
}

#[test]
fn a_small_change_leaves_no_line_blank() {
    let spec = parsed("t\nrepeat t: x\n\n1 <= t <= 5\n1 <= x <= 9");
    let bounds = Bounds::of(&spec);
    let sample = Text::parse(b"2\n1\n1\n");
    for seed in 0..500 {
        if let Some(changed) = with_small_changes(&sample, &bounds, &Constants::default(), seed) {
            assert!(
                changed.lines.iter().all(|line| !line.is_empty()),
                "seed {seed}"
            );
        }
    }
}

#[test]
fn a_limit_on_values_holds_under_any_rule_on_an_array() {
    for rule in [
        "a is distinct",
        "a is increasing",
        "a is sorted",
        "total a = 30",
    ] {
        let spec = parsed(&format!("n\na[n]\n\n1 <= n <= 2e5\n1 <= a <= 1e9\n{rule}"));
        let capped = with_values_up_to(&spec, 5).unwrap();
        for seed in 0..200 {
            let input = drawn(&Bounds::of(&capped), seed, 1 + seed, Aim::default());
            let text = Text::parse(input.as_bytes());
            assert!(
                text.numbers().skip(1).all(|number| number.value <= 5),
                "{rule}"
            );
        }
    }
}

#[test]
fn a_limit_on_values_spares_counts_and_labels() {
    let spec = parsed("n\na[n]\np[n]\n\n1 <= n <= 50\n-1e9 <= a <= 1e9\np is a permutation");
    let capped = with_values_up_to(&spec, 3).unwrap();
    let aim = Aim {
        is_full_size: true,
        ..Aim::default()
    };
    for seed in 0..20 {
        let text = Text::parse(drawn(&Bounds::of(&capped), seed, 40, aim).as_bytes());
        assert_eq!(text.lines[0], ["40"]);
        let mut values = text.numbers().filter(|number| number.place.line == 1);
        assert!(values.all(|number| number.value.abs() <= 3));
    }
    let error = with_values_up_to(&parsed("x\n\n10 <= x <= 20"), 3).unwrap_err();
    assert!(error.message().text.contains("no value for `x`"));
}
