"""General with ten times the positions, and ten times the work in its search."""

from halfboard.bots.levels import General


class Tenfold(General):
    effort = General.effort._replace(
        positions=10 * General.effort.positions,
        sample=5 * General.effort.sample,
        followed=2 * General.effort.followed,
    )
