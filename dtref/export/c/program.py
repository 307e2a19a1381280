# SPDX-License-Identifier: MIT
"""The fixed text of an exported C file: the walk, and then the ending that the model needs."""

from __future__ import annotations

from ..flat import Flat
from .ensemble import ensemble_ending
from .sided import SIDED_WALK, sided_ending
from .tables import is_paired
from .walk import HEAD, sharing_walk

_C_MEANS = """
static const double dtref_means[] DTREF_FLASH = {
$means};

/* Return the number that is predicted for a row. */
double dtref_estimate(const dtref_cell *row)
{
    volatile double zero = 0; /* for a NaN without math.h */
    double mean, first = 0, rise = 0;
    dtref_share share;
    dtref_index next = 0, ends = 0;
    do {
        dtref_index end = dtref_end(row, &next, &share);
        if (end < 0) return zero / zero;
        DTREF_LOAD(mean, dtref_means, end);
        if (!ends++) first = mean;
        rise += (double)share / (double)DTREF_WHOLE * (mean - first);
    } while (next);
    return first + rise;
}
"""

_C_CLASSES = """
#define DTREF_CLASSES $class_count

DTREF_NAMES const char *const dtref_classes[] = {
$classes};
"""

_C_VOTES = """
static const struct dtref_vote {
    dtref_share share;
    dtref_index label;
} dtref_votes[] DTREF_FLASH = {
$votes};

/* Add a share of a node's votes to the blend, and return its own class. */
static dtref_index dtref_add(dtref_index end, dtref_share share, volatile dtref_share *blend)
{
    struct dtref_node node;
    struct dtref_vote vote;
    DTREF_LOAD(node, dtref_nodes, end);
    while (node.votes--) {
        DTREF_LOAD(vote, dtref_votes, node.first_vote + node.votes);
        blend[vote.label] = blend[vote.label] + dtref_times(share, vote.share);
    }
    return node.verdict;
}

/* Return the class of a row, as a position in dtref_classes. */
int dtref_classify(const dtref_cell *row)
{
    volatile dtref_share blend[DTREF_CLASSES]; /* volatile, or clearing it may call memset */
    dtref_share share, record = 0;
    dtref_index next = 0, ends = 0, winner = 0, i;
    for (i = 0; i < DTREF_CLASSES; i++) blend[i] = 0;
    do {
        dtref_index end = dtref_end(row, &next, &share);
        if (end < 0) return -1;
        if (share) winner = dtref_add(end, share, blend), ends++;
    } while (next);
    if (ends == 1) return (int)winner;
"""

_C_FIRST_OF_TIED = """\
    for (i = 0; i < DTREF_CLASSES; i++)
        if (blend[i] > record) record = blend[i];
    for (i = DTREF_CLASSES; i-- > 0;)
        if (blend[i] >= record - $tolerance) winner = i;
    return (int)winner;
}
"""

_C_SCAN = """\
    for (i = winner = 0; i < DTREF_CLASSES; i++)
        if (blend[i] - record > $tolerance) record = blend[winner = i];
    return (int)winner;
}
"""

_C_PROBABILITIES = """
/* What Laplace's rule, if it is used, gives to each class at each node. */
static const dtref_share dtref_smoothings[] DTREF_FLASH = {
$smoothings};

/* Fill in DTREF_CLASSES probabilities, and return what dtref_classify does. */
int dtref_probabilities(const dtref_cell *row, double *probabilities)
{
    volatile dtref_share blend[DTREF_CLASSES];
    dtref_share share, smoothing, base = 0;
    dtref_index next = 0, i;
    for (i = 0; i < DTREF_CLASSES; i++) blend[i] = 0;
    do {
        dtref_index end = dtref_end(row, &next, &share);
        if (end < 0) return -1;
        DTREF_LOAD(smoothing, dtref_smoothings, end);
        smoothing = dtref_times(share, smoothing);
        base += smoothing;
        share -= smoothing * DTREF_CLASSES;
        dtref_add(end, share < 0 ? 0 : share, blend);
    } while (next);
    for (i = 0; i < DTREF_CLASSES; i++)
        probabilities[i] = (double)(blend[i] + base) / (double)DTREF_WHOLE;
    return dtref_classify(row);
}
"""

_C_CLASSIFY_USAGE = """\
 *     int answer = dtref_classify(row);
 *     const char *label = answer < 0 ? "error" : dtref_classes[answer];"""
_C_ESTIMATE_USAGE = " *     double answer = dtref_estimate(row);"


def template(flat: Flat, probabilities: bool) -> str:
    """Return the program, with a $name for each table or figure that the model gives."""
    text = HEAD.replace("@FAILURE", "-1" if flat.classes else "NaN")
    text = text.replace("@USAGE", _C_CLASSIFY_USAGE if flat.classes else _C_ESTIMATE_USAGE)
    if flat.is_sided:
        text += SIDED_WALK
    else:
        text += sharing_walk(flat.has_votes, any(map(is_paired, flat.nodes)))
    text += _C_CLASSES if flat.classes else ""
    if flat.combination:
        return text + ensemble_ending(flat, probabilities)
    if flat.is_sided:
        return text + sided_ending(bool(flat.classes), probabilities)
    if flat.classes:
        text += _C_VOTES + (_C_SCAN if flat.scans else _C_FIRST_OF_TIED)
        if probabilities:
            text += _C_PROBABILITIES
        return text
    return text + _C_MEANS
