"""For each premise of a claim, the claim that nothing meets it. Any statement follows from such a premise."""

import ast
from collections.abc import Iterator, Mapping

from gametheory.kernel import Source, Wording, one_line, read_definitions

ABSURD = "0 == 1"

_LONGEST_SHOWN = 80

Emptied = tuple[str, str, dict[str, str]]  # a premise, a statement that denies it, and further definitions


def denials(wording: Wording) -> Iterator[tuple[str, Wording]]:
    """What is denied, in words, and the claim that denies it: the hypotheses first, and then each premise."""
    if wording.given:
        yield "the hypotheses", wording._replace(statement=ABSURD)
    for premise, statement, more in _emptied(_tree(wording.statement), wording.define):
        shown = one_line(premise)
        shown = shown if len(shown) <= _LONGEST_SHOWN else f"{shown[:_LONGEST_SHOWN]}..."
        yield f"the premise {shown}", wording._replace(statement=statement, define={**wording.define, **more})


def _emptied(node: ast.expr, define: Mapping[str, str]) -> Iterator[Emptied]:
    """For each of its premises, the node with an absurdity in place of what follows from that one."""
    match node:
        case (
            ast.Call(func=ast.Name(id="implies"), args=[premise, conclusion])
            | ast.BoolOp(op=ast.Or(), values=[ast.UnaryOp(op=ast.Not(), operand=premise), conclusion])
        ):
            for shown, inner, more in [(ast.unparse(premise), ABSURD, {}), *_emptied(conclusion, define)]:
                yield shown, f"implies({ast.unparse(premise)}, {inner})", more
        case ast.BoolOp(op=ast.And(), values=parts):
            for part in parts:
                yield from _emptied(part, define)
        case ast.Call(func=ast.Name(id="all"), args=[ast.GeneratorExp() | ast.ListComp() as loop]):
            filters = " and ".join(ast.unparse(x) for clause in loop.generators for x in clause.ifs)
            own: list[Emptied] = [(filters, ABSURD, {})] if filters else []
            for shown, inner, more in [*own, *_emptied(loop.elt, define)]:
                yield shown, f"all({inner}{''.join(map(ast.unparse, loop.generators))})", more
        case ast.Call(func=ast.Name(id=name)):
            yield from _in_definition(name, node, define)


def _in_definition(name: str, call: ast.expr, define: Mapping[str, str]) -> Iterator[Emptied]:
    """The call of a copy of the definition, in which one premise is denied."""
    for defined, (head, body) in zip(read_definitions(define), define.items(), strict=True):
        if defined == name:
            for shown, inner, more in _emptied(_tree(body), define):
                yield (
                    shown,
                    f"denied_{ast.unparse(call)}",
                    more | {f"denied_{ast.unparse(_tree(head))}": inner},
                )


def _tree(text: str) -> ast.expr:
    """The text's syntax tree, in which a decimal keeps all its digits."""
    source = Source(text, "The claim")

    class AsTyped(ast.NodeTransformer):
        def visit_Constant(self, node: ast.Constant) -> ast.expr:
            return ast.Name(source.segment(node))

    tree: ast.expr = AsTyped().visit(source.tree())
    return tree
