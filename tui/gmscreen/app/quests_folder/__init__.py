"""The quests that the user keeps as files."""
