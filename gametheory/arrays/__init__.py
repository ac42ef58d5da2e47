"""Bitmasks, number systems, transforms and the profile: arrays in, arrays out."""
