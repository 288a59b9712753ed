"""Finding a bot's class from its name, which is a built-in name or `module:Class`."""

import importlib
import inspect

from halfboard.bots.bot import Bot
from halfboard.runtime.errors import OperatorError

_LEVELS = "Cadet Scout Recon Captain Lookout Ranger Tracker Colonel General Coach"
BUILT_IN = {
    "random": "halfboard.bots.random_mover:RandomMover",
    "casual": "halfboard.bots.casual:Casual",
    "sentry": "halfboard.bots.sentry:Sentry",
    **{name.lower(): f"halfboard.bots.levels:{name}" for name in _LEVELS.split()},
}


def has_the_mind(name: str) -> bool:
    """Return whether this is a house bot that needs the compiled code."""
    return name in _LEVELS.lower().split()


def find_bot(name: str) -> type[Bot]:
    """Import the bot's class, or raise `OperatorError`."""
    module, _, attribute = BUILT_IN.get(name, name).partition(":")
    if not module or not attribute:
        raise OperatorError(
            f"{name!r} is no bot for blind chess or Fog of War. Name one of {', '.join(BUILT_IN)}, "
            "or your own as module:Class."
        )
    try:
        found = getattr(importlib.import_module(module), attribute)
    except Exception as error:  # noqa: BLE001
        raise OperatorError(f"{name} cannot be loaded: {type(error).__name__}: {error}.") from None
    if not (isinstance(found, type) and issubclass(found, Bot)) or inspect.isabstract(found):
        raise OperatorError(
            f"{name} must be a subclass of halfboard.client.Bot that defines choose."
        )
    return found
