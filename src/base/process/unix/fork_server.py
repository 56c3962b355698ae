# A fork server: it loads one Python script, and then runs it again and again, each time in a fork
# of this interpreter. That is many times quicker than starting Python anew.
#
# fork_server.rs starts this as `python -c THIS_SOURCE SCRIPT`, with a socket as its stdin. On that
# socket it exchanges the messages that wire.rs describes. Read the end of the file first.
#
# A fork has to do just what an ordinary start would. If this file cannot be sure of that, it exits
# before it greets the judge, which then starts the script in the ordinary way.

# This comes before any import, so that it holds only the globals that a new script would have.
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
# A script that uses one of these names could tell that it runs in a fork: it looks at the
# interpreter itself, or depends on how the interpreter shuts down.
FORK_REVEALING_NAMES = """__del__ weakref gc _getframe currentframe inspect traceback orig_argv
    getrusage""".split()
# A script with one of these texts may change what the name of a standard module means.
IMPORT_CHANGING_TEXTS = [b"sys.path", b"sys.modules", b"meta_path", b"addsitedir", b"import path"]
# Every message starts with seven words of 8 bytes.
HEADER_SIZE = 7 * 8


def decline_to_serve() -> None:
    """Exits without greeting the judge, so that the script gets an ordinary start."""
    os._exit(1)


def names_in(code: object) -> set:
    """Returns the global and attribute names that compiled code uses, in its nested functions too."""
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


def load_script(script: str) -> object:
    """Compiles the script, and imports what is safe to import ahead of it. Returns the compiled code."""
    folder = os.path.dirname(os.path.realpath(script))
    # `python -c` puts "" first on the path, where an ordinary start puts the script's folder.
    if sys.path[:1] == [""]:
        sys.path[0] = folder
    with open(script, "rb") as file:
        source = file.read()
    # An ordinary start prints the compiler's warnings in every run, which a fork would not.
    stderr, sys.stderr = sys.stderr, _io.StringIO()
    code = compile(source, script, "exec", dont_inherit=True)
    warnings, sys.stderr = sys.stderr.getvalue(), stderr
    if warnings or names_in(code).intersection(FORK_REVEALING_NAMES):
        decline_to_serve()
    # Unless the script's folder is hidden from imports, the name of a standard module may mean a
    # file beside the script.
    is_folder_hidden = sys.path_importer_cache.get(folder, True) is None
    if is_folder_hidden and not any(text in source for text in IMPORT_CHANGING_TEXTS):
        preload(source, script)
    return code


def new_main_module(script: str) -> object:
    """Makes the module `__main__` that an ordinary start would give the script."""
    main = type(sys)("__main__")
    loader = sys.modules["_frozen_importlib_external"].SourceFileLoader("__main__", script)
    vars(main).update(FRESH_GLOBALS, __file__=script, __loader__=loader)
    if sys.version_info < (3, 15):
        main.__cached__ = None
    return main


