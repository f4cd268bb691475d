import re

import pytest

import translations
from translations import update
from translations.extraction import messages_in

HEADER = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=utf-8\\n"\n\n'


@pytest.fixture(scope="module")
def keys():
    return {translations.key(it.english[0], it.context) for _, it in messages_in(translations.FOLDER.parent)}


@pytest.mark.parametrize("language", ["de", "es"])
def test_german_and_spanish_are_whole(language, keys):
    assert len(keys) > 2000 and keys - translations.catalogue(language).forms.keys() == set()


@pytest.fixture
def project(tmp_path, monkeypatch):
    """One with a message of each kind, and a French catalogue that has just been begun."""
    folder = tmp_path / "translations"
    for file, text in {
        "model/a.py": 'Plural("{count} step", "{count} steps", count=2)\nRefusal("{thing} fell.", thing=1, field="x")',
        "dashboard/a.html": '{{ _("Run", context="noun") }}',
        "dashboard/a.js": '_("Stop");',
        "presets/a.json": '{"id": "not-a-word", "steps": [{"text": "Drop it {50 cm}, as $v_{0}$ says."}]}',
        "translations/slots.txt": "count: how many\nthing: a part's name",
        "translations/fr.po": HEADER + 'msgid "Stop"\nmsgstr "Arrêt"\n',
    }.items():
        (tmp_path / file).parent.mkdir(exist_ok=True)
        (tmp_path / file).write_text(text, "utf-8")
    for name, path in {"FOLDER": "", "TEMPLATE": "chainlab.pot", "SLOT_NOTES": "slots.txt"}.items():
        monkeypatch.setattr(update, name, folder / path)
    monkeypatch.setattr(translations, "FOLDER", folder)
    assert faults(check=False) is None
    return tmp_path


def faults(*, check=True):
    with pytest.raises(SystemExit) as ended:
        update.main(check=check)
    return ended.value.code


def change(file, old, new):
    assert old in file.read_text("utf-8")
    file.write_text(file.read_text("utf-8").replace(old, new), "utf-8")


def test_an_update_keeps_what_is_translated_and_notes_each_slot(project):
    text = (project / "translations/fr.po").read_text("utf-8")
    assert faults() is None and text.count("\nmsgid ") == 6
    assert "#. {thing}: a part's name" in text and "#. {50 cm}: an amount" in text and "#. {0}" not in text
    french = translations.catalogue.__wrapped__("fr")
    assert (french.forms, french.in_scripts) == ({"Stop": ("Arrêt",)}, {"Stop"})


@pytest.mark.parametrize(
    ("file", "old", "new", "said"),
    [
        ("dashboard/a.js", "Stop", "Halt", "out of date"),
        ("translations/fr.po", 'fell."\nmsgstr ""', 'fell."\nmsgstr "{chose} est tombé."', "must have the slots"),
        ("translations/fr.po", 'says."\nmsgstr ""', 'says."\nmsgstr "De 50 cm."', "must have the slots"),
        ("model/a.py", "thing=1", "other=1", "is given the slots"),
        ("model/a.py", '"{thing} fell."', 'f"{thing} fell."', "put together from pieces"),
        ("dashboard/a.html", '"Run"', '"Run" if a else "Go"', "put together from pieces"),
        ("translations/slots.txt", "thing:", "part:", "has no note"),
    ],
)
def test_the_check_names_what_is_wrong(project, file, old, new, said):
    change(project / file, old, new)
    assert said in faults()


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('"Arrêt"', '"Arrêt', r"line \d+: text must stand between"),
        ('"Arrêt"', "Arrêt", r"line \d+: text must stand between"),
        ('"Arrêt"', '"Arrêt"\ncomplet', r"line \d+: text must stand between"),
        ('msgstr "Arrêt"', "", r"line \d+: the entry here or above"),
        ("ê", "\udcea", "save it as UTF-8"),  # as Windows-1252 has it
        ("plural=", "plural=>", "Plural-Forms"),
        ("plural=", "plural=n ? 7 : ", "Plural-Forms"),
        ("nplurals=", "nplurals=x", "the entry here or above"),
    ],
)
def test_a_broken_file_is_named_and_left_as_it_is_and_shows_english(project, capsys, old, new, said):
    file = project / "translations/fr.po"
    file.write_bytes(broken := file.read_text("utf-8").replace(old, new).encode(errors="surrogateescape"))
    assert re.match(rf"fr\.po.*{said}", faults(check=False)) and file.read_bytes() == broken
    assert translations.catalogue.__wrapped__("fr").forms == {} and "fr.po" in capsys.readouterr().err


def test_a_file_as_notepad_saves_it_is_read(project):
    file = project / "translations/fr.po"
    file.write_text(file.read_text("utf-8"), "utf-8-sig", newline="\r\n")
    assert faults() is None and translations.catalogue.__wrapped__("fr").forms == {"Stop": ("Arrêt",)}


@pytest.mark.parametrize("name", ["fr_FR", "pt-BR", "french", "fr (1)", "xx"])
def test_a_file_that_is_not_named_by_a_language_is_not_offered(project, name):
    (project / "translations/fr.po").rename(project / f"translations/{name}.po")
    assert "language's code alone" in faults() and translations.languages.__wrapped__() == ("en",)


@pytest.mark.parametrize(
    ("language", "forms", "is_right"),
    [
        ("pl", ("jeden krok", "{count} kroki", "{count} kroków"), True),
        ("pl", ("{count} krok", "{count} kroki", "kroków"), False),
        ("ru", ("один шаг", "{count} шага", "{count} шагов"), False),  # The first is also for 21.
    ],
)
def test_only_a_form_for_one_number_may_leave_out_its_count(project, language, forms, is_right):
    (file := project / f"translations/{language}.po").write_bytes(update.TEMPLATE.read_bytes())
    assert faults(check=False) is None
    for number, text in enumerate(forms):
        change(file, f'msgstr[{number}] ""', f'msgstr[{number}] "{text}"')
    assert (faults() is None) == is_right
    known = translations.catalogue.__wrapped__(language)
    assert [known.forms["{count} step"][known.form_for(count)] for count in (1, 22, 12)] == list(forms)
