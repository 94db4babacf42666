"""The work done while the player reads makes lines quicker, and makes no other difference."""

LINES = (
    "@ I ask the innkeeper who rules here",
    "A cracked bell hangs over the door. [N:Quillon|a tinker]",
    "@ I ring the bell",
    "@ I ask [N:Marrable] about Quillon",
    "@ I buy a rope and climb onto the roof",
    "@ We travel north for a day",
    "/fight 2 goblins",
    "@ I attack the nearest goblin",
)


def test_play_is_the_same_with_it_and_without(start):
    plain, prepared = start(), start()
    for line in LINES:
        size = prepared.notebook.log.path.stat().st_size
        while prepared.notebook.look_ahead():
            pass
        prepared.notebook.preview(line)
        assert prepared.notebook.log.path.stat().st_size == size
        one, other = plain(line), prepared(line)
        assert one.as_json() == other.as_json()
        assert sorted(one.cell.all_changes, key=str) == sorted(other.cell.all_changes, key=str)


def test_a_thing_added_to_a_players_file_is_known_when_the_line_is_tried_again(start):
    t = start()
    t.notebook.look_ahead()
    t.refused("/buy zither")
    (t.home.root / "items").mkdir()
    (t.home.root / "items" / "mine.toml").write_text('[[item]]\nname = "zither"\nprice = 1\n')
    assert t("@ I buy a zither").cell.command == "buy"
