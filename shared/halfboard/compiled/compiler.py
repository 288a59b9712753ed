"""Decorators that compile a function on first import, and later load the result from disk."""

from collections.abc import Callable
from typing import Annotated, Any, TypeVar, cast, get_origin, get_type_hints

import numba
import numpy as np
from numba import types
from numpy.typing import NDArray

from halfboard.compiled.cache import cache_folder

Ints = Annotated[NDArray[np.int64], types.int64[::1]]
IntRows = Annotated[NDArray[np.int64], types.int64[:, ::1]]
Floats = Annotated[NDArray[np.float64], types.float64[::1]]
FloatRows = Annotated[NDArray[np.float64], types.float64[:, ::1]]

_Function = TypeVar("_Function", bound=Callable[..., Any])
_SCALARS = {int: types.int64, float: types.float64, bool: types.boolean}

numba.config.CACHE_DIR = str(cache_folder())  # type: ignore[attr-defined]


def compiled(function: _Function) -> _Function:
    return _jitted(function, is_inlined=False)


def inlined(function: _Function) -> _Function:
    """For the innermost loops, where passing wide tuples and counting references is the cost."""
    return _jitted(function, is_inlined=True)


def _jitted(function: _Function, *, is_inlined: bool) -> _Function:
    """The argument types come from the annotations, or numba would compile once for each caller."""
    hints = get_type_hints(function, include_extras=True)
    signature = tuple(_numba_type(hint) for name, hint in hints.items() if name != "return")
    jit = numba.njit(
        [signature], cache=True, nogil=True, error_model="numpy", forceinline=is_inlined
    )
    return cast(_Function, jit(function))


def _numba_type(hint: Any) -> Any:
    if get_origin(hint) is Annotated:
        return hint.__metadata__[0]
    if hint in _SCALARS:
        return _SCALARS[hint]
    fields = [_numba_type(each) for each in get_type_hints(hint, include_extras=True).values()]
    return types.BaseTuple.from_types(fields, hint)  # type: ignore[no-untyped-call]
