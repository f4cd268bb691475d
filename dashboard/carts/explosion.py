"""Two carts that a spring pushes apart."""

import param

from dashboard.carts.inputs import Mistyped, entered, remember_mistyped
from dashboard.params import held
from dashboard.session.session import Session
from dashboard.session.state import State
from learning.carts.lab import typed_inputs
from learning.carts.numbers import read_typed
from model.carts import Explosion


class ExplosionLab(State):
    is_open = param.Boolean()
    typed: dict[str, str] = held(typed_inputs(Explosion()), doc="The inputs in use, as a link would spell them.")
    mistyped: Mistyped = held({})

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.remember("carts.explosion", "is_open", "typed")
        remember_mistyped(self, "carts.explosion", Explosion)

    @property
    def carts(self) -> Explosion:
        return read_typed(Explosion, self.typed)

    def type_in(self, name: str, text: str) -> None:
        carts, mistyped = entered(self.carts, self.mistyped, {name: text}, self.session.reader)
        self.param.update(typed=typed_inputs(carts), mistyped=mistyped)

    def load(self, carts: Explosion) -> None:
        self.param.update(typed=typed_inputs(carts), mistyped={}, is_open=True)
