"""A game master's console for HeroQuest and Warhammer Quest."""
