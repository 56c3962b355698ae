//! Hand-made runs with fixed times, from which `tests.rs` makes the golden reports.

use std::time::Duration;

use crate::compare::{DiffRow, DiffSide};
use crate::error::Message;
use crate::hint::{AnswerFrom, Hint};
use crate::judge::summarise;
use crate::process::MIB;
use crate::results::{
    CaseResult, Detail, Excerpts, Finding, Run, ShardHeader, ShardProblem, SolutionNames,
    SolutionResult,
};
use crate::scoring::{
    Aggregate, Coverage, ExpectRule, Expectation, ExpectedScore, Group, ListedCase, Objective,
    Previous, Scheme, Score, ScoreTotals, Standing, UnpricedCases,
};
use crate::text::{escape, escape_lines};
use crate::verdict::Verdict;

fn passed_case(name: &str, cpu_ms: u64) -> CaseResult {
    // The figures are not round, so that the reports show how they round them.
    let cpu = Duration::from_micros(cpu_ms * 1000 + 250);
    CaseResult {
        cpu,
        wall: cpu + Duration::from_micros(1500),
        memory_kib: 2100 + cpu_ms * 37,
        ..CaseResult::without_a_run(name, "", Finding::accepted())
    }
}

fn failed_case(name: &str, cpu_ms: u64, verdict: Verdict, message: &str) -> CaseResult {
    let mut case = passed_case(name, cpu_ms);
    case.finding = Finding::new(verdict, message);
    case.excerpts.input = Some("3\n10 20 30".to_owned());
    case
}

/// `parts` are the text before, at and after the first difference.
fn diff_row(side: DiffSide, line: u64, parts: [&str; 3]) -> DiffRow {
    DiffRow {
        side,
        line,
        parts: parts.map(escape),
    }
}

fn wrong_answer(name: &str) -> CaseResult {
    let message = "line 2, token 2: expected 30, got 31";
    let mut case = failed_case(name, 4, Verdict::WrongAnswer, message);
    case.finding.diff = vec![
        diff_row(DiffSide::Both, 1, ["3", "", ""]),
        diff_row(DiffSide::Expected, 2, ["10 ", "30", " 60"]),
        diff_row(DiffSide::Got, 2, ["10 ", "31", " 61"]),
    ];
    case
}

fn too_slow(name: &str) -> CaseResult {
    failed_case(name, 2013, Verdict::TimeLimit, "used over 2 s of CPU time")
}

fn crash(name: &str) -> CaseResult {
    let message = "panicked at solutions/crash.rs:2:5: index out of bounds";
    let mut case = failed_case(name, 2, Verdict::RuntimeError, message);
    let stderr = "step 1\nstep 2\nstep 3\nstep 4\n\n\
        thread 'main' panicked at solutions/crash.rs:2:5:\n\
        index out of bounds: the len is 3 but the index is 3\n\
        note: run with `RUST_BACKTRACE=1` environment variable to display a backtrace";
    case.excerpts.stderr = Some(stderr.to_owned());
    case
}

fn with_points(case: CaseResult, points: f64, max: f64) -> CaseResult {
    CaseResult {
        score: Some(Score {
            points,
            max: Some(max),
        }),
        ..case
    }
}

/// Makes a problem's only solution, which is meant to pass.
fn sole_solution(problem: &str, mut cases: Vec<CaseResult>) -> SolutionResult {
    for case in &mut cases {
        case.path = format!("cases/{problem}/{}.in", case.name);
    }
    SolutionResult {
        problem: problem.to_owned(),
        solution: format!("solutions/{problem}.rs"),
        names: SolutionNames {
            short: format!("{problem}.rs"),
            is_usual: true,
            is_sole: true,
            problem_argument: problem.to_owned(),
        },
        verdict: Verdict::Accepted,
        expectation: Expectation::to_pass(),
        ok: false,
        leading_case: None,
        totals: ScoreTotals::default(),
        objective: None,
        message: None,
        warnings: Vec::new(),
        cases,
        time_limit: Duration::from_secs(2),
        memory_limit: 256 * MIB,
    }
}

