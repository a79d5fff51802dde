"""The text that needs translating. Run as a script, it brings the .po files up to date."""

from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

from app.i18n import LANGUAGES, TRANSLATIONS

ROOT = Path(__file__).parent.parent
TRANSLATED = [code for code in LANGUAGES if code != "en"]
KEYWORDS = {"_": None, "later": None, "ngettext": (1, 2), "later_plural": (1, 2)}
SOURCES = {"app": ("**.py", "python"), "templates": ("**", "jinja2.ext:babel_extract")}


def source_text():
    found = Catalog(project="ROC Lab")
    for folder, method in SOURCES.items():
        for name, _, text, _, _ in extract_from_dir(ROOT / folder, [method], {"**": {"silent": "false"}}, KEYWORDS):
            found.add(text, locations=[(f"{folder}/{name}", None)])
    return found


def translations(code):
    path = TRANSLATIONS / f"{code}.po"
    if not path.exists():
        header = "# ROC Lab. Model-translated; corrections from native speakers are welcome."
        return Catalog(code.replace("-", "_"), header_comment=header, project="ROC Lab", fuzzy=False)
    with path.open("rb") as file:
        return read_po(file)


if __name__ == "__main__":
    TRANSLATIONS.mkdir(exist_ok=True)
    for code in TRANSLATED:
        catalog = translations(code)
        catalog.update(source_text(), no_fuzzy_matching=True, update_creation_date=False)
        with (TRANSLATIONS / f"{code}.po").open("wb") as file:
            write_po(file, catalog, width=0, ignore_obsolete=True, include_lineno=False)
        missing = sum(not all(message.string if message.pluralizable else [message.string]) for message in catalog)
        print(f"{code}: {missing} of {len(catalog)} left to translate")
