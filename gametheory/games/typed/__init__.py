"""Games of a few types of player, and their sums by head count."""
