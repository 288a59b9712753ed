"""The project's one use of a library's internals, for which `pyproject.toml` caps two versions.

A closed socket is left in a reference cycle, which only a full garbage collection frees. Without
this class, each further 10,000 sockets add about 60 MiB until then, and the server exceeds the
memory stated in `docs/performance.md`. `test_memory.py` fails if an upgrade breaks it.
"""

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol


class AcyclicWebSocketProtocol(WebSocketsSansIOProtocol):
    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self.conn.parser.close()
        self.conn.parser_exc = None
