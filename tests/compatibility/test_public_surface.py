from pathlib import Path

import pytest

from testkit.releases.recordings import RELEASES
from testkit.releases.surface import public_surface

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("release", RELEASES, ids=str)
def test_every_released_route_flag_and_name_is_still_there(release, server):
    released = (release.folder / "surface.txt").read_text().splitlines()
    current = public_surface(ROOT, server.url)
    assert [item for item in released if item not in current] == []
