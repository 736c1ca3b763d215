"""What the console and the command line share about a playtest, with no need of Numba."""

DEFAULT_RUNS = 1000
SEED = 0
DISCLAIMER = "Played by bots, not calibrated against real tables."
