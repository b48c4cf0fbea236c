import pytest

from rulebook.weight import weight_class


@pytest.mark.parametrize(
    ("name", "least", "most"),
    [("light", 0, 100), ("medium", 101, 170), ("heavy", 171, 240), ("assault", 241, 300)],
)
def test_a_class_goes_by_points_alone(name, least, most):
    assert weight_class(least) == weight_class(most) == name
