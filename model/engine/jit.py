"""How the stepper is compiled and cached."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba

from model.design import MOST_PARTS
from model.run import STEPS_PER_SECOND

_Function = TypeVar("_Function", bound=Callable[..., Any])
_HERE = Path(__file__).parent
_ARITHMETIC: dict[str, Any] = {"error_model": "numpy", "fastmath": {"contract"}}
"""A product and a sum may be fused, which only rounds less. Nothing is reordered."""
_KERNEL: dict[str, Any] = _ARITHMETIC | {"_nrt": False, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}


def _fingerprint() -> str:
    """Of everything that is compiled in."""
    sources = [
        path.read_bytes()
        for path in (*sorted(_HERE.glob("*.py")), _HERE.parent / "board.py", _HERE.parent / "bodies.py")
    ]
    return hashlib.sha256(repr((sources, STEPS_PER_SECOND, MOST_PARTS, numba.__version__)).encode()).hexdigest()[:12]


def _compiled_once(function: _Function, **options: Any) -> _Function:
    """Numba would compile it again for each constant that it is called with, which takes a quarter longer."""
    dispatcher: Any = numba.njit(**_KERNEL, **options)(function)
    for_types = dispatcher.get_call_template
    dispatcher.get_call_template = lambda args, kws: for_types(tuple(map(numba.types.unliteral, args)), kws)
    return cast(_Function, dispatcher)


def kernel(function: _Function) -> _Function:
    """A function that only other compiled functions call. It allocates nothing, so it counts no references."""
    return _compiled_once(function)


def inlined(function: _Function) -> _Function:
    """A kernel of an inner loop that is too large for the compiler to inline unasked. Each use costs compile time."""
    return _compiled_once(function, forceinline=True)


def entry_point(function: _Function) -> _Function:
    """A function that Python calls: cached on disk, and run without the GIL."""
    # Numba checks only the function's own file for changes. It names the cache after the function,
    # so a name that covers every source file keeps an edit or an upgrade from running stale code.
    function.__qualname__ += f"_{_fingerprint()}"
    options: dict[str, Any] = _ARITHMETIC | {"nogil": True, "no_cfunc_wrapper": True}
    try:
        return cast(_Function, numba.njit(cache=True, **options)(function))
    except RuntimeError:  # Neither the install folder nor the user's cache folder can be written.
        return cast(_Function, numba.njit(**options)(function))


def is_cached(compiled: Any) -> bool:
    """Whether an entry point is in memory, or on disk for this source and this processor.

    Numba's own index is asked, since what makes it stale is the file's time in some versions and its content in others.
    """
    index = getattr(compiled._cache, "_cache_file", None)
    processor = compiled.targetctx.codegen().magic_tuple()
    return bool(compiled.signatures) or bool(index and any(key[1] == processor for key in index._load_index()))
