"""The small read-only objects that calculations return."""
