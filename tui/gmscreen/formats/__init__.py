"""Quests, dungeons, logs and results in the forms that leave the program."""
