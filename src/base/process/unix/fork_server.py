# Runs one script again and again, each time in a fork of this interpreter.
# It speaks the messages of wire.rs, on the socket that is its stdin.
#
# A fork has to do just what an ordinary start would. If this file cannot be sure of that, it exits
# before it greets the judge, which then starts the script in the ordinary way.
FRESH_GLOBALS = dict(globals())

import _ast
import _io
import _socket
import atexit
import gc
import os
import resource  # `os.wait4` would load this later, and it would pass for a module of the script's.
import sys

# Loading these has no effect that a script could miss. `random` seeds itself anew in each fork.
SAFE_TO_PRELOAD = """argparse array bisect collections copy dataclasses decimal enum fractions functools
    heapq io itertools json math operator os pathlib random re statistics string sys time typing
    __future__""".split()
# A script with one of these looks at the interpreter itself, or depends on how it is taken apart.
TELLS_A_FORK = """__del__ weakref gc _getframe currentframe inspect traceback orig_argv
    getrusage""".split()
# A script with one of these may change what the name of a standard module means.
STEERS_IMPORTS = [b"sys.path", b"sys.modules", b"meta_path", b"addsitedir", b"import path"]
HEADER_SIZE = 7 * 8


def step_aside() -> None:
    os._exit(1)


def names_in(code: object) -> set:
    names = set(code.co_names)
    for constant in code.co_consts:
        if isinstance(constant, type(code)):
            names |= names_in(constant)
    return names


def preload(source: bytes, script: str) -> None:
    """Imports the script's standard modules, up to the first module that is not known to be safe."""
    for statement in compile(source, script, "exec", _ast.PyCF_ONLY_AST, True).body:
        if isinstance(statement, _ast.Import):
            modules = [alias.name for alias in statement.names]
        elif isinstance(statement, _ast.ImportFrom):
            modules = ["." * statement.level + (statement.module or "")]
        else:
            continue
        for module in modules:
            if module not in SAFE_TO_PRELOAD:
                return
            __import__(module)


def load(script: str) -> object:
    folder = os.path.dirname(os.path.realpath(script))
    if sys.path[:1] == [""]:
        sys.path[0] = folder
    with open(script, "rb") as file:
        source = file.read()
    # An ordinary start prints the compiler's warnings in every run.
    stderr, sys.stderr = sys.stderr, _io.StringIO()
    code = compile(source, script, "exec", dont_inherit=True)
    warnings, sys.stderr = sys.stderr.getvalue(), stderr
    if warnings or names_in(code).intersection(TELLS_A_FORK):
        step_aside()
    # Unless its folder is hidden, a standard module's name may mean a neighbour of the script.
    is_folder_hidden = sys.path_importer_cache.get(folder, True) is None
    if is_folder_hidden and not any(sign in source for sign in STEERS_IMPORTS):
        preload(source, script)
    return code


def new_main_module(script: str) -> object:
    main = type(sys)("__main__")
    loader = sys.modules["_frozen_importlib_external"].SourceFileLoader("__main__", script)
    vars(main).update(FRESH_GLOBALS, __file__=script, __loader__=loader)
    if sys.version_info < (3, 15):
        main.__cached__ = None
    return main


def hide_own_frames() -> None:
    """This file's frames lie below the script's, and must not count against its recursion limit."""
    get_limit, set_limit = sys.getrecursionlimit, sys.setrecursionlimit
    # Versions differ in whether the call of `exec` counts, so the room that is left is measured.
    probe = "def depth():\n try: return depth() + 1\n except RecursionError: return 1\nroom = depth()"
    measured = {}
    exec(probe, measured)
    # A script's own top level is one frame, and this function's frame will be gone.
    own_frames = get_limit() - measured["room"] - 2
    set_limit(get_limit() + own_frames)
    sys.getrecursionlimit = lambda: get_limit() - own_frames
    sys.setrecursionlimit = lambda limit: set_limit(
        limit + own_frames if 0 < limit < 1 << 30 else limit
    )


