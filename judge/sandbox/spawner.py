"""A small single-threaded process that forks a supervisor for each launch.

The judge itself is too large to fork quickly, and has threads, which make forking unsafe.
"""

import marshal
import os
import socket

from judge.sandbox import supervisor
from judge.sandbox.removal import remove_tree

_MAX_DESCRIPTORS = 16


def serve(temporary_folder: str, without: str) -> None:
    judge = socket.socket(fileno=0)
    try:
        protections = supervisor.Protections(without.replace(",", " ").split())
        judge.sendall(bytes([protections.landlock, protections.seccomp, protections.namespaces, protections.scopes]))
        while descriptors := _receive_descriptors(judge):
            link, request_file, *streams = descriptors
            if os.fork() == 0:
                try:
                    judge.close()
                    request = marshal.loads(os.pread(request_file, os.fstat(request_file).st_size, 0))
                    supervisor.supervise(request, link, streams, protections)
                finally:
                    os._exit(0)
            for descriptor in descriptors:
                os.close(descriptor)
            _reap(os.WNOHANG)
    except ConnectionError:
        pass  # The judge is gone.
    finally:
        _reap(0)
        remove_tree(temporary_folder)
    os._exit(0)


def _receive_descriptors(judge: socket.socket) -> list[int]:
    _, descriptors, _, _ = socket.recv_fds(judge, 1, _MAX_DESCRIPTORS)
    return descriptors


def _reap(options: int) -> None:
    try:
        while os.waitpid(-1, options)[0]:
            pass
    except ChildProcessError:
        pass
