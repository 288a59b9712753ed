"""One log format, on stderr, for our code and our libraries'."""

import logging
import sys

import structlog

from halfboard.runtime.error_count import ErrorCounter


def configure_logs(*, as_json: bool, level: str = "info") -> None:
    stamps: list[structlog.typing.Processor] = [
        structlog.stdlib.add_log_level,
        structlog.processors.TimeStamper(fmt="iso"),
        # Plain tracebacks: the richer kinds print locals, which hold tokens and hidden pieces.
        structlog.processors.format_exc_info,
    ]
    renderer: structlog.typing.Processor = (
        structlog.processors.JSONRenderer()
        if as_json
        else structlog.dev.ConsoleRenderer(
            colors=sys.stderr.isatty(), exception_formatter=structlog.dev.plain_traceback
        )
    )
    structlog.configure(
        processors=[*stamps, structlog.stdlib.ProcessorFormatter.wrap_for_formatter],
        logger_factory=structlog.stdlib.LoggerFactory(),
        wrapper_class=structlog.make_filtering_bound_logger(level),
    )
    handler = logging.StreamHandler()
    handler.setFormatter(
        structlog.stdlib.ProcessorFormatter(processor=renderer, foreign_pre_chain=stamps)
    )
    logging.basicConfig(handlers=[handler, ErrorCounter()], level=level.upper(), force=True)
    # asyncio says this of every closed TLS connection of nats-py's, and nothing is wrong.
    logging.getLogger("asyncio").addFilter(lambda it: "eof_received" not in str(it.msg))
    for library in ("alembic", "httpx", "uvicorn", "websockets"):
        logging.getLogger(library).setLevel(logging.WARNING)
