"""The `halfboard` command, forked from a process that has done its imports.

Those are half of a run's CPU, which real machines would not share. `serve` does the forking. This
file, run in a container, has a fork join that container, and stands in for it until it ends.
"""

import ctypes
import json
import os
import signal
import socket
import sys
from contextlib import suppress

_NAMESPACES = ("net", "pid", "mnt")


def serve(address: str) -> None:
    import gc
    import importlib

    from halfboard_cli.serve import ServiceName

    commands = ("main", "hosts.switch", "operations.saving", "hosting.operations_port")
    for module in (
        *(f"halfboard_cli.{it}" for it in commands),
        *(f"halfboard_{it}.service" for it in ServiceName),
    ):
        importlib.import_module(module)
    gc.freeze()
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    with socket.create_server(address, family=socket.AF_UNIX, backlog=64) as listener:
        while True:
            with listener.accept()[0] as caller:
                if os.fork() == 0:
                    listener.close()
                    _join(caller)


def _join(caller: socket.socket) -> None:
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    request, files, _, _ = socket.recv_fds(caller, 1 << 20, 3 + len(_NAMESPACES))
    arguments, environment, niceness = json.loads(request)
    for number, file in enumerate(files):
        if number < 3:
            os.dup2(file, number)
        elif ctypes.CDLL(None).setns(file, 0):
            os._exit(1)  # the container has ended
        os.close(file)
    if child := os.fork():  # only a child enters the namespace of processes
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        with suppress(BrokenPipeError):
            caller.sendall(bytes([status % 256]))
        os._exit(0)
    os.nice(niceness)
    os.environ.clear()
    os.environ.update(environment)
    sys.argv = ["halfboard", *arguments]
    sys.modules["halfboard_cli.main"].main()


def _stand_in(address: str, arguments: list[str]) -> None:
    signal.signal(signal.SIGTERM, lambda *_: os.kill(-1, signal.SIGTERM))
    with socket.socket(socket.AF_UNIX) as server:
        server.connect(address)
        request = json.dumps([arguments, dict(os.environ), os.nice(0)]).encode()
        namespaces = [os.open(f"/proc/self/ns/{it}", os.O_RDONLY) for it in _NAMESPACES]
        socket.send_fds(server, [request], [0, 1, 2, *namespaces])
        sys.exit((server.recv(1) or b"\x01")[0])


if __name__ == "__main__":
    address, *arguments = sys.argv[1:]
    if arguments:
        assert os.getpid() == 1, "It signals every process that it can see."
        _stand_in(address, arguments)
    serve(address)
