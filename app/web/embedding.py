"""A page inside another site's page: the frame's address, and the code that places it."""

from dataclasses import dataclass
from typing import Any

from ..exports import snippets
from .links import embed_path
from .page import Page


@dataclass(frozen=True, slots=True)
class Embedding:
    page: Page[Any]

    def url(self, absolute: bool = True) -> str:
        page = self.page
        params = {**page.shared_params(), **dict.fromkeys(page.unembedded), "lang": page.lang.tag}
        if page.panels_in_a_frame:
            params["show"] = page.panels_in_a_frame.param(page.open & page.embedded_panels)
        return page.visit.url(embed_path(page.path), params, absolute=absolute)

    def codes(self) -> dict[str, str]:
        page = self.page
        url, height, title = self.url(), page.embed_height, page.lang.say(page.name)
        script = f"{page.visit.root}/static/embed.js"
        codes = {
            "iframe": snippets.iframe(url, title, height),
            "resizing": snippets.resizing_iframe(url, title, height, script),
            "jupyter": snippets.jupyter(url, height),
        }
        if "card.svg" in page.files() and not page.visit.folder:
            card = page.links.file("card.svg", absolute=True)
            codes["card"] = snippets.image_link(card, page.description, page.links.public())
        return codes
