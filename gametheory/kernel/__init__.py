"""The trusted proof checker. It imports only the standard library.

`certificates.replay` is the way in. It parses the claim and rebuilds every obligation itself, so a
certificate supplies nothing but choices.
"""