def hide_own_frames() -> None:
    """Keeps this file's frames, which lie below the script's, out of its recursion limit."""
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
    """Forks for each request of the judge. Returns only in a fork, ready to run the script."""
    judge_socket = _socket.socket(fileno=os.dup(0))

    def send_header(*words: int) -> None:
        message = b"".join(word.to_bytes(8, "little") for word in words)
        judge_socket.sendall(message.ljust(HEADER_SIZE, b"\0"))

    # `sys.stdin` is made anew, because the old one remembers that the socket cannot seek.
    with open(os.devnull, "rb") as null_device:
        os.dup2(null_device.fileno(), 0)
    stdin_options = dict(encoding=sys.stdin.encoding, errors=sys.stdin.errors, newline="\n", closefd=False)
    sys.stdin = sys.__stdin__ = open(0, **stdin_options)
    sys.stdin.buffer.raw.name = "<stdin>"
    # Freezing hides what is loaded from the garbage collector. By visiting those objects, the
    # collector would write to their pages, and so make each fork copy them.
    getattr(gc, "freeze", gc.collect)()
    # This is the greeting: a report with the process id in place of a status.
    send_header(0, os.getpid())
    while True:
        # A request's first word is the length of its body. The script's three streams come with it.
        header, ancillary, _, _ = judge_socket.recvmsg(HEADER_SIZE, 64, _socket.MSG_WAITALL)
        if not header:
            os._exit(0)
        body = judge_socket.recv(int.from_bytes(header[:8], "little"), _socket.MSG_WAITALL)
        stdio = memoryview(ancillary[0][2]).cast("i").tolist()
        child = os.fork()
        for number, descriptor in enumerate(stdio):
            if child == 0:
                os.dup2(descriptor, number)
            os.close(descriptor)
        if child == 0:
            judge_socket.close()
            # The fork gets a process group of its own, so that all it starts can be killed below.
            os.setpgid(0, 0)
            folder, *sys.argv = map(os.fsdecode, body.split(b"\0"))
            return os.chdir(folder)
        _, status, usage = os.wait4(child, 0)
        try:
            os.killpg(child, 9)
        except OSError:
            pass
        peak_kib = usage.ru_maxrss // (1024 if sys.platform == "darwin" else 1)
        # The words are: errno, wait status, exceeded limit, CPU microseconds, wall time, peak memory.
        send_header(0, status, 0, int((usage.ru_utime + usage.ru_stime) * 1e6), 0, peak_kib)


def flush_streams() -> bool:
    """Flushes the output, as Python does after a script's last line. Returns whether it worked."""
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
    if isinstance(value, GENERATOR_TYPE):
        # A generator expression has no `finally` to run.
        return value.gi_frame is not None and value.gi_code.co_name != "<genexpr>"
    return True


def is_exit_silent() -> bool:
    """Whether an ordinary exit would have nothing left to do that anyone could see."""
    if not CAN_FREEZE or atexit._ncallbacks() or sys.modules.keys() != modules_before_fork:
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


def exit_early_if_safe(status: object) -> None:
    """Exits at once if that changes nothing. Otherwise it returns, and Python exits in its own way.

    Taking the interpreter apart takes three times as long as all else in a short run.
    `status` is what the script passed to `sys.exit`, or -1 after an exception.
    """
    is_plain_status = status is None or type(status) in (int, bool) and 0 <= status < 256
    if flush_streams() and is_plain_status and is_exit_silent():
        os._exit(status or 0)
    if CAN_FREEZE:
        gc.unfreeze()


# Without `register_at_fork`, which came in Python 3.7, all forks would draw the same random numbers.
if not hasattr(os, "register_at_fork"):
    decline_to_serve()
# PyPy has no `freeze`, so there the script's objects cannot be told from the interpreter's.
CAN_FREEZE = hasattr(gc, "freeze")
GENERATOR_TYPE = type(number for number in ())
STDOUT, STDERR = sys.stdout, sys.stderr

code = load_script(sys.argv[1])
# PyPy's limit on recursion is only a rough one.
if sys.implementation.name == "cpython":
    hide_own_frames()
# This module's globals would be cleared if nothing held it.
server_module = sys.modules["__main__"]
modules_before_fork = set(sys.modules)
serve()
# Only a fork gets here.
sys.modules["__main__"] = new_main_module(sys.argv[0])
try:
    exec(code, vars(sys.modules["__main__"]))
except SystemExit as exit_request:
    exit_early_if_safe(exit_request.code)
    raise
except KeyboardInterrupt:
    exit_early_if_safe(-1)
    raise
except BaseException as error:
    exit_early_if_safe(-1)
    # The traceback starts at the script, as it would without this file.
    error.__traceback__ = error.__traceback__.tb_next
    sys.last_type, sys.last_value, sys.last_traceback = type(error), error, error.__traceback__
    sys.excepthook(type(error), error, error.__traceback__)
    sys.exit(1)
else:
    exit_early_if_safe(0)
