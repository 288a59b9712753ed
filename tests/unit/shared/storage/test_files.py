from pathlib import Path

import pytest

from halfboard.runtime.errors import OperatorError
from halfboard.storage.files import write_atomically


@pytest.mark.parametrize("folder", [".", "..", "/"])
def test_a_folder_is_refused_by_name(folder):
    with pytest.raises(OperatorError, match="is a folder"):
        write_atomically(Path(folder), b"")
