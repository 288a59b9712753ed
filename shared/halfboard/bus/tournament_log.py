"""The tournaments' event logs. While there are none, a site need not run their service."""

from halfboard.bus.subject_log import SubjectLog


class TournamentLog(SubjectLog):
    stream = "TOURNAMENTS"
    prefix = "tournament."
