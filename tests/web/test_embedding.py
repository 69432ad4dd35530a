import html
import re
from xml.etree import ElementTree

import pytest

from tests.client import ALL_PANELS, EXAMPLE, Client, address_of, mcc_of
from tests.site import ADDRESSES


def test_an_embed_has_no_chrome_and_only_the_panels_asked_for(client):
    reply = client.get("/embed", show="metrics", theme="dark")
    assert "<nav" not in reply.text
    assert 'data-theme="dark"' in reply.text
    assert re.findall(r'<section class="panel" id="(\w+)"', reply.text) == ["metrics"]


@pytest.mark.parametrize(
    ("shown", "in_embed"),
    [
        ("steps,metrics,cases", "&show=steps,metrics,cases"),
        ("steps,export", ""),
        ("none", "&show=none"),
    ],
)
def test_the_dialog_embeds_the_open_panels(client, shown, in_embed):
    page = client.get("/", **EXAMPLE, show=f"{shown},embed")
    preview = html.unescape(re.search('<iframe src="([^"]+)"', page.text)[1])
    assert preview == f"/embed?tp=50&tn=40&fp=10&fn=5{in_embed}&lang=en"


def test_the_dialog_warns_of_a_local_address(client):
    assert "This address is local" in client.get("/", show="embed").text
    public = Client(public_url="https://mcc.example.org").get("/", show="embed")
    assert "This address is local" not in public.text
    assert "https://mcc.example.org/embed?" in public.text


@pytest.mark.parametrize(
    "path", ["/?tp=1&tn=2&fp=3&fn=4", "/embed?show=cases", "/lessons/threshold?value=50"]
)
def test_oembed_discovery_leads_to_the_same_result(client, path):
    page = client.get(path)
    endpoint = html.unescape(re.search(r'json\+oembed" href="([^"]+)"', page.text)[1])
    found = client.get(endpoint + "&maxwidth=400&maxheight=500").json()
    assert (found["version"], found["type"], found["width"], found["height"]) == (
        "1.0",
        "rich",
        400,
        500,
    )
    embed = client.get(html.unescape(re.search('src="([^"]+)"', found["html"])[1]))
    assert "x-frame-options" not in embed.headers
    assert mcc_of(embed) == mcc_of(page)


@pytest.mark.parametrize(
    "url",
    ["http://other.example/", "http://test@other.example/", "http://test/guide", "http://[", "/"],
)
def test_oembed_knows_only_this_site(client, url):
    assert client.get("/oembed", url=url).status_code == 404


def test_oembed_as_xml(client):
    as_xml = ElementTree.fromstring(client.get("/oembed", url="http://test/", format="xml").content)
    assert as_xml.findtext("html") == client.get("/oembed", url="http://test/").json()["html"]


def test_open_graph_states_the_result(client):
    assert (
        'og:description" content="MCC ≈ 0.716 (95% interval: 0.557 to 0.830)'
        in client.get("/?tp=50&tn=40&fp=10&fn=5").text
    )


@pytest.mark.parametrize("reached_as", ["", "/tools/mcc"], ids=["stripped", "kept"])
def test_every_address_carries_the_path_prefix(reached_as):
    client = Client(public_url="https://example.org/tools/mcc/")
    for address in ADDRESSES:
        page = client.get(reached_as + address).text
        for url in re.findall(r'(?:href|src|action|hx-post|data-local|data-url)="([^"]+)"', page):
            ours = ("/tools/mcc/", "https://example.org/tools/mcc/")
            assert url.startswith((*ours, "#", "data:", "https://doi.org/")), url
    assert client.get(reached_as + "/static/site.css").status_code == 200
    assert (
        client.post(reached_as + "/calculate", data=EXAMPLE)
        .headers["location"]
        .startswith("/tools/mcc/?")
    )


def test_an_address_reproduces_itself(client):
    first = client.get(
        "/", **EXAMPLE, show=ALL_PANELS, lang="de", cost_fp="1,125", population="2,5 %"
    )
    again = client.get(address_of(first))
    assert (again.status_code, address_of(again)) == (200, address_of(first))
