"""The fixtures hold something of everything that is stored, and stay as they were recorded."""

import json
import shutil
from typing import get_args

import pytest

from gmscreen.catalog.at_table import TableEffect
from gmscreen.catalog.effects import CardEffect, GearEffect
from gmscreen.quest.play.events import Outcome, Tried
from gmscreen.session.storage.database import FORMAT_VERSION
from gmscreen.session.topics.registry import TOPICS, kind_of, topic_named
from tests.fixtures.record import FIXTURES, SEAL, checksums, record
from tests.session.observing import observed_files

TODAYS = FIXTURES / f"format-{FORMAT_VERSION}"
FROZEN = [
    folder
    for folder in sorted(FIXTURES.glob("format-*"))
    if folder != TODAYS or (folder / SEAL).exists()
]


def todays_events():
    for session in TODAYS.glob("*.gmscreen"):
        _, *entries = session.with_suffix(".jsonl").read_text(encoding="utf-8").splitlines()
        for entry in entries:
            yield from json.loads(entry)["events"]


def types_of(union):
    return {model.model_fields["type"].default for model in get_args(union)}


def test_they_hold_every_kind_of_event():
    kinds = {(topic, kind_of(event)) for topic in TOPICS for event in topic_named(topic).events}
    assert {(event["topic"], event["kind"]) for event in todays_events()} == kinds


def test_they_hold_every_kind_of_attempt_and_outcome():
    deeds = [event for event in todays_events() if event["kind"] == "deed_done"]
    assert {deed["attempt"]["type"] for deed in deeds if deed["attempt"]} == types_of(Tried)
    assert {one["type"] for deed in deeds for one in deed["outcomes"]} == types_of(Outcome)


@pytest.mark.parametrize("effects", [CardEffect, GearEffect, TableEffect])
def test_they_hold_every_kind_of_effect(effects):
    stored = json.dumps(list(todays_events()))
    for model in get_args(get_args(effects)[0]):
        for kind in get_args(model.model_fields["type"].annotation):
            assert f'"type": "{kind}"' in stored


@pytest.mark.parametrize("kept", FIXTURES.glob("format-*/home"), ids=lambda path: path.parent.name)
def test_the_gms_files_read_as_they_did(kept, home):
    shutil.copytree(kept, home)
    values = json.loads(kept.with_suffix(".values.json").read_text(encoding="utf-8"))
    assert observed_files(home) == values


@pytest.mark.parametrize("folder", FROZEN, ids=lambda path: path.name)
def test_frozen_fixtures_have_not_changed(folder):
    assert checksums(folder) == (folder / SEAL).read_text(encoding="utf-8")


def test_recording_freezes_them(tmp_path):
    folder = tmp_path / "format"
    record(folder)
    with pytest.raises(SystemExit, match="is frozen"):
        record(folder)
    assert checksums(folder) == (folder / SEAL).read_text(encoding="utf-8")
