import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.records import MAX_BYTES, read_record, replay
from engine.refusal import Refusal
from tests.support.games import ALL_RULES, EXAMPLES, example

HIGH, PSYCHIC = "high-holding-a-card", "psychic-holding-a-break"


def document(name):
    return json.loads((EXAMPLES / f"{name}.json").read_bytes())


def refusal_of(data):
    with pytest.raises(Refusal) as caught:
        replay(
            read_record(data if isinstance(data, bytes) else json.dumps(data).encode(), ALL_RULES)
        )
    return str(caught.value)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_any_unicode_encoding_and_crlf(encoding):
    text = json.dumps(document(PSYCHIC), indent=2, ensure_ascii=False).replace("\n", "\r\n")
    assert read_record(text.encode(encoding), ALL_RULES) == example(PSYCHIC)


def test_capitals_spaces_full_width_digits_and_unknown_keys():
    typed = document(PSYCHIC)
    typed["Game "] = typed.pop("game").upper()
    typed["options"] = {"Length": " SHORT"}
    typed["deal"] |= {"first": "１", "marks": [m.title() for m in typed["deal"]["marks"]], "x": 1}
    typed["moves"][0] = ["１", " Bid　１ "]
    typed["format"], typed["moves"][1][0] = 1.0, 2.0
    typed["played_at"] = {"any": ["thing"]}
    assert read_record(json.dumps(typed).encode(), ALL_RULES) == example(PSYCHIC)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_capitals_and_full_width_characters_are_repaired_only_outside_strings(encoding):
    typed = document(HIGH) | {"players": ['A "TRUE"', "Ｂ，１", "C\\", "D"], "note": False}
    text = json.dumps(typed, ensure_ascii=False)
    slips = text.replace("false", "FALSE").replace('"format": 1,', '"format"：\u3000１，')
    record = read_record(("\ufeff" + slips).encode(encoding), ALL_RULES)
    assert record == read_record(text.encode(), ALL_RULES)
    assert list(record.players) == typed["players"]


