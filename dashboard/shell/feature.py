"""The Python half of a feature: per-visitor state, and the requests that its JavaScript may make."""

import inspect
from collections.abc import Callable
from types import UnionType
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar, get_args, get_origin

import param

from model.errors import Refusal, quote

if TYPE_CHECKING:
    from dashboard.shell.visitor import Visitor

_Method = TypeVar("_Method", bound=Callable[..., object])


def request(method: _Method) -> _Method:
    """Let the page call this method, as `ask("<folder>.<method>", {...})`. It may be async."""
    method.__dict__["request_signature"] = inspect.signature(method, eval_str=True)
    return method


class Feature(param.Parameterized):
    folder: ClassVar[str]
    """Its folder in `dashboard`, which holds its `main.js`, its stylesheets and an HTML file for each slot it fills."""

    def __init__(self, visitor: "Visitor") -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self.visitor = visitor

    @classmethod
    def template_values(cls) -> dict[str, object]:
        """Values for its HTML files. They are the same for every visitor."""
        return {}

    def tell(self, topic: str, data: object) -> None:
        """Send data unasked, to `onTold("<folder>.<topic>", ...)`."""
        self.visitor.send({"topic": f"{self.folder}.{topic}", "data": data})

    def close(self) -> None:
        """The visitor has gone: let go of whatever would outlive this object."""

    def answer(self, action: str, arguments: dict[str, Any]) -> object:
        """Call a request. A browser can send anything, so each argument is checked against its annotation."""
        method = getattr(type(self), action, None)
        signature = getattr(method, "request_signature", None)
        if method is None or signature is None:
            raise Refusal(f"There is no request {quote(action)}.")
        try:
            signature.bind(self, **arguments)
        except TypeError as error:
            raise Refusal(f"The request {quote(action)} is wrong: {error}.") from None
        for name, value in arguments.items():
            if not _fits(value, signature.parameters[name].annotation):
                raise Refusal(f"The request {quote(action)} cannot take {quote(value)} as {name}.")
        return method(self, **arguments)


def _fits(value: object, annotation: Any) -> bool:
    if isinstance(annotation, UnionType):
        return any(_fits(value, option) for option in get_args(annotation))
    if annotation is float:
        return type(value) in (int, float)
    if annotation in (object, Any):
        return True
    if type(value) is not (get_origin(annotation) or annotation):
        return False
    if isinstance(value, list | dict) and (inner := get_args(annotation)):
        return all(_fits(item, inner[-1]) for item in (value.values() if isinstance(value, dict) else value))
    return True