def serve() -> None:
    """Returns only in a fork, which is then ready to run the script."""
    judge = _socket.socket(fileno=os.dup(0))

    def say(*words: int) -> None:
        message = b"".join(word.to_bytes(8, "little") for word in words)
        judge.sendall(message.ljust(HEADER_SIZE, b"\0"))

    # The old stdin has learnt that it cannot seek.
    with open(os.devnull, "rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    manner = dict(encoding=sys.stdin.encoding, errors=sys.stdin.errors, newline="\n", closefd=False)
    sys.stdin = sys.__stdin__ = open(0, **manner)
    sys.stdin.buffer.raw.name = "<stdin>"
    # A collector that visits what is loaded would copy all of it into each fork.
    getattr(gc, "freeze", gc.collect)()
    say(0, os.getpid())
    while True:
        header, control, _, _ = judge.recvmsg(HEADER_SIZE, 64, _socket.MSG_WAITALL)
        if not header:
            os._exit(0)
        body = judge.recv(int.from_bytes(header[:8], "little"), _socket.MSG_WAITALL)
        stdio = memoryview(control[0][2]).cast("i").tolist()
        child = os.fork()
        for number, descriptor in enumerate(stdio):
            if child == 0:
                os.dup2(descriptor, number)
            os.close(descriptor)
        if child == 0:
            judge.close()
            os.setpgid(0, 0)
            folder, *sys.argv = map(os.fsdecode, body.split(b"\0"))
            return os.chdir(folder)
        _, status, used = os.wait4(child, 0)
        try:
            os.killpg(child, 9)
        except OSError:
            pass
        peak_kib = used.ru_maxrss // (1024 if sys.platform == "darwin" else 1)
        say(0, status, 0, int((used.ru_utime + used.ru_stime) * 1e6), 0, peak_kib)


def flush_streams() -> bool:
    """Python does this as soon as a script's last line has run. Returns whether it worked."""
    try:
        sys.stderr.flush()
        sys.stdout.flush()
    except Exception:
        return False
    return True


def has_work_at_exit(value: object) -> bool:
    """Whether destroying a value could write something or run the script's code."""
    if isinstance(value, _io._IOBase):
        is_in_memory = isinstance(value, (_io.StringIO, _io.BytesIO))
        return not is_in_memory and not value.closed and value.writable()
    if isinstance(value, GENERATOR):
        # A generator expression has no `finally` to run.
        return value.gi_frame is not None and value.gi_code.co_name != "<genexpr>"
    return True


def is_exit_silent() -> bool:
    """Whether an ordinary exit would have nothing left to do that anyone could see."""
    if not CAN_FREEZE or atexit._ncallbacks() or sys.modules.keys() != preloaded:
        return False
    if sys.stdout is not STDOUT or sys.stderr is not STDERR:
        return False
    # The interpreter's own objects are frozen, so these are the script's.
    values = gc.get_objects()
    finalised_types = {kind for kind in set(map(type, values)) if hasattr(kind, "__del__")}
    try:
        return not any(has_work_at_exit(value) for value in values if type(value) in finalised_types)
    except Exception:
        return False


def finish(status: object) -> None:
    """Taking the interpreter apart takes three times as long as all else, so this exits at once
    where that changes nothing. Otherwise it returns, and Python exits in its own way."""
    is_plain_status = status is None or type(status) in (int, bool) and 0 <= status < 256
    if flush_streams() and is_plain_status and is_exit_silent():
        os._exit(status or 0)
    if CAN_FREEZE:
        gc.unfreeze()


# Without this, which came in Python 3.7, all forks would draw the same random numbers.
if not hasattr(os, "register_at_fork"):
    step_aside()
# PyPy has no `freeze`, so there the script's objects cannot be told from the interpreter's.
CAN_FREEZE = hasattr(gc, "freeze")
GENERATOR = type(number for number in ())
STDOUT, STDERR = sys.stdout, sys.stderr

code = load(sys.argv[1])
# PyPy's limit on recursion is only a rough one.
if sys.implementation.name == "cpython":
    hide_own_frames()
# This module's globals would be cleared if nothing held it.
server = sys.modules["__main__"]
preloaded = set(sys.modules)
serve()
sys.modules["__main__"] = new_main_module(sys.argv[0])
try:
    exec(code, vars(sys.modules["__main__"]))
except SystemExit as ending:
    finish(ending.code)
    raise
except KeyboardInterrupt:
    finish(-1)
    raise
except BaseException as error:
    finish(-1)
    # The traceback starts at the script, as it would without this file.
    error.__traceback__ = error.__traceback__.tb_next
    sys.last_type, sys.last_value, sys.last_traceback = type(error), error, error.__traceback__
    sys.excepthook(type(error), error, error.__traceback__)
    sys.exit(1)
else:
    finish(0)
