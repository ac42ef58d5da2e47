"""The players of a game over features: the features themselves, or groups of them."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from gametheory.errors import GameTheoryError, described
from gametheory.ml.feature_rows import FeatureRows
from gametheory.numeric.arrays import Array
from gametheory.results.labelled import in_player_order, labelled_entries
from gametheory.results.labels import Label, Roster, abbreviated, is_missing, plain_label, read_players


def feature_players(rows: FeatureRows, groups: Any) -> tuple[Roster, Array]:
    """The players, and for each column of the stack the position of its owner among them."""
    features = rows.features
    if groups is None:
        return features, np.array(rows.columns)
    if rows.is_reordered:
        raise GameTheoryError(
            "players reorders the columns, but with groups the players are the groups. Leave players out."
        )
    members = _members_by_group(groups, features)
    roster, owners = read_players(list(members)), np.full(len(features), -1)
    for k, (name, group) in enumerate(members.items()):
        if not group:
            raise GameTheoryError(f"The group {name!r} has no features.")
        for column in group:
            if owners[column] not in (-1, k):
                raise GameTheoryError(f"The feature {features.labels[column]!r} is in two groups.")
            owners[column] = k
    if left_out := [features.labels[column] for column in np.flatnonzero(owners < 0)]:
        raise GameTheoryError(f"groups leaves out {abbreviated(left_out)}. Put each feature in one group.")
    return roster, owners[rows.columns]


def _members_by_group(groups: Any, features: Roster) -> dict[Label, list[int]]:
    """Each group's columns, from any of the forms that `feature_game` describes."""
    if not _is_collection(groups) or isinstance(groups, set | frozenset):
        raise GameTheoryError(
            f"groups must map each group's name to its features, and it is {described(groups)}."
        )
    names, entries = labelled_entries(list(groups) if isinstance(groups, np.ndarray) else groups, "groups")
    has_single_features = isinstance(groups, Mapping) and set(groups) != set(features.labels)
    if not has_single_features and not any(map(_is_collection, entries)):
        if names is not None:
            entries = in_player_order(groups, features, "groups")
        return _by_label(entries, len(features))
    return {
        name: [_column(x, features) for x in (group if _is_collection(group) else [group])]
        for name, group in zip(read_players(names or len(entries)).labels, entries, strict=True)
    }


def _is_collection(x: Any) -> bool:
    return isinstance(x, Iterable) and not isinstance(x, str | bytes)


def _by_label(labels: list[Any], count: int) -> dict[Label, list[int]]:
    if len(labels) != count:
        raise GameTheoryError(f"groups has {len(labels):,} labels, and there are {count:,} features.")
    members: dict[Label, list[int]] = {}
    for column, label in enumerate(labels):
        if is_missing(label):
            raise GameTheoryError(f"Feature {column} has no label in groups: it is None, NaN or NA.")
        members.setdefault(plain_label(label), []).append(column)
    return members


def _column(feature: Any, features: Roster) -> int:
    """A feature by its name, or by its position if no name is a whole number."""
    feature = plain_label(feature)
    if type(feature) is int and 0 <= feature < len(features) and feature not in features.index:
        has_numbers = any(type(label) is int for label in features.labels)
        if not has_numbers:
            return feature
    return features.positions([feature])[0]
