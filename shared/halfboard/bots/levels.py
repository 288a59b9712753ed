"""The ladder of house bots for hidden games. `python -m bench.bot_ratings` rates its steps."""

from halfboard.bots.mind.mind import Effort, Mind
from halfboard.bots.thinker import Errors, Thinker


def careless(degree: float) -> Errors:
    return Errors(0.15 * degree, 0.05 * degree, 0.5 * degree, 0.4 * degree)


# In blind chess.


class Cadet(Thinker):
    effort, errors = Effort(50, 12), careless(0.9)


class Scout(Thinker):
    effort, errors = Effort(140, 24, 0, (4,)), careless(0.45)


class Recon(Thinker):
    effort, errors = Effort(220, 28, 0, (4,)), careless(0.3)


class Captain(Thinker):
    effort, errors = Effort(600, 50, 0, (4,)), careless(0.08)


# In fog, where much can be seen and a few positions go a long way.


class Lookout(Thinker):
    effort, errors = Effort(15, 5), careless(1.5)


class Ranger(Thinker):
    effort, errors = Effort(50, 12), careless(1.0)


class Tracker(Thinker):
    effort, errors = Effort(100, 20), careless(0.6)


# In both.


class Colonel(Thinker):
    effort = Effort(1500, 80, 0, (8, 3))
    resigns = True


class General(Thinker):
    effort = Effort(6000, 200, 6, (8, 3))
    resigns = True


# Not on the ladder: the player whose plans the coach advises.


class CoachsMind(Mind):
    noise = opening_noise = 0.0


class Coach(Thinker):
    effort, errors = Effort(12000, 600, 8, (8, 3)), Errors(misjudging=CoachsMind.noise)
    kind_of_mind = CoachsMind
    resigns = True
