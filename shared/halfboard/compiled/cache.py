"""Where compiled code is kept. Asking does not import numba, which is slow to load."""

import hashlib
from contextlib import suppress
from pathlib import Path

import platformdirs

_PACKAGES = ("compiled", "belief", "bots/mind")
_WHOLE = "whole"


def cache_folder() -> Path:
    """Return one for each version of the code: numba misses a change in a function's callees."""
    library = Path(__file__).parents[1]
    digest = hashlib.sha256(bytes(library))
    for path in sorted(path for name in _PACKAGES for path in (library / name).rglob("*.py")):
        digest.update(path.read_bytes())
    return platformdirs.user_cache_path("halfboard") / "compiled" / digest.hexdigest()[:16]


def is_compiled() -> bool:
    """The folder alone would not tell, since compiling may have been cut short."""
    return (cache_folder() / _WHOLE).exists()


def note_compiled() -> None:
    with suppress(OSError):  # numba then keeps its code elsewhere, or compiles each time
        (cache_folder() / _WHOLE).touch()
