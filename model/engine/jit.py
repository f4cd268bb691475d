"""How the stepper is compiled and cached. With NUMBA_DISABLE_JIT=1 it runs as plain Python, for a debugger.

All that reaches into Numba is here, and tests/model/engine/test_jit.py tries each piece.
"""

import functools
import hashlib
from collections.abc import Callable
from pathlib import Path
from types import SimpleNamespace
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.extending import is_jitted

from model.designs.design import MOST_PARTS
from model.runs.forces import Kind
from model.runs.run import STEPS_PER_SECOND

_Function = TypeVar("_Function", bound=Callable[..., Any])
_HERE = Path(__file__).parent
_ARITHMETIC: dict[str, Any] = {"error_model": "numpy", "fastmath": {"contract"}}
"""A product and a sum may be fused, which only rounds less. Nothing is reordered."""
_KERNEL: dict[str, Any] = _ARITHMETIC | {"_nrt": False, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}


def _fingerprint() -> str:
    """Of everything that is compiled in."""
    sources = [
        path.read_bytes()
        for path in (
            *sorted(_HERE.rglob("*.py")),
            _HERE.parent / "geometry/board.py",
            _HERE.parent / "geometry/bodies.py",
        )
    ]
    return hashlib.sha256(
        repr((sources, list(Kind), STEPS_PER_SECOND, MOST_PARTS, numba.__version__)).encode()
    ).hexdigest()[:12]


def _is_plain(decorated: Any) -> bool:
    """Whether Numba has left it as Python."""
    return not is_jitted(decorated)


class _Unlinked(JITCodeLibrary):
    """A kernel's code, which is left as it is until an entry point takes it in.

    Numba would optimise each kernel and make machine code of it, together with all that it calls, at every level of
    calls. Nothing runs that code, and it takes as long as all the rest.
    """

    codegen = SimpleNamespace(set_env=lambda *_: None)

    def finalize(self) -> None:
        self._finalized = True

    def _get_module_for_linking(self) -> Any:
        callees_first: dict[Any, None] = {}

        def visit(library: Any) -> None:
            for callee in library._linking_libraries if isinstance(library, _Unlinked) else ():
                if callee not in callees_first:
                    visit(callee)
            callees_first[library] = None

        visit(self)
        own, *others = (JITCodeLibrary._get_module_for_linking(library) for library in reversed(callees_first))
        module = own.clone()
        for other in others:  # Only what has been called so far is taken from each.
            module.link_in(other, preserve=True)
        return module


class _KernelCompiler(Compiler):
    def compile_extra(self, function: Callable[..., Any]) -> Any:
        self.state.library = _Unlinked(self.state.targetctx.codegen(), function.__qualname__)
        return super().compile_extra(function)


def _compiled_once(function: _Function, **options: Any) -> _Function:
    """Numba would compile it again for each constant that it is called with, which takes a quarter longer.

    The public `register_jitable` avoids that too, but compiles it again for each caller's options, which is slower yet.
    """
    dispatcher: Any = numba.njit(**_KERNEL, **options, pipeline_class=_KernelCompiler)(function)
    if _is_plain(dispatcher):
        return function
    for_types = dispatcher.get_call_template
    dispatcher.get_call_template = lambda args, kws: for_types(tuple(map(numba.types.unliteral, args)), kws)
    return cast(_Function, dispatcher)


def kernel(function: _Function) -> _Function:
    """A function that only other compiled functions call. It allocates nothing, so it counts no references."""
    return _compiled_once(function)


def inlined(function: _Function) -> _Function:
    """A kernel of an inner loop that is too large for the compiler to inline unasked. Each use costs compile time."""
    return _compiled_once(function, forceinline=True)


def _interpreted(function: _Function) -> _Function:
    """As in compiled code, a record's fields are attributes, and a division by zero passes in silence."""

    @functools.wraps(function)
    def call(*arguments: Any) -> Any:
        with np.errstate(all="ignore"):
            return function(*(it.view(np.recarray) if _has_records(it) else it for it in arguments))

    return cast(_Function, call)


def _has_records(argument: object) -> bool:
    return isinstance(argument, np.ndarray) and argument.dtype.names is not None


def entry_point(function: _Function) -> _Function:
    """A function that Python calls: cached on disk, and run without the GIL."""
    # Numba checks only the function's own file for changes. It names the cache after the function,
    # so a name that covers every source file keeps an edit or an upgrade from running stale code.
    function.__qualname__ += f"_{_fingerprint()}"
    options: dict[str, Any] = _ARITHMETIC | {"nogil": True, "no_cfunc_wrapper": True}
    try:
        compiled = numba.njit(cache=True, **options)(function)
    except RuntimeError:  # Neither the install folder nor the user's cache folder can be written.
        compiled = numba.njit(**options)(function)
    return _interpreted(function) if _is_plain(compiled) else cast(_Function, compiled)


def is_cached(compiled: Any) -> bool:
    """Whether an entry point needs no compiling: it is in memory, or on disk for this source and this processor.

    Numba's own index is asked, since what makes it stale is the file's time in some versions and its content in others.
    """
    if _is_plain(compiled):
        return True
    index = getattr(compiled._cache, "_cache_file", None)
    processor = compiled.targetctx.codegen().magic_tuple()
    return bool(compiled.signatures) or bool(index and any(key[1] == processor for key in index._load_index()))
