"""Finding the system's Chromium."""

import shutil
from pathlib import Path

import pytest

PROGRAMS = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
)


# Debian's build without the browser around the page, which takes a third less CPU.
SHELL = "chromium-headless-shell"


def find_chromium(*, may_be_shell=False):
    for program in (SHELL, *PROGRAMS) if may_be_shell else PROGRAMS:
        if found := shutil.which(program):
            return Path(found)
    pytest.fail("The browser tests need Chromium or Chrome. Install one of them.")
