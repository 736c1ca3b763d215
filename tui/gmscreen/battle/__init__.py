"""The HeroQuest battle simulator."""
