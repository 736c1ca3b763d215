"""HeroQuest figures and cards, read from packs."""
