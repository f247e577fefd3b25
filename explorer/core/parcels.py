"""Values between processes. Large arrays go in pieces, so that none is held twice, or copied while holding the GIL."""

import pickle
from multiprocessing.connection import Connection
from typing import Any

import numpy as np

_PIECE = 1 << 18


def send(connection: Connection, value: object) -> None:
    large: list[memoryview] = []

    def stays_inside(buffer: pickle.PickleBuffer) -> bool:
        if buffer.raw().nbytes > _PIECE:
            large.append(buffer.raw())
        return buffer.raw().nbytes <= _PIECE

    pickled = pickle.dumps(value, 5, buffer_callback=stays_inside)
    connection.send((pickled, [len(data) for data in large]))
    for data in large:
        for start in range(0, len(data), _PIECE):
            connection.send_bytes(data[start : start + _PIECE])


def receive(connection: Connection) -> Any:
    pickled, sizes = connection.recv()
    large = [np.empty(size, np.uint8).data for size in sizes]
    for data in large:
        for start in range(0, len(data), _PIECE):
            connection.recv_bytes_into(data, start)
    return pickle.loads(pickled, buffers=large)
