"""The public names. A change to the actions, planes or rewards needs a new version beside it."""

import chess
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from halfboard.environment.actions import ASK_ANY_ACTION, action_of
from halfboard.environment.aec import HalfboardEnv
from halfboard.environment.observer import Observation
from halfboard.environment.planes import PLANES
from halfboard.environment.policy_bot import PolicyBot
from halfboard.rules.rulesets import RulesName
from halfboard.rules.types import Mode

__all__ = ["ASK_ANY_ACTION", "PLANES", "Observation", "PolicyBot", "action_of", "env"]


def env(
    mode: Mode = "blind",
    rules: RulesName = "table",
    *,
    start_fen: str = chess.STARTING_FEN,
    render_mode: str | None = None,
) -> OrderEnforcingWrapper[str, Observation, int | None]:
    """Return an environment that has yet to be reset. Raises `ValueError` for bad options."""
    return OrderEnforcingWrapper(HalfboardEnv(mode, rules, start_fen, render_mode))
