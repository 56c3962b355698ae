//! Grows random folders a file at a time, and checks that no file in use drops out without a note.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::support::Workspace;

const FOLDERS: u64 = 30;
const FILES_IN_A_FOLDER: usize = 9;

/// There are few enough inputs in a folder for a note to name them all.
const MOST_INPUTS: usize = 5;
const INPUTS: &str = "a.in a1.in a_1.in a_2.in a_2_1.in A_3.IN a_big.in a_stress_1.in a11.in b1.in \
                      1.in 2.in sample1.in test/sample-1.in test/a_4.in test/big.in cases/a/1.in";
const SOURCES: &str = "a.py A.py3 a1.py a_1.py a_2.py a_big.py a_stress.py a_slow.py b.py 1.py big.py \
                       sample1.py test.py check.py solutions/a.py solutions/a/other.py";
const HELPERS: &str = "checker.py checker.cpp a_checker.py a_checker.cpp A_checker.js generator.py \
                       a_generator.py cases/a/checker.py problem.toml a_problem.toml \
                       cases/a/problem.toml cases/b/problem.toml";

/// A linear congruential generator, so that a seed gives the same folders with any crate versions.
struct Random {
    state: u64,
}

impl Random {
    fn below(&mut self, bound: usize) -> usize {
        self.state = self
            .state
            .wrapping_mul(6364136223846793005)
            .wrapping_add(1442695040888963407);
        (self.state >> 33) as usize % bound
    }

    fn word_of(&mut self, list: &'static str) -> &'static str {
        let words: Vec<&str> = list.split_whitespace().collect();
        words[self.below(words.len())]
    }
}

/// What `judge list` says about a folder.
struct Listing {
    /// These are the solutions, inputs, tools and settings files that the command uses.
    used: BTreeSet<String>,
    /// These used files belong to a problem with no cases, and so never run.
    idle: BTreeSet<String>,
    /// This text holds the command's notes and errors.
    said: String,
}

fn read(workspace: &Workspace, problem: &[&str], files: &[&str]) -> Listing {
    let listed = workspace.json(&[&["list"], problem].concat()).json;
    let mut used: BTreeSet<String> = BTreeSet::new();
    let mut idle: BTreeSet<String> = BTreeSet::new();
    for problem in listed["problems"].as_array().into_iter().flatten() {
        let solutions = problem["solutions"]
            .as_array()
            .unwrap()
            .iter()
            .map(|own| &own["path"]);
        let paths = solutions.chain(problem["tools"].as_object().unwrap().values());
        let paths = paths.chain(problem["inputs"].as_array().unwrap());
        let mut own: Vec<&str> = paths.filter_map(Value::as_str).collect();
        // Each settings file has its position among the files as its URL.
        let position = problem["settings"]["url"]
            .as_str()
            .and_then(|url| url.rsplit('/').next());
        own.extend(position.map(|position| files[position.parse::<usize>().unwrap()]));
        if problem["cases"] == 0 {
            idle.extend(own.iter().map(|path| path.to_string()));
        }
        used.extend(own.into_iter().map(str::to_owned));
    }
    Listing {
        used,
        idle,
        said: format!("{} {}", listed["notes"], listed["errors"]),
    }
}

fn is_named_in(text: &str, file: &str) -> bool {
    text.split([' ', ',', '"', '`', ':', '\\'])
        .any(|word| word == file)
}

fn is_in(list: &str, file: &str) -> bool {
    list.split_whitespace().any(|known| known == file)
}

#[test]
fn adding_a_file_never_makes_another_vanish_without_a_note() {
    let first_seed: u64 = std::env::var("JUDGE_TEST_SEED").map_or(0, |seed| seed.parse().unwrap());
    let mut displaced = 0;
    for seed in first_seed * FOLDERS..(first_seed + 1) * FOLDERS {
        let (workspace, mut random) = (Workspace::empty(), Random { state: seed });
        let mut files: Vec<&str> = vec!["a.py", random.word_of(INPUTS)];
        workspace.write(files[0], "print(1)").write(files[1], "1");
        let mut readings = [&[][..], &["a"]].map(|args| (args, read(&workspace, args, &files)));
        while files.len() < FILES_IN_A_FOLDER {
            let list = [INPUTS, INPUTS, SOURCES, SOURCES, HELPERS][random.below(5)];
            let file = random.word_of(list);
            let inputs = files
                .iter()
                .filter(|file| file.to_lowercase().ends_with(".in"))
                .count();
            // Some file systems take two spellings for one name.
            if files.iter().any(|known| known.eq_ignore_ascii_case(file))
                || list == INPUTS && inputs == MOST_INPUTS
            {
                continue;
            }
            workspace.write(file, format!("url = 'https://example.com/{}'", files.len()));
            files.push(file);
            for (args, before) in &mut readings {
                let after = read(&workspace, args, &files);
                for gone in before.used.difference(&after.used) {
                    if before.idle.contains(gone) {
                        continue;
                    }
                    displaced += 1;
                    assert!(
                        is_named_in(&after.said, gone),
                        "seed {seed}: `list {args:?}` lost {gone} to the last of {files:?}: {}",
                        after.said
                    );
                }
                *before = after;
            }
            let (_, whole) = &readings[0];
            for file in files.iter().filter(|file| !is_in(SOURCES, file)) {
                let is_accounted_for = whole.used.contains(*file) || is_named_in(&whole.said, file);
                assert!(
                    is_accounted_for,
                    "seed {seed}: {file} among {files:?}: {}",
                    whole.said
                );
            }
        }
    }
    assert!(
        displaced > 0,
        "no file displaced another, so nothing was tested"
    );
}
