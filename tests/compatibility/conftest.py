import pytest

from testkit.restores import operate
from testkit.server import Server


@pytest.fixture(params=["data directory", "backup"])
def upgraded(request, release, tmp_path):
    """Today's server, not yet started, on what the release stored."""
    server = Server(tmp_path)
    if request.param == "backup":
        operate("restore", release.folder / "backup.gz", data_dir=server.data_dir)
    else:
        release.unpack("site.tar.xz", server.data_dir)
    return server
