"""Rolling, laying out and playing a HeroQuest quest."""
