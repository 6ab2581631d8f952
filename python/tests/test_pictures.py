import pytest
from games import Sticks, Ultimate

import anyply


class Drawn(Ultimate):
    """Each small board is a row."""

    def picture(self):
        def mark(board, at):
            return ".xo"[(self.small[board] >> at & 1) + 2 * (self.small[9 + board] >> at & 1)]

        return [[mark(board, at) for at in range(9)] for board in range(9)]


class Marked(Drawn):
    def picture_markers(self):
        if self.target is not None:
            return [(self.target, at) for at in range(9)]


def sticks_with(**methods):
    return type("Mine", (Sticks,), {"picture": lambda game: "..\nx.", **methods})()


def test_markers_and_counters_are_drawn():
    counters = [("Walls", 0, 7), ("Dice", None, 1), ("Walls", 1, 9), ("Dice", None, 3)]
    game = sticks_with(picture_markers=lambda _: [(1, 0)], picture_counters=lambda _: counters)
    assert str(game).splitlines()[1:4] == ["(x) .", "Walls: First 7, Second 9", "Dice: 1 3"]
    assert game._repr_svg_() != sticks_with()._repr_svg_()


def test_a_plan_gives_places_lines_stacks_and_dice():
    plan = {
        "places": [(0, 0), (0, 1), (1, 0)],
        "lines": [[(1, 0), (0, 0), (0, 1)]],
        "regions": {0xFF8800: [(0, 1)]},
        "shapes": {"x": "stack"},
        "dice": ["Die"],
    }
    game = sticks_with(
        picture=lambda _: [[None, None], ["x3", None]],
        picture_counters=lambda _: [("Die", None, 4)],
        picture_plan=lambda _: plan,
    )
    assert str(game).splitlines()[:4] == ["  . -  :", "  |", " x3", "Die: 4"]
    assert "<ellipse" in game._repr_svg_() and 'class="die"' in game._repr_svg_()


def test_check_names_a_bad_plan():
    game = sticks_with(picture_plan=lambda _: {"lines": [[(0, 0), (5, 5)]]})
    (fault,) = anyply.check(game, positions=50).faults
    assert fault.kind == "picture" and "a line goes to (5, 5)" in fault.problem


@pytest.mark.parametrize(
    ("method", "returned"),
    [
        ("picture_markers", [(-1, 0)]),
        ("picture_markers", (0, 1)),
        ("picture_plan", {"line": []}),
        ("picture_plan", {"lines": [(0, 0), (0, 1)]}),
        ("picture_plan", {"shapes": {"x": "meeple"}}),
        ("picture_counters", {"Pot": 3}),
        ("picture_counters", [("Pot", 2, 3)]),
        ("picture_counters", [("Pot", None, 0.5)]),
        ("picture_counters", [("Pot", None, -(2**40))]),
    ],
)
def test_a_malformed_item_is_refused(method, returned):
    with pytest.raises(ValueError, match=f"`{method}` must give"):
        str(sticks_with(**{method: lambda _: returned}))


def test_check_finds_a_marker_off_the_picture():
    (fault,) = anyply.check(sticks_with(picture_markers=lambda _: [(2, 0)]), positions=50).faults
    assert fault.kind == "picture" and "row 2 and column 0" in fault.problem


def test_check_warns_of_a_picture_without_the_board_to_play_in():
    found = anyply.check(Drawn(), seconds="10min")
    (warning,) = found.warnings
    assert found.sound and "picture_markers" in warning.fix
    one, other = Drawn(), Drawn()
    for game, moves in [(one, warning.moves), (other, warning.other_moves)]:
        for move in moves:
            game.apply(move)
    assert one.picture() == other.picture() and one.target != other.target
    assert not anyply.check(Marked(), positions=1000).warnings
