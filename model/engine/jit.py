"""How the stepper is compiled and cached. With NUMBA_DISABLE_JIT=1 it runs as plain Python, for a debugger.

All that reaches into Numba is here, and tests/model/engine/test_jit.py tries each piece.
"""

import functools
import hashlib
import operator
from collections.abc import Callable
from pathlib import Path
from types import SimpleNamespace
from typing import Any, TypeVar, cast

import numba
import numpy as np
from llvmlite import ir  # type: ignore[import-untyped]
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.extending import is_jitted, lower_builtin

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


def _index_from_the_start(access: Callable[..., Any], index: Any, *value: Any) -> None:
    """Numba would test every index of a record's table for being negative, to count it from the end. None is."""

    def lower(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        table, signed, *rest = signature.args
        is_pair = isinstance(signed, numba.types.UniTuple)
        unsigned = numba.types.UniTuple(numba.uint64, len(signed)) if is_pair else numba.uint64
        plain = signature.return_type(numba.types.Array(table.dtype, table.ndim, "C"), unsigned, *rest)
        place = context.cast(builder, arguments[1], signed, unsigned)
        return context.get_function(access, plain)(builder, (arguments[0], place, *arguments[2:]))

    lower_builtin(access, numba.types.NestedArray, index, *value)(lower)


for _index in (numba.types.Integer, numba.types.UniTuple):
    _index_from_the_start(operator.getitem, _index)
    _index_from_the_start(operator.setitem, _index, numba.types.Any)


def _field_at(pointer: Any) -> str | None:
    """A name for the field that this points to, if it is one. To LLVM a record is an array of bytes."""
    place = pointer.operands[0] if isinstance(pointer, ir.CastInstr) else None
    if isinstance(place, ir.GEPInstr) and isinstance(place.indices[-1], ir.Constant):
        record = getattr(place.pointer.type, "pointee", None)
        if isinstance(record, ir.ArrayType) and record.element == ir.IntType(8):
            return f"{place.indices[-1].constant} of {record.count}"
    return None


def _tell_fields_apart(module: Any) -> None:
    """Tell LLVM that writing one field changes no other. It would read each again after every write."""
    root, start = module.add_metadata(["fields"]), ir.IntType(64)(0)
    for block in (block for function in module.functions for block in function.blocks):
        for access in block.instructions:
            if isinstance(access, ir.LoadInstr | ir.StoreInstr) and (field := _field_at(access.operands[-1])):
                kind = module.add_metadata([field, root, start])
                access.set_metadata("tbaa", module.add_metadata([kind, kind, start]))


class _Unlinked(JITCodeLibrary):
    """A kernel's code, which is left as it is until an entry point takes it in.

    Numba would optimise each kernel and make machine code of it, together with all that it calls, at every level of
    calls. Nothing runs that code, and it takes as long as all the rest.
    """

    codegen = SimpleNamespace(set_env=lambda *_: None)

    def add_ir_module(self, module: Any) -> None:
        _tell_fields_apart(module)
        JITCodeLibrary.add_ir_module(self, module)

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
        offered = {function.name for function in own.functions if not function.is_declaration}
        for function in module.functions:  # LLVM takes nothing for granted of one that a linker could replace.
            if not function.is_declaration and function.name not in offered:
                function.linkage = "internal"
        return module


class _KernelCompiler(Compiler):
    def compile_extra(self, function: Callable[..., Any]) -> Any:
        self.state.library = _Unlinked(self.state.targetctx.codegen(), function.__qualname__)
        return Compiler.compile_extra(self, function)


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
