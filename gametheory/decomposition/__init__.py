"""A game taken apart: its gradient, its components and residuals, and its variance."""