/// Makes one of a problem's several solutions.
fn named_solution(problem: &str, file: &str, cases: Vec<CaseResult>) -> SolutionResult {
    let mut result = sole_solution(problem, cases);
    result.solution = format!("solutions/{problem}/{file}");
    result.names.short = file.to_owned();
    result.names.is_usual = false;
    result.names.is_sole = false;
    result
}

/// Makes a result into one that was never run, because it or a tool does not compile.
fn unbuilt(result: SolutionResult, verdict: Verdict, message: &str) -> SolutionResult {
    SolutionResult {
        verdict,
        message: Some(message.to_owned()),
        ..result
    }
}

fn expecting(result: SolutionResult, expectation: Expectation) -> SolutionResult {
    SolutionResult {
        expectation,
        ..result
    }
}

/// Works out each solution's verdict and points from its cases, as the judge does.
fn run_of(mut results: Vec<SolutionResult>, scheme: Option<&Scheme>) -> Run {
    for result in &mut results {
        summarise(result, scheme, Coverage::All);
    }
    Run {
        results,
        elapsed: Duration::from_millis(4321),
        ..Run::default()
    }
}

/// Gives a run the full excerpts that the judge keeps when it is asked for more detail.
pub fn in_detail(mut run: Run, detail: Detail) -> Run {
    run.detail = detail;
    for case in run.results.iter_mut().flat_map(|result| &mut result.cases) {
        if case.finding.passed() && detail != Detail::Everything {
            continue;
        }
        let excerpts = &mut case.excerpts;
        excerpts.is_full = true;
        excerpts.input.get_or_insert_with(|| "2\n1 2".to_owned());
        if excerpts.dialogue.is_some() {
            continue;
        }
        excerpts
            .output
            .get_or_insert_with(|| "3\n10 31 61".to_owned());
        if case.finding.verdict == Verdict::WrongAnswer {
            excerpts.answer = Some("3\n10 30 60".to_owned());
        }
    }
    run
}

/// Every case passes, but there are a close call, a debug print, a warning and a note.
pub fn passing() -> Run {
    let mut with_stderr = passed_case("2", 12);
    with_stderr.excerpts.stderr = Some("total = 3".to_owned());
    let mut near_limit = passed_case("large", 1840);
    near_limit.finding.hints.push(Hint::NearLimit {
        key: "time_limit",
        share: 0.92,
    });
    let mut sum = sole_solution("sum", vec![passed_case("1", 0), with_stderr, near_limit]);
    sum.warnings
        .push("solutions/sum.rs:4:9: warning: unused variable: `count`".to_owned());
    let greeting = sole_solution("greeting", vec![passed_case("sample", 1)]);
    let mut run = run_of(vec![greeting, sum], None);
    run.notes.push(Message::new(
        "cases/sum/3.in.txt is not judged",
        "rename it to 3.in",
    ));
    run
}

/// There are more failing problems than the brief report has blocks for.
pub fn verdicts() -> Run {
    let mut within_tolerance = wrong_answer("2");
    within_tolerance.finding.hints = vec![
        Hint::PassesUnder {
            settings: "at `tolerance = 1e-6`",
            largest_error: Some(2.5e-7),
        },
        Hint::SetIn("cases/wrong/problem.toml".to_owned()),
    ];
    let mut too_much_memory = failed_case(
        "1",
        310,
        Verdict::MemoryLimit,
        "used over 256 MiB of memory",
    );
    too_much_memory.memory_kib = 270_000;
    let mut too_much_output =
        failed_case("1", 95, Verdict::OutputLimit, "wrote over 64 MiB of output");
    too_much_output.excerpts.output = Some(format!("{}\n… (64 MiB in all)", "x".repeat(120)));
    let mut unanswered = failed_case("new", 3, Verdict::NoAnswer, "there is no answer");
    unanswered.excerpts.output = Some("60".to_owned());
    let add_answer = Hint::AddAnswer {
        file: "new.out".to_owned(),
        from: Some(AnswerFrom::ThisOutput),
    };
    unanswered.finding.hints.push(add_answer);
    let rejection = "cases/invalid/validator.rs rejects the input: n is too large";
    let mut invalid = failed_case("1", 5, Verdict::JudgeError, rejection);
    invalid
        .finding
        .hints
        .push(Hint::InvalidInput(Verdict::WrongAnswer));
    let results = vec![
        sole_solution("right", vec![passed_case("1", 1)]),
        sole_solution(
            "wrong",
            vec![
                passed_case("1", 2),
                within_tolerance,
                too_slow("3"),
                unanswered.clone(),
            ],
        ),
        sole_solution("crash", vec![crash("-1")]),
        sole_solution("loud", vec![too_much_output]),
        sole_solution("invalid", vec![invalid]),
        sole_solution("slow", vec![too_slow("1")]),
        sole_solution("large", vec![too_much_memory]),
        sole_solution("unanswered", vec![unanswered]),
        unbuilt(
            sole_solution("typo", Vec::new()),
            Verdict::CompileError,
            "error: expected `;`",
        ),
    ];
    run_of(results, None)
}

