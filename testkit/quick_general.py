"""General at its least effort, as when it is short of time."""

from halfboard.bots.general.general import General

QUICK_GENERAL = "testkit.quick_general:QuickGeneral"


class QuickGeneral(General):
    efforts = General.efforts[-1:]