def test_options_may_be_left_out():
    bare = {key: value for key, value in document(HIGH).items() if key != "options"}
    assert read_record(json.dumps(bare).encode(), ALL_RULES) == example(HIGH)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b'{"format": 1,\n oops}', "line 2, column 2"),
        (" \r\n".encode("utf-16"), "empty"),
        (b"PK\x03\x04", "zip file"),
        (b"format: 1", "starts with {"),
        (b'{"a": TRUE,\n oops}', "line 2, column 2"),
        (b'{"a": TRUE, "A": 2}', '"A" appears twice'),
        (b"[TRUE, " * 100_000, "levels deep"),
        (b"[]", "one JSON object"),
        ('{"players": ["ちえ"]}'.encode("shift-jis"), "save it as UTF-8"),
        (b'{"format": 1, "Format": 2}', '"Format" appears twice'),
        (b"[" * 100_000, "levels deep"),
        (b"[" * 30 + b"]" * 30, "levels deep"),
        (b"9" * 5000, "far too long"),
        (b" " * (MAX_BYTES + 1), "over 1 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_is_no_record(data, cause):
    assert cause in refusal_of(data)


@pytest.mark.parametrize(
    ("name", "changes", "cause"),
    [
        (HIGH, {"format": 2}, "format 2"),
        (HIGH, {"format": True}, "format true"),
        (HIGH, {"game": "chess"}, 'no game "chess"'),
        (HIGH, {"players": ["a", "b"]}, "3 to 5 players, and the record has 2"),
        (HIGH, {"players": ["a", "b", 3, "d"]}, "players[2]"),
        (HIGH, {"options": {"length": "long"}}, 'no option "length"'),
        (HIGH, {"options": {"rounds": 6}}, '"rounds" cannot be "6"'),
        (HIGH, {"options": {"rounds": True}}, '"rounds" cannot be'),
        (HIGH, {"options": {"memory_aid": 1}}, '"memory_aid" cannot be'),
        (HIGH, {"options": {"rounds": 2}}, "the deal has cards for 1"),
        (HIGH, {"deal": {"first": 4}}, "first seat must be from 0 to 3"),
        (HIGH, {"deal": {"first": True}}, "deal.first"),
        (HIGH, {"deal": {"first": [0]}}, '"deal.first"'),
        (HIGH, {"deal": {"rounds": [1, 2]}}, '"deal.rounds[0]"'),
        (HIGH, {"deal": {"rounds": [[1], [1, 2, "x"]]}}, '"deal.rounds[1][2]"'),
        (HIGH, {"deal": {"rounds": [[1] * 36]}}, "three each of 1 to 12"),
        (HIGH, {"moves": None}, '"moves"'),
        (HIGH, {"moves": [[3, "draw"], [3, "plaec"]]}, 'move 2: "plaec" is not a move'),
        (HIGH, {"moves": [[3, "place"]]}, "move 1: The rules do not allow"),
        (HIGH, {"moves": [[0, "draw"]]}, 'move 1: "draw" was played out of turn'),
        (HIGH, {"moves": [[-1, "draw"]]}, "move 1: There is no seat"),
        (HIGH, {"moves": [[3, "draw"], "place"]}, "move 2: A move is a seat and a text"),
        (HIGH, {"moves": [[s, "leave"] for s in (3, 0, 1, 2, 3)]}, "move 5: The game is already"),
        (PSYCHIC, {"deal": {"marks": ["star", "star", "wave", "cross"]}}, "4 different symbols"),
        (PSYCHIC, {"deal": {"marks": ["star", "break", "wave", "cross"]}}, "4 different symbols"),
        (PSYCHIC, {"deal": {"cards": ["star", "moon"]}}, "deal.cards[1]"),
        (PSYCHIC, {"options": {"length": "long"}}, "must have 22 cards"),
        (PSYCHIC, {"deal": {"cards": document(PSYCHIC)["deal"]["cards"][::-1]}}, "first five"),
    ],
)
def test_a_wrong_record_names_its_cause(name, changes, cause):
    sound = document(name)
    assert cause in refusal_of(sound | changes | {"deal": sound["deal"] | changes.get("deal", {})})


@pytest.mark.parametrize("key", ["format", "game", "players", "deal", "moves"])
def test_a_missing_key_is_named(key):
    assert f'no "{key}"' in refusal_of({k: v for k, v in document(HIGH).items() if k != key})


def test_a_missing_part_of_the_deal_is_named():
    assert 'no "deal.rounds"' in refusal_of(document(HIGH) | {"deal": {"first": 0}})


any_text = st.text(st.characters(exclude_categories=()), max_size=8)
junk = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | any_text,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(any_text, inner, max_size=3),
    max_leaves=5,
)


@settings(max_examples=400)
@given(st.sampled_from([HIGH, PSYCHIC]), st.data())
def test_a_damaged_record_is_read_or_refused_on_one_line(name, data):
    damaged = inner = document(name)
    while True:
        key = data.draw(st.sampled_from([*inner] if isinstance(inner, dict) else range(len(inner))))
        if not (isinstance(inner[key], dict | list) and inner[key] and data.draw(st.booleans())):
            break
        inner = inner[key]
    inner[key] = data.draw(junk)
    assert_read_or_refused_on_one_line(json.dumps(damaged).encode())


@settings(max_examples=400)
@given(
    st.sampled_from([HIGH, PSYCHIC]),
    st.integers(0, 2600),
    st.integers(0, 40),
    st.binary(max_size=6),
)
def test_a_record_with_damaged_bytes_is_read_or_refused_on_one_line(name, at, lost, added):
    sound = (EXAMPLES / f"{name}.json").read_bytes()
    at %= len(sound)
    assert_read_or_refused_on_one_line(sound[:at] + added + sound[at + lost :])


def assert_read_or_refused_on_one_line(data):
    try:
        replay(read_record(data, ALL_RULES))
    except Refusal as refusal:
        said = str(refusal)
    else:
        return
    assert len(said.splitlines()) == 1
    assert 0 < len(said.encode()) < 600
