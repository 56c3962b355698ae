def _make_importable(files):
    import sys
    from importlib.machinery import ModuleSpec

    class Bundled:
        def find_spec(self, name, path=None, target=None):
            stem = name.replace(".", "/")
            for file in (stem + "/__init__.py", stem + ".py"):
                if file in files:
                    spec = ModuleSpec(name, self, origin=file)
                    if file != stem + ".py":
                        spec.submodule_search_locations = [stem]
                    return spec

        def create_module(self, spec):
            return None

        def exec_module(self, module):
            file = module.__file__ = module.__spec__.origin
            exec(compile(files[file], file, "exec", dont_inherit=True), module.__dict__)

    sys.meta_path.insert(0, Bundled())


_make_importable(_bundled)
del _bundled, _make_importable

# The solution.
