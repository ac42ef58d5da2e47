"""Follow a certificate's proof tree, and tell what a reader needs of it.

An instance of an axiom, a lemma or a hypothesis is not stated: it is the reason for the link that uses it.
Nor is a statement that the search proved on its way by a routine check. Its reasons stand in its place.
"""

from collections.abc import Hashable, Iterator
from itertools import count
from typing import Any

from gametheory.claims.library import names_in
from gametheory.claims.proof_trees import Node, is_under
from gametheory.kernel import wording_of
from gametheory.kernel.all_n.logic import (
    STATEMENT,
    Sequent,
    clause_of,
    fitted,
    head_normal_form,
    obligations_of,
    read_instances,
    roots,
    subgoals,
)
from gametheory.kernel.budget import Budget
from gametheory.kernel.language import (
    COALITION,
    COMBINATORIAL,
    FUNCTIONS,
    GAME,
    Claim,
    Source,
    Term,
    fresh,
    inlined,
    is_combinatorial,
    one_line,
    signature,
    subterms,
    variables,
)
from gametheory.prover import shares
from gametheory.prover.reports.document import Guide, Math
from gametheory.prover.reports.narration import chains, identities
from gametheory.prover.reports.narration.calculations import at_values, calculation_of
from gametheory.prover.reports.narration.contexts import Context, is_known
from gametheory.prover.reports.narration.one_size import expansion
from gametheory.prover.reports.narration.passages import (
    Comparisons,
    LemmaName,
    Passage,
    Phrase,
    Remark,
    calling,
    choice_of,
    headed,
    in_brackets,
    indented,
    listed,
    remark,
    renumbered,
    wording_in,
)
from gametheory.prover.reports.narration.routine import calculates, count_leaves, is_routine, labels_in
from gametheory.prover.reports.narration.second_look import has_a_false_link
from gametheory.prover.reports.narration.sentences import (
    ASSUME,
    Citation,
    Citations,
    aim_of,
    conclusion,
    gained,
    hypotheses_of,
    quoted,
    shown,
    turn,
)
from gametheory.prover.reports.narration.simplifying import FALSE, TRUE
from gametheory.prover.terms.building import ZERO, basis_worth, function_of, worth
from gametheory.prover.terms.folding import Folder

_MOST_CASES = 2  # leaves of a check by cases that are told one by one
_MOST_REASONS = 3  # of a statement that goes unstated


def passages_of(certificate: Any, guide: Guide, budget: Budget) -> list[Passage]:
    """The lemmas and the proof of a certificate that the kernel has accepted."""
    narrator = _Narrator(certificate, guide, budget, shares.ALL_QUESTIONS.of(budget), count())
    return renumbered(narrator.argument())


