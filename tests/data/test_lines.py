import numpy as np

from app.data.lines import FromOne


def test_the_numbers_are_picked_and_joined_as_an_arrays_are():
    lines = FromOne(4)
    assert (len(lines), lines[2], lines[-1], lines.nbytes) == (4, 3, 4, np.asarray(lines).nbytes)
    assert lines[np.array([True, False, False, True])].tolist() == [1, 4]
    assert np.concatenate((lines, lines[1:3])).tolist() == [1, 2, 3, 4, 2, 3]
