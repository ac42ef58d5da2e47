"""The fuzzers find nothing in the kernel as it is, and find each of a list of planted bugs."""

import inspect
import textwrap
from itertools import chain

import pytest

from gametheory.kernel import certificates
from gametheory.kernel.all_n import (
    bases,
    case_splits,
    connectives,
    definedness,
    degrees,
    elimination,
    families,
    forms,
    goals,
    hints,
    induction,
    instances,
    integrals,
    normal_form,
    obligations,
    polarisation,
    products,
    proofs,
    regions,
    rules,
    sequents,
    series,
    weights,
)
from gametheory.kernel.fixed_n import (
    case_trees,
    counterexamples,
    evaluation,
    expansion,
    formulas,
    linear_values,
    orbits,
)
from gametheory.kernel.language import free_names, inlining, terms
from tests.fuzzing import MODULES, generated, run
from tests.fuzzing.models import Unsound

# By the fuzzer that must find it: a function, some of its text, and what to put in place of that.
BUGS = {
    "calculation": [
        (forms.at_least_zero, "form[0] < 0 and", "form[0] <= 0 and"),
        (forms.complement, "-form[0] - 1", "-form[0]"),
        (regions._with_players, "shifted(size, -1)), *frame", "size), *frame"),
        (regions._Choices._holding, "on_masks(a, b)", 'a ^ b if op == "difference" else on_masks(a, b)'),
        (normal_form.Flattener._compared, "{None: -1}", "{None: 0}"),
        (weights._one_counted, "Part(classes, shifted(size, -1))", "Part(classes, size)"),
        (weights._few_fall_short, "(few, -1), ", ""),
        (weights._pinned_factors, ", [condition(complement(form)), (unknown, 1)]", ""),
        (integrals._values, "shifted(plus(left, right), 1)", "plus(left, right)"),
        (integrals._values, "(-1, -root)", "(1, -root)"),
        (families.sign_of, "c < 0 or ", ""),
        (families.sign_of, "never_zero and ", ""),
        (families.standard_form, "scale = bases.pop(0, 1)", "scale = bases.pop(0, 1) and 1"),
        (families.without_zeros, "len(group) == 1 or families(group, budget)", "len(group) == 1"),
        (polarisation.Identity.holds, "any(self.part_holds", "any(len(games) > 1 or self.part_holds"),
        (definedness.Definedness._is_nonzero, 'op == "factorial"', 'op in ("factorial", "+")'),
        # A natural is at most n; a range is never empty, or starts at 0
        (
            free_names.implied_by_sort,
            "number(0), as_value(name)",
            'as_value(name), Term("len", NUMBER, EVERYONE)',
        ),
        (series._between_bounds, "tests = [last]", "tests = []"),
        (definedness.Definedness._has_a_point, "bound.sort == INTEGER and", "False and"),
        (products._over_range, 'logic("<", start, stop), arith', 'logic("and"), arith'),
        (regions.Frame.with_integer, "(last, complement(last))", "(last, shifted(complement(last), 1))"),
        (terms.condition_of, 'logic("<", as_value', 'logic("<=", as_value'),
        # Sums by size, harmonic numbers, orders and products
        (series.by_size, "(k, -1), ", ""),
        (series._between_bounds, "-int(j < a)", "0"),
        (series._standard_up_to, "((-1) ** r, shifted", "(1, shifted"),
        (series._partial_fractions, "(-q, [", "(q, ["),
        (series._over_coalitions, ", (last, -1)", ""),
        (families._with_lowest_harmonics, "-high.data", "-1"),
        (elimination._by_predecessors, "{None: -1, players", "{None: 0, players"),
        (elimination._by_predecessors, "(inside, outside)", "(inside,)"),
        (elimination._with_zero, "-size.get", "size.get"),
        (elimination.without_free_orders, "{order.data} {player[0].data}", "{order.data} i"),
        (products.members, '"difference", COALITION, EVERYONE', '"intersection", COALITION, EVERYONE'),
        (products._over_range, "number(-1), count", "_ONE, count"),
        (elimination.without_free_orders, '@order {order.data}"', '@{order.data}"'),
        (products.simpler_product, 'choice(logic("empty", domain), _ONE, power)', "power"),
        (products._over_range, "(*others, *ends)", "ends"),
        (regions.Frame.by_residues, "product(range(modulus)", "product(range(1, modulus)"),
        (normal_form.Flattener._opaque, "(*places, *running)", "tuple(places)"),
        (normal_form.Flattener._opaque, "(*places, *running)", "(*places[:1], *running)"),
        (polarisation._on_grid, "int(most).bit_length()", "1"),
        (polarisation._basis_element, ", Atom(Kind.AT_LEAST_ZERO, scaled(gap, -1))", ""),
    ],
    "steps": [
        (goals._comparisons, "[negated(part) for part in args if part != rest[0]]", "[]"),
        (goals._comparisons, "[condition_of(clause) for clause in args[:-1]]", "[]"),
        (goals.slack_of, 'comparison.op == "=="', 'comparison.op != "<"'),
        (hints._combined, "exponent % 2 == 0", "True"),
        (hints._combined, 'op == "-" and signs[1] is Sign.ZERO', 'op == "-"'),
        (hints._combined, "max(*signs, Sign.NOT_NEGATIVE)", "max(signs)"),
        (hints._combined, "Sign.ZERO if Sign.ZERO in signs else max(signs)", "min(signs)"),
        (hints.sign_by_form, "Sign.NOT_NEGATIVE if value > 0 else Sign.UNKNOWN", "Sign.NOT_NEGATIVE"),
        (definedness.Definedness.require, "divisors.append((path, term.args[1]))", "pass"),
        (definedness.Definedness.require, 'term.op != "/" or is_combinatorial(term.args[1])', "False"),
        (proofs._nonzero, 'negated(logic("==", divisor, number(0)))', 'logic("==", divisor, divisor)'),
        (proofs._whole_reals, "break", "continue"),
        (hints.fitted, 'arithmetic("index", x)', "x"),
        (obligations.Obligations.remainder, 'Sign.ZERO if shows == "==" else ', ""),
        (obligations.Obligations._rewritten, "Sign.ZERO, at", "Sign.NOT_NEGATIVE, at"),
        (obligations.Obligations._rewritten, "text, Sign.ZERO))", "text, Sign.NOT_NEGATIVE))"),
        (obligations.Obligations._written_out, 'fact.relation == ">"', 'fact.relation != "=="'),
        (obligations.Obligations._written_out, "*fact.conditions", ""),
        (obligations.Obligations.check_steps, "possible <= _SIGNS", "possible & _SIGNS"),
    ],
    "rules": [
        (rules._and, '"and").args', '"and").args[1:]'),
        (sequents.Sequent.naming, " and x not in taken", ""),
        (rules._or, "*map(negated, parts)", "*parts"),
        (rules._contradiction, "negated(sequent.assumption(against))", "sequent.assumption(against)"),
        (rules._assumed, "require(same,", "require(same or sequent.assumption(of).op == sequent.aim.op,"),
        (rules._pick, '_headed(sequent.assumption(of), "any")', '_headed(sequent.assumption(of), "all")'),
        (rules._split, "assumption(of))]", "assumption(of))[1:]]"),
        (rules._have, "sequent.aiming(term), ", ""),
        (
            obligations.Obligations.within,
            "self.defined(term, sequent.conditions())",
            "inlined(term, {}, self.budget)",
        ),
        (rules._branch, "(negated(test), no)", "(negated(test), yes)"),
        (case_splits.as_split, 'term.op == "min"', 'term.op == "max"'),
        (connectives._option_by_option, 'small.op == "max":', 'small.op == "min":'),
        (connectives._negation_of, '"<" if op == "<=" else "<="', '"<"'),
        (connectives.alternatives, ', logic("<", b, a)', ""),
        # A lemma outside its hypotheses or its range
        (instances.by_instances, "negated(others)", 'logic("and")'),
        (instances.clause_of, "[*outside, *parts]", "parts"),
        # An induction hypothesis that is too strong
        (induction.by_induction, 'is_smaller = logic("<"', 'is_smaller = logic("<="'),
        (induction.by_induction, "*map(negated, premises), ", ""),
        (
            induction.by_induction,
            "number(0), as_value(subject)",
            'number(0), arithmetic("+", as_value(subject), number(1))',
        ),
        # A basis on a goal that is not linear, or games that are no basis
        (bases.by_basis, "linear) <= 1", "linear) <= 2"),
        (bases.by_basis, 'sequent.aim.op == "==" and ', ""),
        (degrees.degree, "return sum(degrees)", "return max(degrees)"),
        (degrees.degree, '"prod"):\n        return math.inf', '"prod"):\n        return 1'),
        (degrees.degree, " and not any(degrees[:-1])", ""),
        (bases.by_basis, "for x in linear]\n    return", "for x in linear[:1]]\n    return"),
        (bases.by_basis, 'negated(logic("==", arithmetic("at", basis_game, top), number(0))),', ""),
        (bases.by_basis, "is_off_side, negated", "is_off_side, negated(is_off_side), negated"),
    ],
    "lemmas": [
        (certificates._lemma, 'certificate["n"] in (None, n)', "True"),
        (certificates._lemma, 'certificate["n"] in (None, n)', 'n is None or certificate["n"] in (None, n)'),
        (certificates._lemma, 'certificate["status"] == "proved"', "True"),
        (certificates.rests_on_axioms_of, "signature(axiom.whole) in theirs", "theirs"),
    ],
    "inlining": [
        (inlining.Inliner._arguments, "(negated(done[-1]),)", "(done[-1],)"),
        (inlining.Inliner._arguments, 'term.op == "and" or', 'term.op in ("and", "iff") or'),
        (inlining.Inliner._choice, "values, (*path, negated(test))", "values, (*path, test)"),
        (inlining.Inliner._choice, "(*there, negated(test))", "(*there, test)"),
        (inlining.Inliner._choice, "choice(test, yes, no)", "choice(test, no, yes)"),
    ],
    "one_size": [
        (case_trees._check_tree, '"a split").parts', '"a split").parts[:1]'),
        (case_trees._check_contradiction, " and has_a_positive_summand", ""),
        (case_trees._product, "vanishes or factor > 0", "True"),
        (case_trees._product, "extra and not vanishes", "False"),
        (case_trees._product, "not extra and ", ""),
        (formulas.opposite, '">" if formula.relation == ">=" else ">="', '">"'),
        (evaluation.Evaluator._extreme, "for g in gaps), either", "for g in gaps), both"),
        (evaluation.Evaluator._product, "power(factor, ways, self.budget)", "factor"),
        (orbits._orders, "ways * more", "more"),
        (orbits._by_counts, "range(size + 1)", "range(size)"),
        (expansion.evaluators, "(GAME, PAYOFF, TABLE)", "(GAME, TABLE)"),
        (linear_values.constrained, ' or row.relation != "=="', ""),
        (certificates._check_counterexample, "is_symmetric=False", "is_symmetric=True"),
        (counterexamples._value, "len(set(order)) == len(order)", "True"),
    ],
}
PLANTED = [(fuzzer, *bug) for fuzzer, bugs in BUGS.items() for bug in bugs]


@pytest.mark.parametrize("fuzzer", MODULES)
def test_the_kernel_agrees_with_brute_force(fuzzer):
    assert run(generated(MODULES[fuzzer], range(25)))["accepted"] >= 5


@pytest.mark.slow
@pytest.mark.parametrize("fuzzer", MODULES)
def test_the_kernel_agrees_with_brute_force_on_a_whole_family(fuzzer):
    assert run(MODULES[fuzzer].family())["accepted"] >= 5


@pytest.mark.slow
@pytest.mark.parametrize(
    ("fuzzer", "function", "right", "wrong"),
    PLANTED,
    ids=[f"{x[1].__name__}-{k}" for k, x in enumerate(PLANTED)],
)
def test_a_fuzzer_finds_a_planted_bug(fuzzer, function, right, wrong, monkeypatch):
    source = textwrap.dedent(inspect.getsource(function))
    assert right in source
    planted = {}
    exec(source.replace(right, wrong), function.__globals__, planted)
    monkeypatch.setattr(function, "__code__", planted[function.__name__].__code__)
    with pytest.raises(Unsound):
        run(chain(MODULES[fuzzer].family(), generated(MODULES[fuzzer], range(300))))
