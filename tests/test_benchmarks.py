"""How the benchmarks turn times into verdicts. Nothing is timed here."""

import pytest

from benchmarks import reach
from benchmarks.timing import Target, in_turns, median, ratio_cells
from gametheory.prover.entry_points.guidance import require_steps
from gametheory.prover.entry_points.inputs import read_claim, read_wording
from gametheory.prover.questions.claim_files import read_entries


def test_each_ratio_is_of_neighbouring_turns():
    clock = iter(range(1, 100))
    rounds = in_turns(clock.__next__, clock.__next__)
    assert rounds == [(k, k + 1) for k in range(1, 2 * len(rounds), 2)]
    assert median(rounds) == (len(rounds), len(rounds) + 1)


ROUNDS = [(1, 50), (2, 8), (3, 6)]


def test_the_median_round_gives_the_ratio():
    assert ratio_cells(ROUNDS) == ("4.00× faster", "2.00 to 50.0")
    assert ratio_cells([(b, a) for a, b in reversed(ROUNDS)]) == ("4.00× the time", "2.00 to 50.0")


@pytest.mark.parametrize(
    ("target", "is_missed"),
    [
        (Target(faster=4), False),
        (Target(faster=5), True),
        (Target(slower=0.3), False),
        (Target(slower=0.2), True),
        (Target(), False),
    ],
)
def test_the_median_round_decides_a_target(target, is_missed):
    assert target.is_missed(ROUNDS) == is_missed


@pytest.mark.parametrize("path", reach.RESULTS, ids=lambda path: path.stem)
def test_the_listed_results_and_their_steps_can_be_read(path):
    for claim in (entry.fields for entry in read_entries(path)):
        options = {key: claim[key] for key in ("given", "define", "let") if key in claim}
        read = read_claim(read_wording(claim["statement"], **options, also=claim.get("have", [])))
        require_steps(claim.get("have", []), [], read)
        assert claim["about"]


def test_only_a_proof_counts_as_reached():
    assert reach.seconds_to_prove({"statement": "a**2 >= 0"}, with_steps=False) > 0
    assert reach.seconds_to_prove({"statement": "a**2 >= 0", "have": ["a > 0"]}, with_steps=True) is None
