"""What the headings of a class list say about its columns."""

import re
from collections.abc import Sequence
from functools import lru_cache

from learning.classroom.names import unaccented

_WHOSE = "(legal|preferred|chosen|known|student|stu|pupil|learner|child|participant|attendee|member|user|schuler|s)*"
_OF_PUPIL = "(of(the)?(student|pupil|learner|child)|de?l?(eleve|alumn[oa]+|estudiante)|doaluno|ucznia|desschulers)?"
_KINDS = {
    "first": "(first|given|fore|christian|f)names?|(vor|ruf)namen?|prenoms?|voornaam|roepnaam|imie|imiona|fornamn"
    "|fornavn|etunimi|kutsumanimi|jmeno|keresztnev|prenume|primeironome|adi|имя|імя|ονομα|名",
    "last": "(last|family|sur|long|l)names?|(nach|familien|lang|zu)name|nomde(famille|naissance)|(primer)?apellidos?"
    "|cognoms?|cognome|sobrenome|apelido|achternaam|nazwisko|efternamn|etternavn|efternavn|sukunimi|prijmeni"
    "|vezeteknev|soyadi?|фамилия|прізвище|επωνυμο|姓",
    "particle": "(tussen|voor)voegsels?",
    "whole": "(full|team|display|sortable)?names?(originalname)?|students?|pupils?|learners?|participants?|child"
    "|(name)?(last|sur)(name)?(first|fore)(name)?(middle|mi?)?(name)?|first(name)?(and)?last(name)?|namevorname"
    "|nachnamevorname|schuler(in|innen)?|eleve?s?|alumn[oa]+s?|alun[oa]|alunn[oa]|estudiante|leerling|uczen|noms?"
    "|nom(et)?prenom|(nom|nombre|nome)(complet|completo)?|apellidos?y?nombres?|nombres?(y?apellidos?)?|cognomee?nome"
    "|imieinazwisko|nazwiskoi?imie|(volledige)?naam|namn|navn|nimi|nume|nev|adi?soyadi?|фио|名前|氏名|姓名|이름|성명"
    "|الاسم|שם",
    "bare first": "first|given|fore|christian",
    "bare last": "last|family",
    "id": "(sis|local|state|perm|org|orgdefined|unique|login|user|student|pupil|learner|participant)*"
    "(id|upn|uln|number|no|nr|num|username|login)+|adm(ission)?(no|number)|roll(no|number)|.*e?mail(addr|address)?"
    "|courriel|correo.*",
    "role": "role|rolle|rol|ruolo|roles",
}
_PATTERNS = {kind: re.compile(f"{_WHOSE}({words}){_OF_PUPIL}") for kind, words in _KINDS.items()}
_LONGEST = 60


@lru_cache(maxsize=4096)
def kind_of(heading: str) -> str:
    """
    >>> [kind_of(it) for it in ("Pupil's legal surname", "SIS User ID", "Teacher name", "Username", "Pupil 1")]
    ['last', 'id', '', 'id', '']
    """
    if len(heading) > _LONGEST or re.search(r"\d|@", heading):
        return ""
    letters = "".join(filter(str.isalpha, unaccented(re.sub(r"(?<=\w)\s*[(\[].*[)\]]", "", heading))))
    if letters.endswith("username"):
        return "id"
    return next((kind for kind, pattern in _PATTERNS.items() if pattern.fullmatch(letters)), "")


def columns_of(kind: str, headings: Sequence[str]) -> list[int]:
    return [place for place, heading in enumerate(headings) if kind_of(heading) == kind]


def name_columns(headings: Sequence[str]) -> list[int]:
    """Those that make up a name, in the order in which it is said."""
    first, last, whole = (columns_of(kind, headings)[:1] for kind in ("first", "last", "whole"))
    bare_first, bare_last = (columns_of(kind, headings)[:1] for kind in ("bare first", "bare last"))
    # Alone, "Christian" and "Given" are pupils.
    if (first or bare_first) and (last or bare_last):
        return (first or bare_first) + (last or bare_last)
    # Beside "Prénom", "Nom" is the last name; beside "Apellidos", "Nombre" is the first.
    return (first or whole) + (last or (whole if first else []))
