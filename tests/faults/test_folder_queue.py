"""The broker that is only a folder."""

from concurrent.futures import ThreadPoolExecutor
from queue import Empty

import pytest
from kombu import Connection

from solaris.broker import Transport


@pytest.fixture
def queue(tmp_path):
    def open_queue(name="duels"):
        folders = {"data_folder_in": str(tmp_path), "data_folder_out": str(tmp_path)}
        connection = Connection("localhost", transport=Transport, transport_options=folders)
        return connection.SimpleQueue(name, no_ack=True)

    return open_queue


def drain(queue):
    taken = []
    while True:
        try:
            taken.append(queue.get_nowait().payload)
        except Empty:
            return taken


def test_messages_come_out_in_order_from_their_own_queue_and_leave_no_file(queue, tmp_path):
    for number in range(6):
        queue("odds" if number % 2 else "duels").put(number)
    assert (drain(queue("duels")), drain(queue("odds"))) == ([0, 2, 4], [1, 3, 5])
    assert list(tmp_path.iterdir()) == []


def test_a_message_torn_by_a_power_cut_is_passed_over(queue, tmp_path):
    queue().put(1)
    next(tmp_path.iterdir()).write_text('{"body": ')
    queue().put(2)
    assert drain(queue()) == [2]


@pytest.mark.race
def test_readers_racing_a_writer_get_each_message_whole_and_once(queue):
    writer, readers = queue(), [queue(), queue()]

    def write():
        for number in range(200):
            writer.put([number, "x" * 100_000])

    def read(reader):
        taken = []
        while not writing.done():
            taken += drain(reader)
        return taken + drain(reader)

    with ThreadPoolExecutor(3) as threads:
        writing = threads.submit(write)
        numbers = [number for taken in threads.map(read, readers) for number, _ in taken]
    assert sorted(numbers) == list(range(200))
