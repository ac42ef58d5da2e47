"""The search for a short formula of a linear expression in a basis."""
