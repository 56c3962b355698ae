# While a Python bundle is checked, this makes the user's files look absent, however their paths
# are put together. It guards against mistakes, not against a program that tries to evade it.
import builtins
import errno
import io
import os
import sys
import _io

SYSTEM_FOLDERS = "/dev /proc /sys /etc /bin /sbin /lib /lib64 /usr/bin /usr/lib /usr/include /usr/share /System"

real_lstat = os.lstat
# The program may use all that is in these. Each ends with a separator.
visible_folders = []
# The program may make its own files in these, and in the folders on the way to a visible one.
temporary_folders = ["/tmp/", "/var/tmp/"]


def as_folder(path):
    return os.path.join(os.path.normcase(os.path.abspath(os.fsdecode(path))), "")


def is_hidden(path, is_replaced=False):
    """Tells whether the path has to look absent. `is_replaced` means that it is overwritten."""
    # A file descriptor is no path.
    if not isinstance(path, (str, bytes)) and not hasattr(path, "__fspath__"):
        return False
    folder = as_folder(path)
    # The way to a visible folder has to be visible too.
    if any(folder.startswith(known) or known.startswith(folder) for known in visible_folders):
        return False
    if folder in temporary_folders:
        return False
    parent = os.path.dirname(os.path.dirname(folder))
    if as_folder(parent) != folder and is_hidden(parent):
        return True
    if not is_replaced:
        try:
            real_lstat(path)
            return True
        except (OSError, ValueError):
            pass
    # Whatever is there later is the program's own work, such as a temporary file.
    visible_folders.append(folder)
    return False


def refuse(path):
    raise FileNotFoundError(errno.ENOENT, "An online judge does not have your file", os.fsdecode(path))


class Guarded:
    """Wraps a function that takes a path first. Unlike a function, it never binds as a method."""

    def __init__(self, function):
        self.function = function
        self.__name__ = function.__name__

    def __call__(self, *arguments, **options):
        path = arguments[0] if arguments else options.get("file", options.get("path"))
        mode = arguments[1] if len(arguments) > 1 else options.get("mode")
        is_replaced = isinstance(mode, str) and "w" in mode
        if options.get("dir_fd") is None and is_hidden(path, is_replaced):
            return False if self.__name__ == "access" else refuse(path)
        return self.function(*arguments, **options)


class GuardedFileIO(io.FileIO):
    def __init__(self, file, mode="r", *arguments, **options):
        if is_hidden(file, "w" in mode):
            refuse(file)
        super().__init__(file, mode, *arguments, **options)


def report_without_this_file(kind, error, trace):
    """Prints a traceback without this file's frames, since the last one is taken for the crash."""
    import traceback

    files = [frame[0] for frame in traceback.extract_tb(trace)]
    limit = files.index(__file__) if __file__ in files else None
    traceback.print_exception(kind, error, trace, limit)


def install(libraries, standard_folders, provided):
    """Hides all but the system, these folders and the packages that the online judge provides."""
    installed = [folder for folder in sys.path if "-packages" in folder]
    names = provided + [name + ".py" for name in provided]
    copies = [os.path.join(folder, name) for folder in sys.path for name in names]
    copies = [path for path in copies if os.path.exists(path)]
    system = SYSTEM_FOLDERS.split() + [os.devnull, sys.executable, os.environ.get("SYSTEMROOT")]
    for path in [os.getcwd()] + libraries + standard_folders + installed + copies + system:
        if path:
            visible_folders.append(as_folder(path))
            # The user's copy of a provided package is behind a link.
            visible_folders.append(as_folder(os.path.realpath(path)))
    # The home folder changes only now, since Python needed the real one to find installed packages.
    os.environ["HOME"] = os.environ["USERPROFILE"] = os.path.join(os.path.dirname(__file__), "home")

    # The import system calls the modules that are behind `io` and `os`.
    for module in (builtins, io, _io, os, sys.modules[os.name]):
        for name in ("open", "open_code", "stat", "lstat", "access", "listdir", "scandir", "mkdir"):
            if hasattr(module, name):
                setattr(module, name, Guarded(getattr(module, name)))
    io.FileIO = _io.FileIO = GuardedFileIO
    sys.excepthook = report_without_this_file
