import gettext
import io
import re
from string import Formatter

import pytest

from idatui.examples import get_bundled_examples
from idatui.i18n import _, format_thousands, get_locale_language, override_language
from scripts import update_translations as catalogue
from tests.tui.app_driver import open_tracer

ENGLISH = re.compile(
    r"\b(the|and|is|of|to|with|step|steps|cut|goal|next|visit|prune|this|for|not|it|from|give)\b",
    re.IGNORECASE,
)


def get_plural_forms(text):
    return [text] if isinstance(text, str) else list(text)


def test_every_message_is_translated_with_the_same_placeholders():
    def get_placeholders(text):
        return sorted(
            {field[1:] for field in Formatter().parse(text) if field[1] is not None}, key=str
        )

    spanish = catalogue.read_catalog()
    messages = catalogue.extract_messages()
    assert len(messages) > 500
    for message in messages:
        assert message in spanish, (
            f"run python -m scripts.update_translations, and translate {message!r}"
        )
        for source, target in zip(
            get_plural_forms(message), get_plural_forms(spanish[message].string), strict=True
        ):
            assert target, f"{source!r} is not translated"
            assert get_placeholders(source) == get_placeholders(target)


def test_the_catalogue_is_compiled_and_holds_nothing_stale():
    def load_translations(data):
        return gettext.GNUTranslations(io.BytesIO(data))._catalog | {"": None}

    spanish = catalogue.read_catalog()
    assert load_translations(catalogue.MO_PATH.read_bytes()) == load_translations(
        catalogue.compile_catalog(spanish)
    )
    external_ids = {each.id for each in spanish if catalogue.EXTERNAL_COMMENT in each.user_comments}
    assert {each.id for each in spanish if each.id} == {
        *catalogue.extract_messages(),
        *external_ids,
    }


@pytest.mark.parametrize(
    ("variables", "language"),
    [
        ({}, "en"),
        ({"LANG": "es_MX.UTF-8"}, "es"),
        ({"LANG": "es_ES.UTF-8", "LC_ALL": "C"}, "en"),
        ({"LANGUAGE": "en_US:es", "LANG": "es_ES"}, "en"),
        ({"LANGUAGE": "ca:es:en", "LANG": "en_US.UTF-8"}, "es"),
        ({"LANGUAGE": "es", "LANG": "C.UTF-8"}, "es"),
        ({"LANGUAGE": "es"}, "en"),
        ({"LANGUAGE": "es", "LC_ALL": "C"}, "en"),
        ({"LANGUAGE": "es", "LC_MESSAGES": "POSIX", "LANG": "es_ES"}, "en"),
        ({"LANGUAGE": "C:es", "LANG": "es_ES"}, "en"),
        ({"LANGUAGE": "fr", "LANG": "es_ES"}, "en"),
        ({"LC_MESSAGES": "es@euro", "LANG": "C"}, "es"),
        ({"LC_ALL": "en_US", "LC_MESSAGES": "es_ES"}, "en"),
        ({"LANG": "esu_US"}, "en"),
        ({"LANG": "fr_FR.UTF-8"}, "en"),
    ],
)
def test_the_locale_chooses(variables, language, monkeypatch):
    for name in "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG":
        monkeypatch.setenv(name, variables.get(name, ""))
    assert get_locale_language() == language


def test_spanish_thousands_are_not_taken_for_decimals():
    with override_language("es"):
        assert format_thousands(1500).split() == ["1", "500"]


@pytest.mark.parametrize(
    "args",
    [
        "--help",
        "check --help",
        "trace --help",
        "list",
        "solve rounding-up",
        "solve eight-easy --order given",
        "trace romania --algorithm astar",
        "compare lecture",
        "audit inconsistent",
        "solve",
        "solve cup --jso",
        "solve cup extra",
        "solve cup --max-seconds x",
        "solve cup --heuristic",
        "trace cup --format x",
        "solve .",
    ],
)
def test_commands_speak_spanish(idatui, args):
    done = idatui(*args.split(), LANG="es_ES.UTF-8")
    text = done.stdout + done.stderr
    assert text.strip()
    assert not ENGLISH.search(re.sub(r"\S*\w-\S+|--\w+", "", text))
    assert max(map(len, done.stdout.splitlines()), default=0) <= 80 or "trace" in args


@pytest.mark.parametrize(
    "args",
    [
        "solve eight-easy --json",
        "trace eight-easy --format answer",
        "exercise --seed 3",
        "trace lecture --format csv",
    ],
)
def test_json_and_files_are_the_same_in_each_language(idatui, args):
    assert idatui(*args.split(), "--lang", "es").stdout == idatui(*args.split()).stdout != ""


def test_the_flag_wins_over_the_locale(idatui):
    assert "cheapest" in idatui("--lang", "en", "solve", "swamp", LANG="es_ES.UTF-8").stdout


@pytest.mark.parametrize(
    ("file", "presses"),
    [
        ("wall-in-the-way", "? escape s escape b escape g escape tab tab tab x escape W escape"),
        ("wall-in-the-way", "end v i ? escape escape d escape e ? escape space r escape e q"),
        ("lecture", "space space a tab tab a a a space a space t a t ? escape"),
        ("eight-easy", "space space H e ? escape e t 1"),
        ("pocket-cube", "space end"),
    ],
)
async def test_screen_is_in_spanish(file, presses):
    with override_language("es"):
        async with open_tracer(file) as driver:
            for key in ["", *presses.split()]:
                assert not ENGLISH.search(screen := await driver.press(key)), screen


@pytest.mark.parametrize("language", ["en", "es"])
async def test_notes_and_footer_fit_80_by_24(language):
    slow_examples = ("rubik", "korf-55", "ferry")
    with override_language(language):
        for file in get_bundled_examples():
            if file not in slow_examples:
                async with open_tracer(file) as driver:
                    last_word = driver.session.document.note.split()[-1]
                    assert last_word + " " in driver.text.replace("│", " "), driver.text
        async with open_tracer() as driver:
            footer = driver.text.split("\n")[-1]
            for key, label in ("p", "rounding"), ("^p", "menu"), ("?", "help"), ("q", "quit"):
                assert f" {key} {_(label)}" in footer
