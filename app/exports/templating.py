"""Templates, with one Jinja environment for each language."""

import re
import textwrap
from collections.abc import MutableMapping
from functools import cache
from importlib.resources import files
from typing import Any

from jinja2 import BytecodeCache, Environment, FunctionLoader, StrictUndefined
from jinja2.bccache import Bucket
from markupsafe import Markup, escape

from ..charts.canvas import Chart
from ..charts.cases import shows_dots
from ..explain import steps, terms, whatif
from ..explain.interpretation import undefined_reason
from ..explain.language import CODES, Language, language, native_name
from ..explain.runs import mean_and_sd
from ..explain.sampling import no_test
from ..teaching.emails import EMAILS
from ..teaching.examples import EXAMPLES
from ..version import __version__

_TEMPLATES = files(f"{__name__.partition('.')[0]}.templates")
_STATIC = files(f"{__name__.partition('.')[0]}.static")
_AS_GIVEN = Markup('<span translate="no">%s</span>')
"""A user's name for a class, model or column is neither translated nor reordered."""


COMPILED: dict[str, Any] = {}
"""The code of each template that has been compiled. It is the same in every language."""


class _SharedBytecode(BytecodeCache):
    def load_bytecode(self, bucket: Bucket) -> None:
        bucket.code = COMPILED.get(bucket.key)

    def dump_bytecode(self, bucket: Bucket) -> None:
        COMPILED[bucket.key] = bucket.code


class _FixedGlobals(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Jinja's own ChainMap is searched at every import, and the globals never change."""
        return {**self.globals, **(d or {})}


def _load(name: str) -> str:
    """Without the indentation, which would be a fifth of each reply."""
    return re.sub(r"(?m)^ +", "", (_TEMPLATES / name).read_text("utf-8"))


@cache
def _environment(lang: Language) -> Environment:
    environment = _FixedGlobals(
        loader=FunctionLoader(_load),
        autoescape=True,
        trim_blocks=True,
        auto_reload=False,
        undefined=StrictUndefined,
        bytecode_cache=_SharedBytecode(),
    )
    environment.globals.update(
        _=lang.say,
        ngettext=lang.plural,
        lang=lang,
        terms=terms,
        all_examples=EXAMPLES,
        emails=EMAILS,
        symbols=steps.symbols(lang),
        general_formula=escape(steps.general_formula(lang)),
        undefined_reason=undefined_reason,
        whatif=whatif,
        shows_dots=shows_dots,
        no_test=no_test,
        mean_and_sd=mean_and_sd,
        language_codes=CODES,
        native_name=native_name,
        version=__version__,
    )
    environment.filters["as_given"] = lambda text: _AS_GIVEN % lang.isolated(text)
    environment.filters["breakable"] = lambda name: name.replace("_", Markup("_<wbr>"))
    return environment


def render(template: str, lang: Language, **context: object) -> str:
    return _environment(lang).get_template(template).render(context)


def compile_templates() -> None:
    """Those of the pages, apart from the file page."""
    names = ["base.html"]
    for folder in ("pages", "partials", "macros", "lesson"):
        names += [f"{folder}/{path.name}" for path in (_TEMPLATES / folder).iterdir()]
    for name in names:
        _environment(language("en")).get_template(name)


def static_file(name: str) -> bytes:
    return (_STATIC / name).read_bytes()


def literal_colours(style: str, dark: bool) -> str:
    """For where there is no theme: office and drawing programs know no CSS variables."""
    light, _, rest = static_file("theme.css").decode().partition("[data-theme=dark]")
    declared = light + rest.partition("}")[0] if dark else light
    colours = dict(re.findall(r"(--[\w-]+): (#\w+)", declared))
    return re.sub(r"var\((--[\w-]+)\)", lambda found: colours[found[1]], style)


@cache
def _chart_style(dark: bool) -> str:
    return literal_colours(static_file("chart.css").decode(), dark)


def standalone_svg(chart: Chart, lang: Language, theme: str | None) -> str:
    unseen_marks = 2 * chart.title.count("\u2069")
    titles = textwrap.wrap(chart.title, 52 + unseen_marks)
    return render(
        "standalone.html", lang, chart=chart, style=_chart_style(theme == "dark"), titles=titles
    )
