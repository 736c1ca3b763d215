"""The JavaScript baseline, and battles from configuration files."""

import json
import subprocess
from pathlib import Path

from gmscreen.base.files import read_json
from gmscreen.battle import configuration
from gmscreen.session.game_data import shipped_catalog

FOLDER = Path(__file__).parents[1] / "benchmarks" / "baseline"
SCENARIOS = sorted((FOLDER / "scenarios").glob("*.json"))


def baseline(path, fights, *node_options):
    command = ["node", *node_options, FOLDER / "battle.js", path, str(fights)]
    return json.loads(subprocess.run(command, check=True, capture_output=True).stdout)


def battle_in(path):
    return configuration.load(path, read_json(path), shipped_catalog()).battle