class _Narrator:
    def __init__(
        self, certificate: Any, guide: Guide, budget: Budget, spare: Budget, numbers: Iterator[int]
    ) -> None:
        self.certificate, self._guide, self._budget, self._spare = certificate, guide, budget, spare
        self._numbers, self.claim = numbers, Claim(wording_of(certificate))
        lemmas = [Claim(wording_of(x)) for x in certificate["lemmas"]]
        self._obligations = obligations_of(self.claim, lemmas, budget)
        wording = self.claim.wording
        texts = [*guide.steps, *(x.wording.statement for x in lemmas)]
        reserved = frozenset(["N", "n", *wording.let, *(x.partition("(")[0] for x in wording.define)])
        nothing = Sequent((), (), TRUE)
        typed = frozenset(names_in(wording.statement))
        self.context = Context(
            nothing, self._obligations, Folder(self.claim, budget, texts), spare, reserved, typed
        )
        self.lemmas: list[Passage] = []
        self._lemma_names: dict[str, Phrase] = {}
        self._general: dict[Hashable, LemmaName] = {}  # the statements that hold no player or coalition

    def argument(self) -> list[Passage]:
        evidence = self.certificate["evidence"]
        if "proof" not in evidence:
            return list(expansion(self.claim, self.certificate["n"], evidence, self._budget))
        main, divisors = self.roots()
        cited, passages = hypotheses_of(self.claim, self._guide.names), list[Passage]()
        for label, sequent in divisors.items():
            if not is_routine(evidence["divisors"][label]):
                passages.append(remark("For the quotients to be defined, we need ", self._aim(sequent), "."))
                passages += indented(self._walk(sequent, evidence["divisors"][label], cited))
        if evidence["show"] != STATEMENT:
            words = "Suppose that the statement fails. Against a hypothesis, we show that "
            passages.append(remark(words, self._aim(main), "."))
        passages += self._walk(main, evidence["proof"], cited, is_main=True)
        passages = passages or [remark("This is immediate.")]
        return [*self.lemmas, *(headed(passages) if self.lemmas else passages)]

    def proof_citing(self, cited: Citations) -> list[Passage]:
        """The proof alone, as a part of another in which the hypotheses have these citations."""
        return self._walk(self.roots()[0], self.certificate["evidence"]["proof"], cited)

    def roots(self) -> tuple[Sequent, dict[str, Sequent]]:
        choices = (self.certificate["evidence"][key] for key in ("assume", "show", "whole"))
        return roots(self._obligations, self.claim, self.certificate["n"], *choices)

    # Citations

    def _cite(self, label: str, cited: Citations) -> Citation:
        if label in self._obligations.schemas and label.startswith("lemma "):
            return [self._lemma(label)]
        return next((cited[x] for x in reversed(list(cited)) if is_under(label, x)), [])

    def _rests_on(self, node: Node, cited: Citations) -> list[Phrase]:
        """The citations of what a proof takes from outside itself."""
        return list(dict.fromkeys(x for label in labels_in(node) for x in self._cite(label, cited)))

    def _lemma(self, label: str) -> Phrase:
        """A lemma is stated and proved, before all else, once it is cited."""
        if label not in self._lemma_names:
            narrator = self._narrator_of(label)
            proof, wording = narrator.argument(), narrator.claim.wording
            name = LemmaName(next(self._numbers))
            given = listed([(Math(x),) for x in wording.given if x != "n >= 1"])
            statement = (Math(wording.statement), *((", given ", *given) if given else ()), ".")
            own = proof[len(narrator.lemmas) :]
            self.lemmas += [*narrator.lemmas, Remark(statement, name), *indented(own)]
            self._lemma_names[label] = (name,)
        return self._lemma_names[label]

    def _narrator_of(self, label: str) -> "_Narrator":
        certificate = self.certificate["lemmas"][int(label.split()[1]) - 1]
        return _Narrator(certificate, Guide(), self._budget, self._spare, self._numbers)

    # Rules

    def _aim(self, sequent: Sequent) -> Term:
        return aim_of(self.context.at(sequent))

    def _walk(self, sequent: Sequent, node: Node, cited: Citations, is_main: bool = False) -> list[Passage]:
        """`is_main` marks the line of the proof that has the user's steps, and ends in the claim."""
        rule = node["rule"]
        if rule == "steps":
            return self._leaf(sequent, node, cited, is_main)
        if rule == "assumed":
            return [conclusion(self.context.at(sequent), self._cite(node["of"], cited))]
        parts = subgoals(self._obligations, sequent, node)
        if rule == "have":
            return self._have(sequent, node, parts, cited, is_main)
        if rule == "use":
            return self._use(sequent, node, parts, cited, is_main)
        if rule == "and":
            return self._parts(node, parts, cited, is_main)
        if rule == "basis":
            return self._basis(sequent, node, parts, cited)
        if len(parts) != 1:
            return self._cases(sequent, node, parts, cited)
        label = node.get("label") or node["of"]
        source = self._cite(node["of"], cited) if rule == "pick" else []
        words, citation = turn(self.context.at(sequent), node, parts[0], source)
        rest = self._walk(parts[0], node["then"][0], {**cited, label: citation}, is_main and rule == "all")
        if words and rest and isinstance(rest[0], Remark) and rest[0].phrase[0] == words[0] == ASSUME:
            return [Remark((*words[:-1], ", and that ", *rest[0].phrase[1:])), *rest[1:]]
        return [Remark(words), *rest] if words and rest else rest

    def _leaf(self, sequent: Sequent, node: Node, cited: Citations, is_main: bool) -> list[Passage]:
        context, aim = self.context.at(sequent), head_normal_form(sequent.aim)
        is_a_comparison = aim.op in ("==", "<", "<=") or (aim.op == "not" and aim.args[0].op == "==")
        passages: list[Passage] = []
        for step in node["steps"]:
            calculation = calculation_of(context, step)
            uses_facts = bool(calculation.amounts)
            if not is_a_comparison and not uses_facts:
                if is_main:
                    passages.append(_without_calculation(aim))
            elif uses_facts or calculation.sides is None:
                passages += chains.told(calculation, context, lambda label: self._cite(label, cited))
            elif is_main or any(x.op == "sum" for x in subterms(aim)):
                passages += identities.told(*calculation.sides, calculation.relation, context)
        return self._checked(passages, sequent, node, cited)

    def _checked(
        self, passages: list[Passage], sequent: Sequent, node: Node, cited: Citations
    ) -> list[Passage]:
        """The passages, or only the kernel's own conclusion if evaluation finds a false link in them."""
        if any(has_a_false_link(x, self.context) for x in passages if isinstance(x, Comparisons)):
            return [conclusion(self.context.at(sequent), self._rests_on(node, cited))]
        return passages

    def _have(
        self, sequent: Sequent, node: Node, parts: list[Sequent], cited: Citations, is_main: bool
    ) -> list[Passage]:
        (side, rest), (proof, then) = parts, node["then"]
        typed = self._typed(node["statement"]) if is_main else None
        if typed is None and (reasons := self._in_its_place(side.aim, proof, cited)) is not None:
            return self._walk(rest, then, {**cited, node["label"]: reasons}, is_main)
        told = self._walk(side, proof, cited, is_main=typed is not None and proof["rule"] != "have")
        has_free_names = typed not in (None, node["statement"])
        if has_free_names and proof["rule"] == "all" and told and isinstance(told[0], Remark):
            told = told[1:]  # which would take those names
        if not told:
            told = [_without_calculation(side.aim)]
        name = LemmaName(next(self._numbers))
        statement = Remark((Math(typed) if typed else self._aim(side), "."), name)
        if typed is None and not variables(side.aim, sorts=COMBINATORIAL) and self._is_unconditional(side):
            # The search may have proved the same on its way to an earlier step.
            earlier = self._general.setdefault(wording_in([statement]), name)
            if earlier != name:
                return self._walk(rest, then, {**cited, node["label"]: [(earlier,)]}, is_main)
        following = self._walk(rest, then, {**cited, node["label"]: [(name,)]}, is_main)
        return [statement, *indented(told), *(headed(following) if is_main else following)]

    def _in_its_place(self, statement: Term, proof: Node, cited: Citations) -> Citation | None:
        """The reasons to cite for a statement of the search's own, or None if it is worth stating."""
        if is_combinatorial(statement):
            return []
        if is_known(statement):
            return self._rests_on(proof, cited)
        if not is_routine(proof) or any(map(self._is_of_the_search, labels_in(proof))):
            return None
        reasons = self._rests_on(proof, cited)
        return reasons if len(reasons) <= _MOST_REASONS else None

    def _is_unconditional(self, sequent: Sequent) -> bool:
        """Whether all that is assumed at a point is a hypothesis of the claim, or has been proved."""
        return all(label.startswith(("given", "axiom", "step", "range")) for label, _ in sequent.assumed)

    def _is_of_the_search(self, label: str) -> bool:
        """Whether a label is that of a lemma which the search has stated, and not the user."""
        return label.startswith("lemma ") and int(label.split()[1]) > self._guide.lemmas

    def _typed(self, statement: str) -> str | None:
        """The user's step that a statement is, perhaps under an `all` for its new names."""
        forms = (
            x for x in self._guide.steps if x == statement or statement.startswith(f"all({one_line(x)} for ")
        )
        return next(forms, None)

    def _use(
        self, sequent: Sequent, node: Node, parts: list[Sequent], cited: Citations, is_main: bool
    ) -> list[Passage]:
        (premise, rest), (proof, then) = parts, node["then"]
        if (in_place := self._lemma_in_place(sequent, node, cited)) is not None:
            return in_place
        passages: list[Passage] = []
        reasons = list(self._cite(node["of"], cited))
        at = read_instances(self._obligations, sequent, node["at"])
        if (
            len(at.arguments) > 1
            and not at.loops
            and gained(self.context.at(sequent), rest, node["label"]).op == "or"
        ):
            # It will be taken case by case, and no chain will show the instance.
            values = [
                (shown(inlined(x, {}, self._budget), self.context.at(sequent)),)
                for x in at.arguments
                if x.sort not in FUNCTIONS
            ]
            reasons = [(*x, " at ", *in_brackets(values)) for x in reasons]
        if is_routine(proof):
            if calculates(proof) or any(x.startswith("instance") for x in labels_in(proof)):
                reasons += self._rests_on(proof, cited)
        else:
            passages.append(remark("To apply ", *listed(reasons), ", we show that ", self._aim(premise), "."))
            passages += indented(self._walk(premise, proof, cited))
        return passages + self._walk(rest, then, {**cited, node["label"]: reasons}, is_main)

    def _lemma_in_place(self, sequent: Sequent, node: Node, cited: Citations) -> list[Passage] | None:
        """The search may prove its aim as a lemma, to drop assumptions or to name some terms.

        The lemma's proof is told here if it is about the same names, or if it is a single chain.
        """
        label, (premises, then) = node["of"], node["then"]
        is_the_aim = then["rule"] == "assumed" and then["of"] == node["label"]
        if not (self._is_of_the_search(label) and is_the_aim and is_routine(premises)):
            return None
        lemma = self._narrator_of(label)
        evidence = lemma.certificate["evidence"]
        at = read_instances(self._obligations, sequent, node["at"])
        if at.loops or evidence.get("show") != STATEMENT or lemma.certificate["lemmas"]:
            return None
        parameters = clause_of(self._obligations, sequent, label)[0]
        values = dict(zip(parameters, fitted(at.arguments, parameters, "instance"), strict=True))
        has_the_same_names = all(y.op == "variable" and x.written == y.written for x, y in values.items())
        if not has_the_same_names and evidence["proof"]["rule"] != "steps":
            return None
        labels = list(lemma.claim.hypotheses)
        proofs = premises["then"] if premises["rule"] == "and" else []
        if len(proofs) != len(labels):
            proofs = [premises] * len(labels)
        own = {x: self._rests_on(y, cited) for x, y in zip(labels, proofs, strict=True)}
        if has_the_same_names:
            return lemma.proof_citing(own)
        passages: list[Passage] = []
        for step in evidence["proof"]["steps"]:
            calculation = calculation_of(lemma.context.at(lemma.roots()[0]), step)
            instance = at_values(calculation, values, self.context)
            passages += chains.told(instance, self.context.at(sequent), lambda x: self._cite(x, own))
        return self._checked(passages, sequent, premises, cited)

    def _parts(self, node: Node, parts: list[Sequent], cited: Citations, is_main: bool) -> list[Passage]:
        """A chain says what it shows. A longer part is announced."""
        passages: list[Passage] = []
        for part, proof in zip(parts, node["then"], strict=True):
            told = self._walk(part, proof, cited, is_main and proof["rule"] == "steps")
            if is_main and not told:
                passages.append(remark("It is immediate that ", self._aim(part), "."))
            elif len(told) > 1 and isinstance(told[0], Remark) and told[0].phrase[0] == ASSUME:
                opening = "Next, assume that " if passages else ASSUME
                passages += [remark(opening, *told[0].phrase[1:]), *indented(told[1:])]
            elif len(told) > 1 and isinstance(told[0], Remark):
                opening = "Next we show that " if passages else "We show that "
                passages += [remark(opening, self._aim(part), "."), *indented(told)]
            else:
                passages += told
        return passages

    def _basis(self, sequent: Sequent, node: Node, parts: list[Sequent], cited: Citations) -> list[Passage]:
        top = parts[0].name(node["name"], COALITION)
        names = {x.data: x for x in parts[0].names}
        at = fresh("S", COALITION)
        read = self._obligations.reader.read(Source(node["game"], "The basis"), GAME, names)
        game = function_of(at, inlined(worth(read, at), {}, self._budget))
        games = [sequent.name(x, GAME) for x in node["games"]]
        passages: list[Passage] = []
        for k, (part, proof) in enumerate(zip(parts[2:], node["then"][2:], strict=True)):
            values = [game if x == games[k] else function_of(at, ZERO) for x in games]
            choice = choice_of(dict(zip(games, values, strict=True)))
            if len(games) == 1:
                passages.append(
                    remark("By linearity it is enough to take ", *choice, ", for each coalition ", top, ".")
                )
                passages += calling({games[0]: game}, self._walk(part, proof, cited))
            else:
                passages.append(remark("Then take " if k else "By linearity, first take ", *choice, "."))
                passages += indented(self._walk(part, proof, cited))
        if not any(
            signature(game) == signature(function_of(at, basis_worth(x, top, at)))
            for x in ("set", "dividend")
        ):
            passages.append(remark("These games are a basis, since they are triangular by size."))
        if labels_in(node["then"][1]):
            passages.append(remark("Last, take 0 for each game."))
            passages += indented(self._walk(parts[1], node["then"][1], cited))
        return passages

    def _cases(self, sequent: Sequent, node: Node, parts: list[Sequent], cited: Citations) -> list[Passage]:
        """Cases that need no word are passed over, and cases that read alike are told once."""
        if node["rule"] != "cases" and is_routine(node) and count_leaves(node) > _MOST_CASES:
            return [conclusion(self.context.at(sequent), self._rests_on(node, cited), ", case by case")]
        label = node.get("label") or node["of"]
        cases = []
        for part, proof in zip(parts, node["then"], strict=True):
            case = gained(self.context.at(sequent), part, label)
            told = self._walk(part, proof, {**cited, label: quoted(case, "the case")})
            if told and case != FALSE:
                cases.append((case, told))
        if len(cases) == len(parts) and len({wording_in(told) for _, told in cases}) == 1:
            return cases[0][1]
        reason: Phrase = ()
        if node["rule"] == "split" and sequent.assumption(node["of"]).op != "not":
            reason = listed(self._cite(node["of"], cited))
        if len(cases) == 1:
            ((case, told),) = cases
            if case == TRUE:
                return told
            return [remark("We may assume that ", case, ", since otherwise this is immediate."), *told]
        passages: list[Passage] = [remark("Take cases by ", *reason, ".")] if reason and cases else []
        for case, told in cases:
            passages += [remark("Case ", case, "."), *indented(told)]
        if cases and len(cases) < len(parts):
            passages.append(remark("Any other case is immediate."))
        return passages


def _without_calculation(aim: Term) -> Remark:
    if not is_combinatorial(aim):
        return remark("This is immediate.")
    if any(x.op == "before" for x in subterms(aim)):
        return remark("This holds in any total order.")
    return remark("This holds by a check of the Venn diagram.")
