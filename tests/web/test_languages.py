import re

import pytest

from app.i18n import ngettext, speaking
from tests.catalogs import TRANSLATED, source_text, translations

PLACEHOLDER = re.compile(r"%\((\w+)\)s")


@pytest.fixture(scope="module")
def messages():
    return [message for message in source_text() if message.id]


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def faults(english, translated):
    """What is wrong with one form of a translation."""
    names = set(PLACEHOLDER.findall(english))
    if not translated:
        yield "missing"
    elif set(PLACEHOLDER.findall(translated)) != names:
        yield "placeholders differ"
    if "%" in PLACEHOLDER.sub("", translated.replace("%%", "")):
        yield "a lone %"


def test_the_check_of_a_translation_can_fail():
    assert [list(faults("%(n)s cases", text)) for text in ("", "%(m)s", "%(n)s 5%", "%(n)s 5%%")] == [
        ["missing"], ["placeholders differ"], ["a lone %"], [],
    ]  # fmt: skip


def test_the_english_itself_can_be_filled_in(messages):
    assert len(messages) > 500
    assert [text for message in messages for text in forms(message.id) if list(faults(text, text))] == []


@pytest.mark.parametrize("code", TRANSLATED)
def test_everything_is_translated_with_the_same_placeholders(messages, code):
    catalog, found = translations(code), []
    for message in messages:
        english, own = forms(message.id)[-1], catalog.get(message.id)
        texts = forms(own.string) if own and not own.fuzzy else [""]
        if message.pluralizable and len(texts) != catalog.num_plurals:
            found.append((english, "plural forms"))
        found += [(english, fault) for text in texts for fault in faults(english, text)]
    assert found == [], "run `make messages`, then translate"
    assert len(catalog) == len(messages), "run `make messages` to drop what is no longer used"


@pytest.mark.parametrize(
    ("accepted", "query", "code"),
    [
        ("pt-PT,pt;q=0.9,en;q=0.8", "", "pt-BR"),
        ("zh-TW", "", "zh-Hant"),
        ("de,ru;q=0.8,en;q=0.5", "", "ru"),
        ("de", "", "en"),
        ("ru", "?lang=pt-BR", "pt-BR"),
    ],
)
def test_the_language_is_the_one_asked_for_or_else_the_browsers(client, accepted, query, code):
    assert f'<html lang="{code}"' in client.get(f"/{query}", headers={"Accept-Language": accepted}).text


def test_messages_change_with_the_language_but_keys_codes_and_numbers_do_not(analyse):
    english, russian = (analyse(example="ten", lang=code) for code in ("en", "ru"))
    assert re.search("[а-я]", russian["notices"][0].pop("message"))
    del english["notices"][0]["message"]
    assert russian == english


def test_russian_has_three_plural_forms_and_groups_its_thousands():
    with speaking("ru"):
        texts = [ngettext("%(num)s case", "%(num)s cases", number) for number in (21, 3, 12_000)]
    assert len({text.split(" ")[-1] for text in texts}) == 3
    assert texts[2].startswith("12\u00a0000 ")
