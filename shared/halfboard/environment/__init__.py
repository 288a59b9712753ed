"""PettingZoo environments. Each version is a module, whose names in `__all__` are public."""

from importlib.util import find_spec

if find_spec("pettingzoo") is None:
    raise ModuleNotFoundError(
        "halfboard.environment needs PettingZoo. In Halfboard's folder, run: "
        "pip install --editable '.[pettingzoo]'",
        name="pettingzoo",
    )
