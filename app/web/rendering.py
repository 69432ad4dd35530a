"""A page as HTML."""

from typing import Any

from ..exports.templating import render
from .assets import HTMX_CDN, HTMX_INTEGRITY
from .embedding import Embedding
from .page import Page


def render_page(
    page: Page[Any], only_its_form: bool = False, *, in_advance: bool = False, frames: object = None
) -> str:
    """The folder edition renders each page `in_advance`, and a lesson with all of its `frames`."""
    template = f"pages/{page.template}.html"
    if only_its_form:
        template = page.partial
    elif frames:
        template = "folder/lesson.html"
    elif page.live and not page.takes_uploads:
        template = "pages/live.html"
    htmx = {"cdn": HTMX_CDN, "integrity": HTMX_INTEGRITY}
    context = {"embedding": Embedding(page), "in_advance": in_advance, "frames": frames}
    return render(template, page.lang, page=page, htmx=htmx, **context)
