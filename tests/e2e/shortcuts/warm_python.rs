//! Tests that running a Python tool in a fork of a started interpreter changes no result.

use super::without_shortcuts;
use crate::support::{ECHO, Outcome, Workspace, has, python_minor_version};

/// A fork's parent is the interpreter, whose command has -c in it.
const TELLS_A_FORK: &str = "import os, subprocess\nprint(b'SAFE_TO' in subprocess.check_output(['ps', '-ww', '-o', 'args=', '-p', str(os.getppid())]))";

const PROGRAMS: [&str; 22] = [
    "print('first')\nout = open(1, 'w', closefd=False)\nout.write('second')",
    "import sys\nprint('first')\nout = open(sys.stdout.fileno(), 'w')\nout.write('second')",
    "import sys\nclass Writer:\n    def __del__(self, to=sys.stdout): to.write('last')\nout = Writer()",
    "from writer import Writer\nimport functools\n@functools.lru_cache(None)\ndef keep(kind): pass\nkeep(Writer)\nout = Writer()",
    "def steps():\n    try: yield\n    finally: print('closed')\nrunning = steps()\nnext(running)",
    "import atexit, os\natexit.register(os.write, 1, b'second')\nprint('first')",
    "import os, threading, time\nprint('first')\nthreading.Thread(target=lambda: (time.sleep(.3), os.write(1, b'second'))).start()",
    "import ctypes\nctypes.CDLL(None).puts(b'from C')",
    "import io, sys\nsys.stdout = io.TextIOWrapper(sys.stdout.buffer)\nprint('wrapped')",
    "import os\nprint('lost')\nos.write(1, b'kept')\nos._exit(0)",
    "import os\nprint('unwritable')\nos.close(1)",
    "import sys\nprint(1)\nsys.exit(256)",
    "import sys\nprint(1)\nsys.exit('a reason')",
    "def fail(): return [][1]\nfail()",
    "raise GeneratorExit",
    "def depth():\n    try: return depth() + 1\n    except RuntimeError: return 1\nprint(depth())",
    "import sys\nsys.setrecursionlimit(50)\ndef depth():\n    try: return depth() + 1\n    except RuntimeError: return 1\nprint(depth(), sys.getrecursionlimit())",
    "print(sorted(globals()), __spec__, __package__, __doc__, type(__builtins__))",
    "import sys\nprint(sys.stdin.name, sys.stdin.seekable(), repr(sys.stdin.read()), len(sys.argv))",
    "import os, sys\nsys.path.insert(0, os.path.join(os.path.dirname(__file__), '../../own'))\nimport statistics\nprint(statistics.__doc__[:4])",
    "import sys\nprint(1 is 1)\nsys.exit(3)",
    "import json, pickle\nclass Point: pass\nprint(json.dumps(type(pickle.loads(pickle.dumps(Point()))).__name__))",
];

/// Runs `judge accept` by means of `judge`, and returns all that it said and wrote.
fn accepted(workspace: &Workspace, judge: impl Fn(&[&str]) -> Outcome) -> String {
    let outcome = judge(&["accept", "p", "-j1"]);
    let answer = std::fs::read_to_string(workspace.path("cases/p/1.out")).ok();
    if answer.is_some() {
        workspace.remove("cases/p/1.out");
    }
    format!("{:?} {answer:?} {}", outcome.status, outcome.text())
}

#[test]
fn a_warm_interpreter_changes_no_result() {
    if !has("python3") {
        return;
    }
    let workspace = Workspace::empty();
    workspace
        .write("solutions/p.rs", ECHO)
        .write("cases/p/1.in", "1 2\n");
    workspace.write("own/statistics.py", "'mine'");
    workspace.write(
        "writer.py",
        "import os\nclass Writer:\n    def __del__(self, write=os.write): write(1, b'last')",
    );
    let both_ways = |program: &str| {
        workspace.write("cases/p/reference.py", program);
        let warm = accepted(&workspace, |args| workspace.judge(args));
        (
            warm,
            accepted(&workspace, |args| without_shortcuts(&workspace, args)),
        )
    };
    let (warm, cold) = both_ways(TELLS_A_FORK);
    assert_eq!(warm.contains("True"), python_minor_version() >= 7, "{warm}");
    assert!(cold.contains("False"), "{cold}");
    for program in PROGRAMS {
        let (warm, cold) = both_ways(program);
        assert_eq!(warm, cold, "{program}");
    }
}
