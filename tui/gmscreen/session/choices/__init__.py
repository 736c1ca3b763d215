"""What each seat may do now, in either game, the likeliest first."""
