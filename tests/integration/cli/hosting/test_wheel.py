import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from halfboard.runtime.programs import find_nats
from testkit.client import FOOLS_MATE, api_client
from testkit.server import Server

CHECKOUT = Path(__file__).parents[4]


def _uv(*arguments):
    subprocess.run([sys.executable, "-m", "uv", "--quiet", *arguments], check=True)


@pytest.fixture
def installed(tmp_path):
    """The command, from a wheel built in a copy of the sources that has no web build."""
    sources, venv = tmp_path / "sources", tmp_path / "venv"
    left_out = shutil.ignore_patterns(".*", "__pycache__", "node_modules", "static")
    shutil.copytree(CHECKOUT, sources, ignore=left_out)
    _uv("build", "--wheel", "--out-dir", tmp_path, sources)
    shutil.rmtree(sources)
    _uv("venv", "--python", sys.executable, venv)
    pins = CHECKOUT / "requirements.txt"
    _uv("pip", "install", "--python", venv, "--constraints", pins, *tmp_path.glob("*.whl"))
    (venv / "bin" / "nats-server").symlink_to(find_nats())
    return venv / "bin" / "halfboard"


async def test_a_wheel_serves_the_client_and_a_game(installed, tmp_path):
    with Server(tmp_path, program=installed) as server:
        async with api_client(server.url) as site:
            assert "/assets/" in (await site.http.get(server.url)).text
            match = await site.match()
            await match.play(*FOOLS_MATE)
            assert (await site.record(match.id))["result"] == "0-1"
