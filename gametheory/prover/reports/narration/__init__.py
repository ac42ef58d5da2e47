"""The narrator: from a checked certificate to the proof that a person would write.

| module | job |
|---|---|
| `arguments`, `routine` | follow the proof tree, and choose what to tell as `passages` |
| `sentences` | what is taken, assumed and concluded, and how it is cited |
| `calculations`, `chains` | a leaf that adds up facts, as a chain of comparisons |
| `identities` | a leaf that needs no fact, as a calculation on basis games |
| `one_size` | a proof by expansion, for one n |
| `like_terms`, `simplifying`, `closing`, `arithmetic` | shorter forms of a term |
| `contexts` | what is assumed at a point, and what the kernel concludes from it |
| `wording` | terms as text, with names for long ones |

A shorter text must not say something false. So a term is changed only by a law of arithmetic, or where the
kernel confirms the change. A guess that it does not confirm leaves the longer form in place. Last,
`second_look` evaluates each chain, and one that fails gives way to the bare conclusion.
"""
