"""The claim language: from text to terms."""
