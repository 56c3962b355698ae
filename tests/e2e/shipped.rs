//! Tests the three solutions in `solutions/`. The expected answers are worked out by another method
//! than theirs.

use std::path::Path;
use std::process::Command;

use crate::support::{Outcome, REPOSITORY, Workspace, fetched};

const NAMES: [&str; 3] = ["blackjack", "bridge_sort", "card_game"];

fn source(name: &str) -> String {
    std::fs::read_to_string(Path::new(REPOSITORY).join(format!("solutions/{name}.rs"))).unwrap()
}

/// Judges the solution on each input and answer as a case of its own.
fn passes_all(name: &str, cases: Vec<(String, String)>) {
    let workspace = Workspace::solved_by(&source(name));
    for (number, (input, answer)) in cases.iter().enumerate() {
        workspace.case(&format!("p/{number}"), input, answer);
    }
    workspace
        .judge(&[])
        .exits(0)
        .says(&format!("{0} of {0} cases", cases.len()));
}

/// This `main` solves one input for each line that it reads, in which `|` stands for a line break.
/// It repeats the input, so that a wrong answer is reported with it.
const SOLVES_EACH_LINE: &str = r#"
fn main() {
    for line in io::stdin().lines().map(Result::unwrap) {
        println!("{line} gives {}", solve(&line.replace('|', "\n")).unwrap());
    }
}"#;

/// Checks the solution's `solve` function on all the cases in one run, which is much quicker than
/// starting thousands of processes.
fn solves_all(name: &str, cases: Vec<(String, String)>) {
    let without_main = source(name).replace("fn main()", "fn unused_main()");
    let mut inputs = String::new();
    let mut answers = String::new();
    for (input, answer) in cases {
        let line = input.replace('\n', "|");
        inputs += &format!("{line}\n");
        answers += &format!("{line} gives {answer}\n");
    }
    let workspace = Workspace::solved_by(&(without_main + SOLVES_EACH_LINE));
    workspace
        .case("p/1", inputs, answers)
        .report()
        .verdicts("AC");
}

#[test]
fn card_game_is_right_on_every_input() {
    #[derive(PartialEq)]
    struct Card {
        strength: usize,
        rank: char,
        suit: char,
    }

    let mut deck: Vec<Card> = Vec::new();
    for (strength, rank) in "6789TJQKA".chars().enumerate() {
        for suit in "SHDC".chars() {
            deck.push(Card {
                strength,
                rank,
                suit,
            });
        }
    }
    let mut cases = Vec::new();
    for trump in "SHDC".chars() {
        for first in &deck {
            for second in deck.iter().filter(|card| *card != first) {
                // The cards are ranked as in a trick that the second card leads.
                let power =
                    |card: &Card| (card.suit == trump, card.suit == second.suit, card.strength);
                let answer = if power(first) > power(second) {
                    "YES"
                } else {
                    "NO"
                };
                let input = format!(
                    "{trump}\n{}{} {}{}\n",
                    first.rank, first.suit, second.rank, second.suit
                );
                cases.push((input, answer.to_owned()));
            }
        }
    }
    assert_eq!(cases.len(), 5040);
    solves_all("card_game", cases);
}

#[test]
fn blackjack_is_right_on_every_hand_of_up_to_three_cards_and_every_set_of_up_to_five() {
    const CARDS: [&str; 13] = [
        "A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K",
    ];
    let mut hands: Vec<Vec<usize>> = vec![Vec::new()];
    let mut cases = Vec::new();
    for size in 1..=5 {
        hands = hands
            .iter()
            .flat_map(|hand| (0..13).map(move |card| [&hand[..], &[card]].concat()))
            .collect();
        hands.retain(|hand| size <= 3 || hand.is_sorted());
        for hand in &hands {
            let totals = hand.iter().fold(vec![0], |totals, &card| {
                let values = if card == 0 {
                    vec![1, 11]
                } else {
                    vec![(card + 1).min(10)]
                };
                totals
                    .iter()
                    .flat_map(|total| values.iter().map(move |value| total + value))
                    .collect()
            });
            let best = totals
                .iter()
                .filter(|&&total| total <= 21)
                .max()
                .or(totals.iter().min())
                .unwrap();
            cases.push((
                hand.iter()
                    .map(|&card| CARDS[card])
                    .collect::<Vec<_>>()
                    .join(" "),
                best.to_string(),
            ));
        }
    }
    solves_all("blackjack", cases);
}

