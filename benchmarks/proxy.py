"""Drives the site behind a real nginx with docs/nginx.conf: HTTPS and a path prefix.

Needs `nginx` and `openssl` on the PATH.
"""

import re
import ssl
import subprocess
import tempfile
from pathlib import Path

import httpx
from playwright.sync_api import expect, sync_playwright

from tests.browser.actions import open_live, shows
from tests.chromium import launch
from tests.server import free_port, listening, serving
from tests.site import ADDRESSES

RECIPE = Path(__file__).parent.parent / "docs" / "nginx.conf"


def write_configuration(folder: Path, port: int, upstream: int) -> Path:
    make_certificate = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -days 1"
    outputs = "-keyout privkey.pem -out fullchain.pem -addext subjectAltName=DNS:localhost"
    subprocess.run(
        f"{make_certificate} {outputs}".split(), cwd=folder, check=True, capture_output=True
    )
    server = RECIPE.read_text().replace("listen 443", f"listen 127.0.0.1:{port}")
    server = server.replace(":8000", f":{upstream}").replace(
        "/etc/letsencrypt/live/example.org", str(folder)
    )
    scratch = "".join(
        f"{x}_temp_path {x};" for x in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    path = folder / "nginx.conf"
    path.write_text(
        f"daemon off; pid pid; events {{}} http {{ access_log off; {scratch}\n{server} }}"
    )
    folder.chmod(0o755)
    return path


def check_links(http: httpx.Client, root: str) -> int:
    links = set()
    for address in ADDRESSES:
        found = re.findall(r'(?:href|src|data-local)="([^"#]+)"', http.get(root + address).text)
        links.update(
            url.replace("&amp;", "&")
            for url in found
            if not url.startswith(("data:", "https://doi"))
        )
    for link in links:
        assert link.startswith(("/mcc/", root + "/")), link
        assert http.get(link).status_code in (200, 422), link
    embed = http.get(f"{root}/oembed", params={"url": f"{root}/lessons/threshold"}).json()["html"]
    assert f'src="{root}/embed/lessons/threshold?' in embed
    return len(links)


def check_in_browser(root: str) -> None:
    with sync_playwright() as playwright:
        page = launch(playwright).new_page(ignore_https_errors=True)
        open_live(page, root + "/")
        page.fill("#tp", "150")
        shows(page, "0.797")
        expect(page).to_have_url(f"{root}/?tp=150&tn=40&fp=10&fn=5")
        page.click("#toggle-embed")
        shows(page.frame_locator("dialog iframe"), "0.797")
        assert f'src="{root}/static/embed.js"' in page.input_value("#copy-resizing")
        open_live(page, root + "/predictions")
        rows = b"truth,pred\n" + b"1,0.9\n0,0.2\n1,0.4\n" * 300_000
        page.set_input_files("#file", {"name": "a.csv", "mimeType": "text/csv", "buffer": rows})
        shows(page, "0.500")


def main() -> None:
    with tempfile.TemporaryDirectory() as name, serving("--no-cdn", MCC_ROOT_PATH="/mcc") as server:
        folder, port = Path(name), free_port()
        configuration = write_configuration(folder, port, server.port)
        origin = f"https://localhost:{port}"
        trust = ssl.create_default_context(cafile=folder / "fullchain.pem")
        with (
            listening(["nginx", "-p", name, "-e", "stderr", "-c", str(configuration)], port),
            httpx.Client(base_url=origin, verify=trust) as http,
        ):
            links = check_links(http, f"{origin}/mcc")
            check_in_browser(f"{origin}/mcc")
    print(f"Behind nginx: {links} links, oEmbed, typing, an embed and an upload are right")


if __name__ == "__main__":
    main()
