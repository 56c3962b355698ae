# Python loads this at start-up. It moves the program's folder behind the standard library,
# so that a solution named statistics.py does not stand in for that module in its siblings.
import os
import site
import sys

# An installation's own start-up files still have to run, before a solution could pass for one.
sys.path[:] = [folder for folder in sys.path if folder != os.path.dirname(__file__)]
this = sys.modules.pop("sitecustomize")
try:
    import sitecustomize
except ImportError:
    sys.modules["sitecustomize"] = this
if site.ENABLE_USER_SITE:
    site.execusercustomize()
    site.ENABLE_USER_SITE = False

# The standard library looks for these to learn that it runs on Windows or on Java.
if os.name == "posix":
    sys.modules.update(dict.fromkeys(["msvcrt", "winreg", "_winapi", "org"]))

# A grader imports the solution by a name of its own choosing.
solution, _, names = os.environ.pop("JUDGE_PYTHON_SOLUTION", "").rpartition("\n")
if solution:
    from importlib.machinery import PathFinder, SourceFileLoader
    from importlib.util import spec_from_file_location

    installed = list(sys.path)

    class Solution:
        @staticmethod
        def find_spec(name, *_):
            if name in names.split() and not PathFinder.find_spec(name, installed):
                return spec_from_file_location(name, solution, loader=SourceFileLoader(name, solution))

    sys.meta_path.insert(0, Solution)

hidden, *libraries = os.environ.pop("JUDGE_PYTHON_FOLDERS", "").split("\n")
if hidden:
    sys.path_importer_cache[hidden] = None
# With the separator, a folder is not taken for the hidden one.
sys.path += [folder + os.sep for folder in libraries]

# A program that finds its own folder, as with `__file__[:-3] + ".out"`, could overwrite the answer
# that it is about to be judged by.
workspace, _, cache = os.environ.pop("JUDGE_PYTHON_GUARDED", "").partition("\n")
if workspace and hasattr(sys, "addaudithook"):

    def guard_answers(event: str, arguments: tuple) -> None:
        if event != "open" or isinstance(arguments[0], int):
            return
        if not arguments[2] & (os.O_WRONLY | os.O_RDWR):
            return
        path = os.path.realpath(os.fsdecode(arguments[0]))
        stem, extension = os.path.splitext(path)
        is_users = path.startswith(workspace) and not path.startswith(cache)
        has_input = extension in (".out", ".ans") and os.path.isfile(stem + ".in")
        if is_users and has_input and os.path.isfile(path):
            raise PermissionError("%s is a case's answer, so it may not be overwritten" % path)

    sys.addaudithook(guard_answers)

# An online judge has the standard library and what it provides, but not what the user installed.
provided = os.environ.pop("JUDGE_PYTHON_PROVIDED", "").split("\n")
if len(provided) > 1:
    from importlib.machinery import PathFinder

    prefixes = (sys.base_prefix, sys.base_exec_prefix)
    present = [it for it in sys.path if it.startswith(prefixes) and "-packages" not in it]
    present = [it for it in present if not it.endswith(os.sep)] + [it + os.sep for it in libraries]

    class OnlyWhatIsProvided:
        @staticmethod
        def find_spec(name, path=None, *_):
            if path is not None or name in provided or PathFinder.find_spec(name, present):
                return None
            # A provided package has its own dependencies.
            frame = sys._getframe()
            while frame and str(frame.f_globals.get("__name__")).split(".")[0] not in provided[1:]:
                frame = frame.f_back
            if not frame:
                missing = ModuleNotFoundError if sys.version_info >= (3, 6) else ImportError
                raise missing("No module named %r" % name, name=name)

    sys.meta_path.insert(sys.meta_path.index(PathFinder), OnlyWhatIsProvided)

    # The judge puts this module beside the bundle.
    import _judge_hide_files

    _judge_hide_files.install(libraries, present, provided[1:])
