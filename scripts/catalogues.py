"""Keeps the gettext catalogues in step with the source. Run it through `scripts/translations`."""

import argparse
import sys
from collections.abc import Iterator
from pathlib import Path
from string import Formatter

from babel.messages.catalog import Catalog, Message
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).parent.parent
LOCALES = ROOT / "app" / "locales"
_SOURCES = {"app": ("**.py", "python"), "templates": ("**.*ml", "jinja2.ext:babel_extract")}
_KEYWORDS = {"_": None, "say": None, "message": None, "plural": (1, 2), "ngettext": (1, 2)}


def source_messages() -> Catalog:
    template = Catalog()
    for folder, method in _SOURCES.items():
        options = {method[0]: {"silent": "false"}}
        found = extract_from_dir(
            ROOT / folder, [method], options, _KEYWORDS, ["Translators:"], None, True
        )
        for path, _, text, comments, _ in found:
            template.add(text, locations=[(f"{folder}/{path}", None)], auto_comments=comments)
    for message in template:
        message.flags.discard("python-format")  # "95% interval" is no format string
    return template


def load(path: Path) -> Catalog:
    if not path.exists():
        return Catalog(path.stem, fuzzy=False, header_comment="# MCC Calculator")
    with path.open("rb") as file:
        return read_po(file)


def save(catalog: Catalog, path: Path) -> None:
    catalog.project, catalog.version = "MCC Calculator", ""
    catalog.msgid_bugs_address = catalog.language_team = ""
    if catalog.last_translator.startswith("FULL NAME"):
        catalog.last_translator = ""
    with path.open("wb") as file:
        write_po(file, catalog, width=100, ignore_obsolete=True, include_lineno=False)


def _placeholders(text: str) -> set[str]:
    return {name for _, name, _, _ in Formatter().parse(text) if name is not None}


def _fault(message: Message, found: Message | None, plurals: int) -> str | None:
    if not found or found.fuzzy or found.id != message.id:
        return "missing or out of date"
    forms = list(found.string) if message.pluralizable else [found.string]
    if not all(forms) or (message.pluralizable and len(forms) != plurals):
        return "not translated"
    wanted = _placeholders(message.id[1] if message.pluralizable else message.id)
    # A form for one or two may spell its number out.
    optional = {"count"} if message.pluralizable else set()
    try:
        if all(wanted - optional <= _placeholders(form) <= wanted for form in forms):
            return None
    except ValueError:
        pass
    return "placeholders differ"


def faults(catalog: Catalog, template: Catalog) -> Iterator[str]:
    for message in template:
        if message.id and (fault := _fault(message, catalog.get(message.id), catalog.num_plurals)):
            yield f"{fault}: {message.id!r}"
    yield from (f"no longer used: {x.id!r}" for x in catalog if x.id and x.id not in template)


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/translations")
    parser.add_argument("action", choices=["check", "update"])
    parser.add_argument("locales", nargs="*", help="such as pt_BR; `update` starts a new one")
    arguments = parser.parse_args()
    paths = [LOCALES / f"{name}.po" for name in arguments.locales] or sorted(LOCALES.glob("*.po"))
    template, failed = source_messages(), False
    for path in paths:
        catalog = load(path)
        if arguments.action == "update":
            catalog.update(template, update_creation_date=False)
            save(catalog, path)
            continue
        for fault in faults(catalog, template):
            print(f"{path.name}: {fault}")
            failed = True
    if arguments.action == "check" and not failed:
        print(f"{len(paths)} catalogues are complete, with {len(template)} messages each")
    sys.exit(failed)


if __name__ == "__main__":
    main()
