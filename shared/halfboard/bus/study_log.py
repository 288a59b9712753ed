"""The studies' event logs."""

from halfboard.bus.subject_log import SubjectLog


class StudyLog(SubjectLog):
    stream = "STUDIES"
    prefix = "study."

    async def keep_only_last(self, study: str) -> None:
        await self._bus.purge(self.stream, self.prefix + study, keep=1)
