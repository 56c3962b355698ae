//! Holds what a judge printed, and has assertions on it that show all of it when they fail.

use std::process::Output;

use serde_json::Value;

/// How a command ended, and what it printed.
#[derive(Debug)]
pub struct Outcome {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Outcome {
    fn from(output: Output) -> Self {
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert!(!stderr.contains("panicked at src/"), "{stderr}");
        Self {
            status: output.status.code(),
            stdout,
            stderr,
        }
    }
}

impl Outcome {
    pub fn text(&self) -> String {
        format!("{}{}", self.stdout, self.stderr)
    }

    #[track_caller]
    pub fn exits(&self, status: i32) -> &Self {
        assert_eq!(self.status, Some(status), "{}", self.text());
        self
    }

    #[track_caller]
    pub fn says(&self, words: &str) -> &Self {
        assert!(
            self.text().contains(words),
            "no {words:?} in:\n{}",
            self.text()
        );
        self
    }

    #[track_caller]
    pub fn never_says(&self, words: &str) -> &Self {
        assert!(
            !self.text().contains(words),
            "{words:?} in:\n{}",
            self.text()
        );
        self
    }
}

/// The outcome of a command that printed JSON. Its methods number the cases of all solutions
/// together, from 0.
pub struct Report {
    pub json: Value,
    pub outcome: Outcome,
}

impl From<Outcome> for Report {
    fn from(outcome: Outcome) -> Self {
        let json: Value =
            serde_json::from_str(&outcome.stdout).unwrap_or_else(|_| panic!("{}", outcome.text()));
        assert_eq!(json["ok"], outcome.status == Some(0), "{}", outcome.text());
        Self { json, outcome }
    }
}

impl Report {
    pub fn results(&self) -> &[Value] {
        self.json["results"].as_array().unwrap()
    }

    /// Returns the cases of all solutions, in order.
    pub fn cases(&self) -> Vec<&Value> {
        self.results()
            .iter()
            .flat_map(|result| result["cases"].as_array().unwrap())
            .collect()
    }

    /// Returns the text that each case has in the field `name`.
    pub fn field(&self, name: &str) -> Vec<&str> {
        self.cases()
            .into_iter()
            .map(|case| case[name].as_str().unwrap_or_default())
            .collect()
    }

    /// Asserts the verdict of each case. `expected` is a list such as `"AC WA"`.
    #[track_caller]
    pub fn verdicts(&self, expected: &str) -> &Self {
        assert_eq!(
            self.field("verdict").join(" "),
            expected,
            "{}",
            self.outcome.text()
        );
        self
    }

    #[track_caller]
    pub fn solution_verdicts(&self, expected: &str) -> &Self {
        let verdicts: Vec<&str> = self
            .results()
            .iter()
            .map(|result| result["verdict"].as_str().unwrap())
            .collect();
        assert_eq!(verdicts.join(" "), expected, "{}", self.outcome.text());
        self
    }

    /// Asserts that the message of a case contains `words`.
    #[track_caller]
    pub fn message(&self, case: usize, words: &str) -> &Self {
        assert!(
            self.field("message")[case].contains(words),
            "no {words:?} in:\n{}",
            self.cases()[case]
        );
        self
    }

    pub fn hints(&self, case: usize) -> Vec<&str> {
        self.cases()[case]["hints"]
            .as_array()
            .unwrap()
            .iter()
            .map(|hint| hint.as_str().unwrap())
            .collect()
    }

    /// Asserts that one of the hints of a case contains `words`.
    #[track_caller]
    pub fn hint(&self, case: usize, words: &str) -> &Self {
        assert!(
            self.hints(case).iter().any(|hint| hint.contains(words)),
            "no {words:?} in:\n{}",
            self.cases()[case]
        );
        self
    }

    /// Returns the JSON without the times and memory, which differ from run to run.
    pub fn without_measurements(&self) -> Value {
        let mut json = self.json.clone();
        for result in json["results"].as_array_mut().unwrap() {
            for case in result["cases"].as_array_mut().unwrap() {
                for key in ["cpu_ms", "wall_ms", "memory_kib"] {
                    case[key].take();
                }
            }
        }
        json
    }

    pub fn number(&self, case: usize, name: &str) -> f64 {
        self.cases()[case][name].as_f64().unwrap()
    }

    #[track_caller]
    pub fn exits(&self, status: i32) -> &Self {
        self.outcome.exits(status);
        self
    }
}
