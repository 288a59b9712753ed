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


def find_chromium():
    for program in PROGRAMS:
        if found := shutil.which(program):
            return Path(found)
    pytest.fail("The browser tests need Chromium or Chrome. Install one of them.")
