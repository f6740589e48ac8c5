"""Import a module when it is first used, so that the mathematics needs NumPy alone."""

import pkgutil
import sys
from collections.abc import Callable
from importlib import import_module
from typing import Any


def import_on_use(
    package: str, **homes: str
) -> tuple[Callable[[str], Any], Callable[[], list[str]]]:
    """Return `__getattr__` and `__dir__` for a package.

    They offer its modules, and each name in `homes` from the module given for it.
    """

    def modules() -> list[str]:
        return [module.name for module in pkgutil.iter_modules(sys.modules[package].__path__)]

    def get(name: str) -> Any:
        if name in homes:
            return getattr(import_module(f"{package}.{homes[name]}"), name)
        if not name.startswith("_") and name in modules():
            return import_module(f"{package}.{name}")
        raise AttributeError(f"module {package!r} has no attribute {name!r}")

    return get, lambda: sorted({*vars(sys.modules[package]), *homes, *modules()})
