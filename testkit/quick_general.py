"""General at a small part of its effort, and playing every game out."""

from halfboard.bots.levels import General
from halfboard.bots.mind.mind import Effort

QUICK_GENERAL = "testkit.quick_general:QuickGeneral"


class QuickGeneral(General):
    effort = Effort(1000, 60, 3)
    resigns = False
