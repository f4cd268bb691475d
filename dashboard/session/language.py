"""The language that a person has chosen. A page that is in another one is loaded again."""

from collections.abc import Iterator
from functools import cache

from babel import Locale

from dashboard.params import choice
from dashboard.session.session import Session
from dashboard.session.state import State
from translations import SOURCE_LANGUAGE, languages

AS_BROWSER = ""


@cache
def language_names() -> dict[str, str]:
    """By its code, each in its own words."""
    return {code: (Locale.parse(code).get_display_name() or code).capitalize() for code in languages()}


def best_language(*wanted: str) -> str:
    """The first that chainlab has, of lists such as "de-CH,de;q=0.9,en;q=0.8". Browsers put the best first."""

    def codes() -> Iterator[str]:
        return (it.split(";")[0].split("-")[0].strip().lower() for text in wanted for it in text.split(","))

    return next((code for code in codes() if code in languages()), SOURCE_LANGUAGE)


class LanguageSetting(State):
    chosen: str = choice([AS_BROWSER, *languages()])

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.remember("language", "chosen")
        if session.browser.chose_language and session.locker.note("language.chosen", None) is None:
            self.chosen = session.reader.language  # It was chosen before they said who they are.
