//! The verdicts that a case or a solution can get. Reports, settings and JSON all write a verdict
//! as its code, such as `AC` or `TLE`.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    /// The program crashed, or exited with a status other than 0.
    RuntimeError,
    CompileError,
    /// The problem is at fault, as when its checker crashes or an input is invalid.
    JudgeError,
    /// The case has no answer to compare the output with.
    NoAnswer,
}

impl Verdict {
    pub const ALL: [Verdict; 9] = [
        Verdict::Accepted,
        Verdict::WrongAnswer,
        Verdict::TimeLimit,
        Verdict::MemoryLimit,
        Verdict::OutputLimit,
        Verdict::RuntimeError,
        Verdict::CompileError,
        Verdict::JudgeError,
        Verdict::NoAnswer,
    ];

    pub fn code(self) -> &'static str {
        match self {
            Verdict::Accepted => "AC",
            Verdict::WrongAnswer => "WA",
            Verdict::TimeLimit => "TLE",
            Verdict::MemoryLimit => "MLE",
            Verdict::OutputLimit => "OLE",
            Verdict::RuntimeError => "RE",
            Verdict::CompileError => "CE",
            Verdict::JudgeError => "JE",
            Verdict::NoAnswer => "NA",
        }
    }

    /// Whether this is a failure for which the solution, and not the problem, is at fault.
    pub fn blames_solution(self) -> bool {
        !matches!(
            self,
            Verdict::Accepted | Verdict::JudgeError | Verdict::NoAnswer
        )
    }

    /// Lists verdicts as alternatives, as in "TLE or RE".
    pub fn either(verdicts: &[Verdict]) -> String {
        let codes: Vec<&str> = verdicts.iter().map(|verdict| verdict.code()).collect();
        codes.join(" or ")
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.code())
    }
}

impl<'de> Deserialize<'de> for Verdict {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let code = String::deserialize(deserializer)?;
        Verdict::ALL
            .into_iter()
            .find(|verdict| verdict.code() == code)
            .ok_or_else(|| de::Error::custom("an unknown verdict"))
    }
}

impl Serialize for Verdict {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.code())
    }
}
