"""The heroes between quests: how a quest ends, the armoury, and the chronicle."""