/// A solution has a long compiler message, and a broken checker stops two others.
pub fn compile_errors() -> Run {
    let mut message = "solutions/typo.rs: In function 'main':".to_owned();
    for line in 1..=7 {
        message += &format!("\nsolutions/typo.rs:{line}:5: error: 'x{line}' was not declared");
        message += &format!("\n    {line} |     x{line} = a < b && c;\n      |     ^~");
    }
    let mut typo = unbuilt(
        sole_solution("typo", Vec::new()),
        Verdict::CompileError,
        &message,
    );
    for line in 11..=17 {
        typo.warnings.push(format!(
            "solutions/typo.rs:{line}:9: warning: unused variable"
        ));
    }
    let mut results = vec![typo];
    for file in ["a.cpp", "b.py"] {
        let message = "cases/tour/checker.rs does not compile\n\nerror: not yet";
        let result = named_solution("tour", file, Vec::new());
        results.push(unbuilt(result, Verdict::JudgeError, message));
    }
    run_of(results, None)
}

/// A debug build fails a dialogue in its second pass, and prints traces on a case that passes.
pub fn interactive() -> Run {
    let mut traced = passed_case("1", 30);
    traced.excerpts.is_debug = true;
    traced.excerpts.stderr = Some("low = 1\nhigh = 100".to_owned());
    let message = "pass 2: interactor: 51 is not the number";
    let mut guessed = failed_case("2", 41, Verdict::WrongAnswer, message);
    guessed.pass = Some(2);
    guessed.finding.hints = vec![Hint::FloodedInteractor, Hint::OnlyWithChecks];
    let dialogue = "interactor: 100\nsolution:   ? 50\ninteractor: <\nsolution:   ! 51";
    guessed.excerpts = Excerpts {
        is_debug: true,
        input: Some("100 37".to_owned()),
        dialogue: Some(dialogue.to_owned()),
        stderr: Some("1\n2\n3\n4\n5\n6\nguessing 51".to_owned()),
        ..Excerpts::default()
    };
    let mut run = run_of(vec![sole_solution("guess", vec![traced, guessed])], None);
    run.is_debug = true;
    run
}

/// Returns three groups, of which the last earns nothing unless the first passes.
fn subtasks() -> Scheme {
    let group = |name: &str, points: f64, aggregate: Aggregate| Group {
        name: name.to_owned(),
        points: Some(points),
        aggregate,
        ..Group::default()
    };
    let groups = vec![
        group("1-small", 20.0, Aggregate::All),
        group("2-medium", 30.0, Aggregate::Sum),
        Group {
            requires: vec!["1-small".to_owned()],
            ..group("3-large", 50.0, Aggregate::Min)
        },
    ];
    let cases = ["1-small/a", "2-medium/a", "2-medium/b", "3-large/a"];
    Scheme::new(
        UnpricedCases::WorthNothing,
        groups,
        &cases.map(|name| ListedCase {
            name,
            own_points: None,
        }),
    )
}

