import logging

import structlog
from prometheus_client import REGISTRY

from halfboard.runtime.error_count import ErrorCounter


def test_errors_are_counted_unless_they_could_reveal_a_command():
    logger = logging.Logger("test")
    logger.addHandler(ErrorCounter())
    log = structlog.wrap_logger(
        logger,
        processors=[structlog.stdlib.ProcessorFormatter.wrap_for_formatter],
        wrapper_class=structlog.stdlib.BoundLogger,
    )
    before = REGISTRY.get_sample_value("halfboard_errors_total")
    logger.error("a library's")
    log.error("job failed", queue="results", game="g")
    log.error("request failed", subject="ask.archive.notes", game="g")
    log.warning("nats trouble")
    log.error("command failed", game="g", command=None)
    log.error("entry not handled", game="g")
    log.error("request failed", subject="ask.game.execute", game="g")
    assert REGISTRY.get_sample_value("halfboard_errors_total") == before + 3
