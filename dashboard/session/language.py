"""The language that a person has chosen. A page that is in another one is loaded again."""

from functools import cache

from babel import Locale

from dashboard.params import choice
from dashboard.session.session import Session
from dashboard.session.state import State
from translations import languages

AS_BROWSER = ""


@cache
def language_names() -> dict[str, str]:
    """By its code, each in its own words."""
    return {code: (Locale.parse(code).get_display_name() or code).capitalize() for code in languages()}


class LanguageSetting(State):
    chosen: str = choice([AS_BROWSER, *languages()])

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.remember("language", "chosen")
        if session.browser.chose_language and session.locker.note("language.chosen", None) is None:
            self.chosen = session.reader.language  # It was chosen before they said who they are.
