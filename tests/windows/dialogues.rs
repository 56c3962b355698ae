//! Tests of checkers and interactors on Windows.

use crate::support::has;
use crate::{c_program, solved_in_c};

#[test]
fn a_checker_decides() {
    let body = r#"int n; scanf("%d", &n); printf("1\n%d\n", n == 7 ? 0 : n - 1);"#;
    if !has("python") {
        return;
    }
    let Some(workspace) = solved_in_c(body) else {
        return;
    };
    let checker = "import sys\ntotal, printed = (open(path, 'rb').read() for path in sys.argv[1:3])\n\
        assert b'\\r' not in printed\nif sum(map(int, printed.split())) != int(total): sys.exit('a wrong sum')\n";
    workspace
        .write("cases/p/checker.py", checker)
        .write("cases/p/1.in", "5")
        .write("cases/p/2.in", "7");
    let report = workspace.report();
    report
        .verdicts("AC WA")
        .message(1, "a wrong sum")
        .outcome
        .never_says("\\r");
}

/// This interactor sends the case's two numbers. The second says how many times it then answers
/// `ping` with `pong`.
const INTERACTOR: &str = r#"int mode, lines; char line[99]; fscanf(fopen(words[1], "r"), "%d %d", &mode, &lines);
    _setmode(0, 0x8000); printf("%d %d\n", mode, lines); fflush(stdout);
    while (lines--) { if (!fgets(line, 99, stdin) || strcmp(line, "ping\n")) { fputs("no ping", stderr); return 1; } puts("pong"); fflush(stdout); }"#;
const PLAYER: &str = r#"int mode, lines; char word[99]; scanf("%d %d", &mode, &lines);
    if (mode == 1) puts("pang"), fflush(stdout);
    if (mode == 2) return 5;
    if (mode == 3) scanf("%s", word);
    if (mode == 4) { for (int i = 0; i < lines; i++) puts("ping"); fflush(stdout); while (scanf("%s", word) == 1) lines--; return lines; }
    while (lines--) { puts("ping"); fflush(stdout); if (scanf("%s", word) != 1) return 6; }"#;

#[test]
fn a_dialogue_is_judged_by_who_caused_its_end() {
    let Some(workspace) = solved_in_c(PLAYER) else {
        return;
    };
    workspace.write(
        "cases/p/interactor.c",
        format!("#include <io.h>\n{}", c_program(INTERACTOR)),
    );
    // The last case asks more than a pipe holds before it reads a reply.
    for (mode, lines) in [100, 1, 1, 1, 15_000].into_iter().enumerate() {
        workspace.write(&format!("cases/p/{mode}.in"), format!("{mode} {lines}"));
    }
    workspace.settings("time_limit = 2\n[cases.4]\ntime_limit = 30");
    workspace
        .report()
        .verdicts("AC WA RE TLE AC")
        .message(1, "no ping")
        .message(2, "exit status 5");
}
