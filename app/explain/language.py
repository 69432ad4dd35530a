"""The languages on offer: one per .po file in `locales`, plus English."""

from collections.abc import Callable
from functools import cache, cached_property, lru_cache
from gettext import c2py
from importlib.resources import files
from typing import TYPE_CHECKING

from babel import Locale, UnknownLocaleError
from babel.lists import format_list
from babel.numbers import get_decimal_symbol
from markupsafe import Markup, escape

from .numbers import NumberFormat

if TYPE_CHECKING:
    from babel.messages.catalog import Catalog

_LOCALES = files(__name__.partition(".")[0]) / "locales"
_TRANSLATED = sorted(path.name[:-3] for path in _LOCALES.iterdir() if path.name.endswith(".po"))
CODES = ["en", *(name.replace("_", "-") for name in _TRANSLATED)]


def message(text: str) -> str:
    """Marks text for the catalogues where it is declared; `say` translates it where it is used."""
    return text


class Language:
    """Sentences and number formats. Messages are plain text with {named} placeholders."""

    def __init__(self, code: str, catalog: Catalog | None, numbers: Locale | None = None) -> None:
        locale = Locale.parse(code, sep="-")
        self.code, self._locale = code, locale
        self._regional = numbers
        self.tag = str(numbers).replace("_", "-") if numbers else code
        """The code, with the region if that writes numbers otherwise."""
        self._plural_form: Callable[[int], int] = c2py(catalog.plural_expr if catalog else "0")
        self._sentences: dict[str, str] = {}
        self._plurals: dict[str, list[str]] = {}
        for entry in catalog or ():
            if not entry.id or not entry.string or entry.fuzzy:
                continue
            if isinstance(entry.id, str):
                self._sentences[entry.id] = str(entry.string)
            elif all(entry.string):
                self._plurals[entry.id[0]] = list(entry.string)

    # Babel's data is slow to load, and a program may want the numbers alone.
    @cached_property
    def direction(self) -> str:
        return self._locale.text_direction

    @cached_property
    def numbers(self) -> NumberFormat:
        return NumberFormat(self._regional or self._locale)

    def __reduce__(self) -> tuple[object, ...]:
        """So that results can be pickled, as joblib and multiprocessing do."""
        return language, (self.code, self._regional)

    def say(self, text: str, /, **values: object) -> str:
        translated = self._sentences.get(text, text)
        return self._fill(translated, values) if values else translated

    def plural(self, one: str, many: str, count: int, /, **values: object) -> str:
        forms = self._plurals.get(one)
        text = forms[self._plural_form(count)] if forms else (one if count == 1 else many)
        return self._fill(text, {"count": count, **values})

    def join(self, names: list[str]) -> str:
        """A name in quotation marks is isolated already. Again, it would run left to right."""
        each = [name if "\u2068" in name else self.isolated(name) for name in names]
        return format_list(each, locale=self._locale)

    def isolated(self, text: str) -> str:
        """So that a signed number or a Latin name keeps its own order in right-to-left text."""
        return f"\u2068{text}\u2069" if self.direction == "rtl" else text

    def difference(self, a: str, b: str) -> str:
        return self.formula(f"{self.isolated(a)} − {self.isolated(b)}")

    def phrase(self, text: str) -> str:
        """It keeps the language's direction wherever it is put, even if it starts with a number."""
        return f"\u2067{text}\u2069" if self.direction == "rtl" else text

    def formula(self, text: str) -> str:
        """It runs from left to right in every language."""
        return f"\u2066{text}\u2069" if self.direction == "rtl" else text

    def _fill(self, text: str, values: dict[str, object]) -> str:
        for name, value in values.items():
            if isinstance(value, Markup):
                text = escape(text)
                continue
            if isinstance(value, int):
                value = values[name] = self.numbers.integer(value)
            if self.direction == "rtl":
                values[name] = self.isolated(str(value))
        return text.format(**values)


@cache
def _catalog(code: str) -> Catalog | None:
    """English needs none."""
    if code == "en":
        return None
    from babel.messages.pofile import read_po  # slow to load

    with (_LOCALES / f"{code.replace('-', '_')}.po").open("rb") as source:
        return read_po(source)


@cache
def language(code: str, numbers: Locale | None = None) -> Language:
    return Language(code, _catalog(code), numbers)


def _regional_numbers(code: str, tag: str) -> Locale | None:
    """The tag's region, if it marks decimals otherwise than the language does, as Mexico."""
    try:
        regional = Locale.parse(tag.strip().replace("_", "-"), sep="-")
    except ValueError, UnknownLocaleError:
        return None
    usual = Locale.parse(code, sep="-")
    return regional if get_decimal_symbol(regional) != get_decimal_symbol(usual) else None


@cache
def native_name(code: str) -> str:
    name = Locale.parse(code, sep="-").display_name or code
    return name[0].upper() + name[1:]


def nearest_code(tag: str) -> str | None:
    """The shipped language for a tag in any case and with _ or -, else one of its family."""
    wanted = tag.strip().lower().replace("_", "-")
    family = wanted.partition("-")[0]
    related = [code for code in CODES if code.lower().partition("-")[0] == family]
    return next(
        (code for code in related if code.lower() == wanted), related[0] if related else None
    )


@lru_cache(maxsize=256)
def negotiate(requested: str, accept_language: str) -> Language:
    """The `lang` parameter, else the best of the Accept-Language header, else English."""
    ranked = []
    for item in accept_language.split(","):
        tag, _, quality = item.replace(" ", "").partition(";q=")
        try:
            ranked.append((float(quality or 1), tag))
        except ValueError:
            continue
    accepted = [tag for weight, tag in sorted(ranked, key=lambda x: -x[0]) if weight > 0]
    code = next(filter(None, map(nearest_code, (requested, *accepted))), "en")
    regional = [
        x for x in (requested, *accepted) if nearest_code(x) == code and x.lower() != code.lower()
    ]
    numbers = _regional_numbers(code, regional[0]) if regional else None
    return language(code, numbers) if numbers else language(code)
