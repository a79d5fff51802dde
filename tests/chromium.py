"""Chromium for the browser tests. Run as a script, it installs one if there is none."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

NAMES = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
)
QUIET = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"]


def find(playwright):
    candidates = (os.environ.get("CHROMIUM"), *NAMES, playwright.chromium.executable_path)
    return next(filter(None, (shutil.which(name) for name in candidates if name)), None)


def launch(playwright):
    return playwright.chromium.launch(executable_path=find(playwright), args=QUIET)


def install():
    release = Path("/etc/os-release")
    # Ubuntu's package is only a pointer to a snap, so it gets Playwright's build like everything else.
    if release.exists() and "ID=debian" in release.read_text().splitlines():
        sudo = [] if os.geteuid() == 0 else ["sudo"]
        subprocess.run([*sudo, "apt-get", "update"], check=True)
        subprocess.run([*sudo, "apt-get", "install", "-y", "--no-install-recommends", "chromium"], check=True)
    else:
        libraries = ["--with-deps"] if shutil.which("apt-get") else []
        subprocess.run([sys.executable, "-m", "playwright", "install", *libraries, "chromium"], check=True)


if __name__ == "__main__":
    with sync_playwright() as playwright:
        found = find(playwright)
    if not found:
        install()
