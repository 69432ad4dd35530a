"""Finds a Chrome or Chromium to drive. Run as a module, it installs one if there is none."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

_NAMES = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
)
# Only loopback resolves, so no test can reach the real CDN or any other host.
_FLAGS = [
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
]


def find(playwright):
    candidates = (os.environ.get("CHROME", ""), *_NAMES, playwright.chromium.executable_path)
    return next(filter(None, map(shutil.which, candidates)), None)


def launch(playwright):
    path = find(playwright)
    if not path:
        raise RuntimeError("No Chrome or Chromium was found. Run scripts/test, or set CHROME.")
    return playwright.chromium.launch(executable_path=path, args=_FLAGS)


def install():
    release = Path("/etc/os-release")
    # Ubuntu's package only points to a snap.
    if release.exists() and "ID=debian" in release.read_text().split() and os.geteuid() == 0:
        subprocess.run(["apt-get", "update", "-qq"], check=True)
        command = ["apt-get", "install", "-y", "-qq", "chromium", "fonts-dejavu-core"]
    else:
        command = [sys.executable, "-m", "playwright", "install", "--with-deps", "chromium"]
    subprocess.run(command, check=True, env=os.environ | {"DEBIAN_FRONTEND": "noninteractive"})


if __name__ == "__main__":
    with sync_playwright() as driver:
        if not find(driver):
            install()
        launch(driver).close()
