"""A page as HTML."""

from typing import Any

from ..exports.templating import render
from .assets import HTMX_CDN, HTMX_INTEGRITY
from .embedding import Embedding
from .page import Page


def render_page(page: Page[Any], only_its_form: bool = False) -> str:
    template = f"pages/{page.template}.html"
    if only_its_form:
        template = page.partial
    elif page.live and not page.takes_uploads:
        template = "pages/live.html"
    htmx = {"cdn": HTMX_CDN, "integrity": HTMX_INTEGRITY}
    return render(template, page.lang, page=page, embedding=Embedding(page), htmx=htmx)