/// Returns the cases of [`subtasks`], each with all of its points.
fn full_marks() -> Vec<CaseResult> {
    vec![
        with_points(passed_case("1-small/a", 1), 20.0, 20.0),
        with_points(passed_case("2-medium/a", 25), 15.0, 15.0),
        with_points(passed_case("2-medium/b", 31), 15.0, 15.0),
        with_points(passed_case("3-large/a", 640), 50.0, 50.0),
    ]
}

/// A solution on its own earns part of one group, and a failure blocks another group.
pub fn groups() -> Run {
    let mut cases = full_marks();
    cases[0] = with_points(wrong_answer("1-small/a"), 0.0, 20.0);
    cases[2] = with_points(passed_case("2-medium/b", 31), 7.5, 15.0);
    run_of(vec![sole_solution("tree", cases)], Some(&subtasks()))
}

/// Several solutions have entries under `[expect]`, of which some are met and some are not.
pub fn expectations() -> Run {
    let mut slow = full_marks();
    slow[3] = with_points(too_slow("3-large/a"), 0.0, 50.0);
    let mut partial = full_marks();
    partial[3] = with_points(passed_case("3-large/a", 700), 12.5, 50.0);
    let to_fail = Expectation::Verdict(vec![Verdict::TimeLimit, Verdict::RuntimeError]);
    let to_score = |low: f64, high: f64| {
        Expectation::Rules(vec![ExpectRule {
            score: Some(ExpectedScore::Between(low, high)),
            ..ExpectRule::default()
        }])
    };
    let typo = named_solution("tree", "typo.cpp", Vec::new());
    let results = vec![
        named_solution("tree", "model.cpp", full_marks()),
        expecting(
            named_solution("tree", "brute.py", slow.clone()),
            to_fail.clone(),
        ),
        expecting(named_solution("tree", "weak.cpp", full_marks()), to_fail),
        expecting(
            named_solution("tree", "half.cpp", slow),
            to_score(50.0, 50.0),
        ),
        expecting(
            named_solution("tree", "greedy.cpp", partial),
            to_score(70.0, 90.0),
        ),
        unbuilt(typo, Verdict::CompileError, "error: expected ';'"),
    ];
    run_of(results, Some(&subtasks()))
}

/// Gives a case of an optimisation problem its score, the best known score and its previous one.
fn with_standing(case: CaseResult, points: f64, best: f64, previous: Previous) -> CaseResult {
    let is_new_best = points == best && previous != Previous::Scored(best);
    CaseResult {
        score: Some(Score { points, max: None }),
        standing: Some(Standing {
            best: Some(best),
            is_new_best,
            previous,
        }),
        ..case
    }
}

/// Two solutions minimise a score, and stand against the best scores and their previous runs.
pub fn optimisation() -> Run {
    let annealing = vec![
        with_standing(
            passed_case("0000", 1500),
            1200.0,
            1200.0,
            Previous::Scored(1350.0),
        ),
        with_standing(
            passed_case("0001", 1510),
            48_250.5,
            45_000.0,
            Previous::Scored(46_000.0),
        ),
        with_standing(
            passed_case("0002", 1490),
            9100.0,
            9100.0,
            Previous::Scored(9100.0),
        ),
        with_standing(
            passed_case("0003", 1505),
            21_000.0,
            20_000.0,
            Previous::Failed,
        ),
    ];
    let greedy = vec![
        with_standing(passed_case("0000", 8), 1900.0, 1200.0, Previous::Unknown),
        with_standing(
            passed_case("0001", 60),
            61_000.0,
            45_000.0,
            Previous::Unknown,
        ),
        with_standing(too_slow("0002"), 0.0, 9100.0, Previous::Unknown),
        with_standing(
            passed_case("0003", 33),
            26_400.0,
            20_000.0,
            Previous::Unknown,
        ),
    ];
    let mut results = vec![
        named_solution("tour", "annealing.rs", annealing),
        named_solution("tour", "greedy.rs", greedy),
    ];
    for result in &mut results {
        result.objective = Some(Objective::Min);
    }
    let cases = ["0000", "0001", "0002", "0003"].map(|name| ListedCase {
        name,
        own_points: None,
    });
    run_of(
        results,
        Some(&Scheme::new(
            UnpricedCases::ScoredByChecker,
            Vec::new(),
            &cases,
        )),
    )
}

