"""HeroQuest's rules, each written once, for the table and for the compiled kernels.

A rule is a pure function on numbers. It takes dice that were already rolled or typed, and knows
nothing of squares or tactics.
"""
