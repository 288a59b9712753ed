"""The ladder of house bots for hidden games. `python -m bench.bot_ratings` rates its steps."""

from halfboard.bots.mind.mind import Effort
from halfboard.bots.thinker import Errors, Thinker


def careless(degree: float) -> Errors:
    return Errors(0.15 * degree, 0.05 * degree, 0.5 * degree, 0.4 * degree)


class Lookout(Thinker):
    effort, errors = Effort(4, 2), careless(2.0)


class Cadet(Thinker):
    effort, errors = Effort(20, 6), careless(1.5)


class Scout(Thinker):
    effort, errors = Effort(50, 12), careless(1.0)


class Recon(Thinker):
    effort, errors = Effort(100, 20, 0, (4,)), careless(0.6)


class Captain(Thinker):
    effort, errors = Effort(200, 30, 0, (4,)), careless(0.3)


class Major(Thinker):
    effort, errors = Effort(400, 40, 0, (4,)), careless(0.1)


class Colonel(Thinker):
    effort = Effort(1000, 60, 0, (8, 3))
    resigns = True


class General(Thinker):
    effort = Effort(6000, 200, 6, (8, 3))
    resigns = True