/// There are more cases than one band of the web page's grid holds, and many of them fail.
pub fn many_cases() -> Run {
    let mut cases = Vec::new();
    for number in 1..=52 {
        let name = number.to_string();
        if number % 7 == 0 {
            cases.push(too_slow(&name));
        } else {
            cases.push(passed_case(&name, number * 3));
        }
    }
    run_of(vec![sole_solution("many", cases)], None)
}

pub fn shard_header(problems: Vec<ShardProblem>) -> ShardHeader {
    ShardHeader {
        number: 2,
        count: 3,
        flags: vec!["--time-limit=2".to_owned()],
        problems,
        is_idle: false,
    }
}

/// The second of three shards has judged two of a problem's four cases.
pub fn shard() -> Run {
    let scheme = subtasks();
    let cases = vec![
        with_points(wrong_answer("1-small/a"), 0.0, 20.0),
        with_points(passed_case("2-medium/b", 31), 15.0, 15.0),
    ];
    let mut result = sole_solution("tree", cases);
    summarise(&mut result, Some(&scheme), Coverage::Shard);
    let problem = ShardProblem {
        name: "tree".to_owned(),
        cases: full_marks().into_iter().map(|case| case.name).collect(),
        is_whole: true,
        scheme: Some(scheme),
        digests: vec![("cases".to_owned(), "0123456789abcdef".to_owned())],
    };
    Run {
        results: vec![result],
        elapsed: Duration::from_millis(870),
        shard: Some(shard_header(vec![problem])),
        ..Run::default()
    }
}

/// One problem is judged and another cannot be, and then the user interrupts the run.
pub fn interrupted() -> Run {
    let mut run = run_of(vec![sole_solution("sum", vec![passed_case("1", 3)])], None);
    run.errors.push(Message::new(
        "cases/tree has no solution",
        "create solutions/tree.rs",
    ));
    run.interrupt();
    run
}

/// Names, outputs and messages have markup, quotes and control characters in them.
pub fn awkward_text() -> Run {
    let raw = "<b>&amp; \"two\" 'one' ]]> \\ é\t\0\x07\x1b[31m\r\u{a0}.";
    // The judge escapes the text of a finding or an excerpt before a report sees it.
    let message = format!("checker: {}", escape(raw));
    // A name in a rerun command has no apostrophe, which each system's shell quotes differently.
    let mut wrong = failed_case("<a> & \"b\"\x1b[1m", 7, Verdict::WrongAnswer, &message);
    wrong.finding.diff = vec![
        diff_row(DiffSide::Expected, 1_234_567, ["a < b ", "&&", " \"c\""]),
        diff_row(DiffSide::Got, 1_234_567, ["a < b ", "</u>\0", " \"c\""]),
    ];
    wrong.finding.hints.push(Hint::Explanation(escape(raw)));
    wrong.excerpts.input = Some(escape_lines(format!("{raw}\nsecond line")));
    wrong.excerpts.output = Some(escape_lines(b"<script>alert(1)</script>\xff"));
    wrong.excerpts.stderr = Some(escape_lines(raw));
    let cases = vec![wrong, too_slow("it's\x07<2>")];
    let mut judged = named_solution("a&b", "<x>\x07.cpp", cases);
    judged.warnings.push(format!("warning: {}", escape(raw)));
    let typo = named_solution("a&b", "\"y\".cpp", Vec::new());
    let typo = unbuilt(
        typo,
        Verdict::CompileError,
        &escape_lines(format!("error: {raw}")),
    );
    let mut run = run_of(vec![judged, typo], None);
    run.notes.push(Message::new(
        format!("a note on {raw}"),
        "try <this> & \"that\"",
    ));
    run.errors
        .push(Message::new(format!("cannot read {raw}\nsecond line"), raw));
    run
}
