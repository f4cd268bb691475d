"""State: Params that hold part of a session, and the methods that change them. It knows nothing of HTML."""

from contextlib import suppress
from typing import Any, TypeVar, cast

import param

from dashboard.session.page_memory import PageMemory
from dashboard.session.session import Session

_State = TypeVar("_State", bound="State")


class _Used(param.ClassSelector):  # type: ignore[type-arg]
    pass


def uses(kind: type[_State]) -> _State:
    """Declare a Param that holds the session's state of this kind, so that `param.depends` can follow its Params."""
    return cast(_State, _Used(class_=kind, instantiate=False, per_instance=False, allow_refs=False))


def used_by(owner: type[param.Parameterized], session: Session) -> dict[str, Any]:
    declared = owner.param.objects(instance=False)
    return {name: session.state(cast(Any, it.class_)) for name, it in declared.items() if isinstance(it, _Used)}


class State(param.Parameterized):
    def __init__(self, session: Session, **values: Any) -> None:
        self.session = session
        super().__init__(**used_by(type(self), session), **values)  # type: ignore[no-untyped-call]

    def remember(self, subject: str, *names: str) -> None:
        """Give these Params their stored values, and store each change. They hold JSON data."""
        locker = self.session.locker
        for name in names:
            with suppress(ValueError):  # A choice that is no longer offered leaves the default.
                setattr(self, name, locker.note(f"{subject}.{name}", getattr(self, name)))
            self.param.watch(lambda event: locker.set_note(f"{subject}.{event.name}", event.new), name)

    def remember_for_page(self, *names: str) -> None:
        """The same, but only for this page's next session, after a lost connection: a reload starts afresh."""
        self.session.state(PageMemory).keep(self, *names)
