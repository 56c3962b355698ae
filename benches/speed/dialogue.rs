//! An interactive problem against the same two programs on plain pipes.

use std::process::Stdio;

use crate::field::{Field, RELEASE};
use crate::timing::{Target, compare, run};

const ASKER: &str = "fn main() { let mut replies = std::io::stdin().lines(); \
    for number in 0..50_000 { println!(\"? {number}\"); replies.next().unwrap().unwrap(); } println!(\"!\") }";
const ANSWERER: &str = "fn main() { for query in std::io::stdin().lines().map(Result::unwrap) { \
    if query == \"!\" { break } println!(\"{}\", query.len()) } }";

pub fn measure() {
    let field = Field::new("solutions/p.rs", ASKER);
    field.write("cases/p/interactor.rs", ANSWERER);
    field.write("cases/p/1.in", "");
    field.write("cases/p/problem.toml", "time_limit = 20");
    field.compile("solutions/p.rs", "asker");
    field.compile("cases/p/interactor.rs", "answerer");
    let piped = || {
        let mut answerer = field.command("./answerer", &[]);
        let mut answerer = answerer
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .expect("the interactor");
        let (queries, replies) = answerer
            .stdin
            .take()
            .zip(answerer.stdout.take())
            .expect("its pipes");
        let asked = field
            .command("./asker", &[])
            .stdin(replies)
            .stdout(queries)
            .status();
        assert!(
            [asked, answerer.wait()]
                .into_iter()
                .all(|it| it.is_ok_and(|status| status.success()))
        );
    };
    let relayed = || run(&mut field.command(RELEASE, &["-j2"]));
    compare(
        "50,000 round trips / plain pipes",
        Target::AtMost(1.6),
        11,
        relayed,
        piped,
    );
}