#[test]
fn bridge_sort_is_right_on_random_hands() {
    let deck: Vec<String> = "CDHS"
        .chars()
        .flat_map(|suit| {
            "23456789TJQKA"
                .chars()
                .map(move |rank| format!("{suit}{rank}"))
        })
        .collect();
    let mut random = fastrand::Rng::with_seed(3);
    let cases = (0..500).map(|round| {
        let mut hand = deck.clone();
        random.shuffle(&mut hand);
        hand.truncate(1 + round % 13);
        (
            hand.concat(),
            deck.iter()
                .filter(|card| hand.contains(card))
                .cloned()
                .collect(),
        )
    });
    passes_all("bridge_sort", cases.collect());
}

#[test]
fn invalid_input_gets_one_line_that_names_the_token() {
    let bad: [&[(&[u8], &str)]; 3] = [
        &[
            (b"A 11", "\"11\""),
            (b"1", "\"1\""),
            (b"a", "\"a\""),
            (b"", "empty"),
            (b"A \xff", "\u{fffd}"),
        ],
        &[
            (b"HAX2", "\"X2\""),
            (b"HAH", "\"H\""),
            (b"HAHA", "\"HA\""),
            ("Hé".as_bytes(), "Hé"),
            (b"", "1 to 13"),
            (b"C2C3C4C5C6C7C8C9CTCJCQCKCAD2", "1 to 13"),
        ],
        &[
            (b"X\n6H 7H", "\"X\""),
            (b"H\n5H 7H", "\"5H\""),
            (b"H\n7H 7H", "\"7H\""),
            (b"H\n7H", "two cards"),
            (b"H\n7HH 8H", "\"7HH\""),
        ],
    ];
    for (name, inputs) in NAMES.into_iter().zip(bad) {
        let workspace = Workspace::solved_by(&source(name));
        for (number, (input, _)) in inputs.iter().enumerate() {
            workspace.case(&format!("p/{number}"), input, "");
        }
        let report = workspace.report();
        for (at, (_, token)) in inputs.iter().enumerate() {
            let stderr = report.message(at, "exit status 1").field("stderr")[at];
            assert!(
                stderr.contains(token)
                    && stderr.lines().count() == 1
                    && report.field("output")[at].is_empty(),
                "{stderr}"
            );
        }
    }
}

fn compiles_alone(rustc: &Path, edition: &str) {
    for name in NAMES {
        let workspace = Workspace::solved_by(&source(name));
        let mut command = Command::new(rustc);
        command
            .args([
                "--edition",
                edition,
                "-Dwarnings",
                "--emit=metadata",
                "solutions/p.rs",
            ])
            .current_dir(&workspace.root);
        Outcome::from(command.output().unwrap()).exits(0);
    }
}

#[test]
fn solutions_compile_alone_without_warnings_in_both_editions() {
    compiles_alone(Path::new("rustc"), "2021");
    compiles_alone(Path::new("rustc"), "2024");
}

#[test]
fn solutions_compile_on_rust_1_70() {
    let Some(rustc) = fetched("rust-1.70/bin/rustc") else {
        return;
    };
    compiles_alone(&rustc, "2021");
}

#[test]
fn a_crate_that_a_user_keeps_in_the_repository_is_not_claimed_by_it() {
    let copy = Workspace::empty();
    let manifest = std::fs::read_to_string(format!("{REPOSITORY}/Cargo.toml")).unwrap();
    let base = std::fs::read_to_string(format!("{REPOSITORY}/src/base/Cargo.toml")).unwrap();
    copy.write("Cargo.toml", &manifest)
        .write("src/base/Cargo.toml", base);
    copy.write("src/base/lib.rs", "")
        .write("src/main.rs", "")
        .write("benches/speed/main.rs", "");
    let cargo = |folder: &str, args: &[&str]| -> Outcome {
        let mut command = std::process::Command::new(env!("CARGO"));
        command
            .args(args)
            .current_dir(copy.path(folder))
            .output()
            .unwrap()
            .into()
    };
    cargo("", &["new", "--lib", "--vcs=none", "solutions/mine"]).exits(0);
    assert_eq!(copy.read("Cargo.toml"), manifest);
    let root = cargo("solutions/mine", &["locate-project", "--workspace"]);
    root.exits(0).says("solutions/mine/Cargo.toml");
}
