"""What a part of a proof tree calls on, and whether a reader would check it at sight."""

from gametheory.claims.library import names_in
from gametheory.claims.proof_trees import Node


def labels_in(node: Node) -> list[str]:
    """Those of the assumptions, axioms and lemmas that a proof calls on."""
    own = [source[0] for step in node.get("steps", ()) for source in step["facts"].values()]
    own += [node[key] for key in ("of", "against") if node.get(key)]
    return own + [label for part in node["then"] for label in labels_in(part)]


def calculates(node: Node) -> bool:
    """Whether a proof adds up facts, and does not just find its aims among the assumptions."""
    return any(x["facts"] for x in node.get("steps", ())) or any(map(calculates, node["then"]))


def count_leaves(node: Node) -> int:
    """How many cases a proof ends in."""
    return sum(map(count_leaves, node["then"])) or 1


def is_routine(node: Node) -> bool:
    """Whether a proof only takes cases and adds up single instances, with no sum over them."""
    hints = [
        text for step in node.get("steps", ()) for text in (step["hint"], *(x for _, x in step["rewrites"]))
    ]
    has_a_sum = any("sum" in names_in(x) for x in hints)
    return node["rule"] not in ("basis", "induction") and not has_a_sum and all(map(is_routine, node["then"]))
