# Python loads this at start-up, before a solution or a tool, because start_up.rs puts it on
# PYTHONPATH. That file also sets the JUDGE_PYTHON_* variables, which main() reads and removes.
# The items in each variable are separated by line breaks. This has to run on Python 3.4.
import os
import site
import sys


def run_installed_start_up_files():
    """Runs the installation's own sitecustomize and usercustomize, before a solution with one
    of those names could pass for them."""
    sys.path[:] = [folder for folder in sys.path if folder != os.path.dirname(__file__)]
    try:
        import sitecustomize
    except ImportError:
        sys.modules["sitecustomize"] = this_module
    if site.ENABLE_USER_SITE:
        site.execusercustomize()
        site.ENABLE_USER_SITE = False


def block_modules_of_other_systems():
    """The standard library tries to import these to learn whether it runs on Windows or on Java,
    so a solution with such a name must not be found."""
    if os.name == "posix":
        for name in ["msvcrt", "winreg", "_winapi", "org"]:
            sys.modules[name] = None


def let_grader_import_solution(solution_path, names):
    """Makes an import of any of the names load the solution, unless such a module is installed.
    A grader imports the solution by a name of its own choosing."""
    from importlib.machinery import PathFinder, SourceFileLoader
    from importlib.util import spec_from_file_location

    installed_folders = list(sys.path)

    class SolutionFinder:
        @staticmethod
        def find_spec(name, *_):
            if name not in names or PathFinder.find_spec(name, installed_folders):
                return None
            loader = SourceFileLoader(name, solution_path)
            return spec_from_file_location(name, solution_path, loader=loader)

    sys.meta_path.insert(0, SolutionFinder)


def put_libraries_last(hidden_folder, library_folders):
    """Moves the program's folder behind the standard library, so that a solution named
    statistics.py does not stand in for that module in its siblings."""
    # Python puts the program's folder first on sys.path later on. This makes it find nothing there.
    if hidden_folder:
        sys.path_importer_cache[hidden_folder] = None
    # With a separator at its end, a folder is not taken for the hidden one.
    sys.path += [folder + os.sep for folder in library_folders]


def guard_answers(workspace, cache):
    """Refuses writes to the workspace's answers. A program that finds its own folder, as with
    `__file__[:-3] + ".out"`, could overwrite the answer that it is about to be judged by."""

    def refuse_writes_to_answers(event, arguments):
        if event != "open":
            return
        file = arguments[0]
        flags = arguments[2]
        is_descriptor = isinstance(file, int)
        if is_descriptor or not flags & (os.O_WRONLY | os.O_RDWR):
            return
        path = os.path.realpath(os.fsdecode(file))
        stem, extension = os.path.splitext(path)
        is_users = path.startswith(workspace) and not path.startswith(cache)
        has_input = extension in (".out", ".ans") and os.path.isfile(stem + ".in")
        if is_users and has_input and os.path.isfile(path):
            raise PermissionError("%s is a case's answer, so it may not be overwritten" % path)

    # Audit hooks exist from Python 3.8 on.
    if hasattr(sys, "addaudithook"):
        sys.addaudithook(refuse_writes_to_answers)


def is_standard_library_folder(folder):
    is_in_installation = folder.startswith((sys.base_prefix, sys.base_exec_prefix))
    holds_installed_packages = "-packages" in folder
    is_users_library = folder.endswith(os.sep)
    return is_in_installation and not holds_installed_packages and not is_users_library


def is_called_from(packages):
    """Tells whether code of one of the packages is on the call stack."""
    frame = sys._getframe()
    while frame:
        module_name = str(frame.f_globals.get("__name__"))
        if module_name.split(".")[0] in packages:
            return True
        frame = frame.f_back
    return False


def act_as_online_judge(provided_packages, library_folders):
    """Hides what the user installed. An online judge has only the standard library and the
    packages that it provides."""
    from importlib.machinery import PathFinder

    allowed_folders = [folder for folder in sys.path if is_standard_library_folder(folder)]
    allowed_folders += [folder + os.sep for folder in library_folders]

    class OnlyWhatIsProvided:
        # Returning None lets the import go on as usual.
        @staticmethod
        def find_spec(name, path=None, *_):
            is_submodule = path is not None
            if is_submodule or name in provided_packages or PathFinder.find_spec(name, allowed_folders):
                return None
            # A provided package has its own dependencies.
            if is_called_from(provided_packages):
                return None
            error_type = ModuleNotFoundError if sys.version_info >= (3, 6) else ImportError
            raise error_type("No module named %r" % name, name=name)

    sys.meta_path.insert(sys.meta_path.index(PathFinder), OnlyWhatIsProvided)

    # The judge puts this module beside the bundle.
    import _judge_hide_files

    _judge_hide_files.install(library_folders, allowed_folders, provided_packages)


def main():
    run_installed_start_up_files()
    block_modules_of_other_systems()

    solution_path, _, names = os.environ.pop("JUDGE_PYTHON_SOLUTION", "").rpartition("\n")
    if solution_path:
        let_grader_import_solution(solution_path, names.split())

    hidden_folder, *library_folders = os.environ.pop("JUDGE_PYTHON_FOLDERS", "").split("\n")
    put_libraries_last(hidden_folder, library_folders)

    workspace, _, cache = os.environ.pop("JUDGE_PYTHON_GUARDED", "").partition("\n")
    if workspace:
        guard_answers(workspace, cache)

    # The list has at least one item if the variable is set, even for a judge with no packages.
    _, *provided_packages = os.environ.pop("JUDGE_PYTHON_PROVIDED", "").split("\n")
    if provided_packages:
        act_as_online_judge(provided_packages, library_folders)


# This module gives up its name, so that the installation's own sitecustomize can be imported.
this_module = sys.modules.pop("sitecustomize")
main()
