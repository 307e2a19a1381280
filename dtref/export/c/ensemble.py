# SPDX-License-Identifier: MIT
"""The end of an exported C file for an ensemble. Its scores are doubles."""

from __future__ import annotations

from ..flat import WRITTEN_TOLERANCE, Flat

TERMS = """
static const struct dtref_term { double value; dtref_index label; } dtref_terms[] DTREF_FLASH = {
$votes};
"""

_C_SCORES = """
#define DTREF_SCORES $score_count
@TERMS
static const struct dtref_tree { double vote; dtref_index root; } dtref_trees[] DTREF_FLASH = {
$trees};

/* Where each score starts, and whether it goes through the softmax. */
static const struct dtref_score { double start; char counts; } dtref_starts[] DTREF_FLASH = {
$starts};
@FIRST_BEST
/* Ask every tree. Return -1 for a cell of the wrong kind. Volatile keeps memset away. */
static int dtref_scores(const dtref_cell *row, volatile double *scores)
{
@SUMS    for (i = 0; i < DTREF_SCORES; i++) {
        DTREF_LOAD(score, dtref_starts, i);
        scores[i] = score.start + scores[i] / $divisor;
    }
    return 0;
}
"""

_C_SUM_LEAVES = """\
    dtref_index codes[DTREF_TESTED + 1], member, i;
    struct dtref_tree tree;
    struct dtref_node leaf;
    struct dtref_term term;
    struct dtref_score score;
    dtref_read(row, codes);
    for (i = 0; i < DTREF_SCORES; i++) scores[i] = 0;
    for (member = 0; member < $tree_count; member++) {
        DTREF_LOAD(tree, dtref_trees, member);
        if (dtref_leaf(row, codes, tree.root, &leaf) < 0) return -1;
        for (i = 0; i < leaf.count; i++) {
            DTREF_LOAD(term, dtref_terms, leaf.first + i);
            scores[term.label] = scores[term.label] + tree.vote * term.value;
        }
    }
"""

_C_SUM_BLENDS = """\
    volatile double blend[DTREF_SCORES];
    struct dtref_tree tree;
    struct dtref_node node;
    struct dtref_term term;
    struct dtref_score score;
    dtref_share share;
    dtref_index member, next, end, ends, winner, i;
    for (i = 0; i < DTREF_SCORES; i++) scores[i] = 0;
    for (member = 0; member < $tree_count; member++) {
        DTREF_LOAD(tree, dtref_trees, member);
        for (i = 0; i < DTREF_SCORES; i++) blend[i] = 0;
        next = tree.root, ends = winner = 0;
        do {
            if ((end = dtref_end(row, &next, &share)) < 0) return -1;
            DTREF_LOAD(node, dtref_nodes, end);
            if (share) winner = node.verdict, ends++;
            while (node.votes--) {
                DTREF_LOAD(term, dtref_terms, node.first_vote + node.votes);
                blend[term.label] = blend[term.label] + share / (double)DTREF_WHOLE * term.value;
            }
        } while (next);
@ADD    }
"""

_C_ADD_BLEND = """\
        for (i = 0; i < DTREF_SCORES; i++) scores[i] = scores[i] + tree.vote * blend[i];
        (void)winner, (void)ends;
"""

_C_ADD_WINNER = """\
        if (ends > 1) winner = dtref_first_best(blend);
        scores[winner] = scores[winner] + tree.vote;
"""

_C_FIRST_BEST = """
/* Return the first of the highest. A 32-bit double needs more room for its rounding. */
static dtref_index dtref_first_best(const volatile double *shares)
{
    double top = shares[0];
    dtref_index i;
    for (i = 0; i < DTREF_SCORES; i++)
        if (shares[i] > top) top = shares[i];
    for (i = 0; shares[i] < top - (sizeof(double) < 8 ? 1e-6 : @TOLERANCE);) i++;
    return i;
}
"""

_C_SOFTMAX = """
/* Return e to the power x, which is at most 0: by its series on a small part, squared back. */
static double dtref_exp(double x)
{
    double sum = 0;
    int halvings = 0, i;
    if (x < -700) return 0;
    for (; x < -1; x /= 2) halvings++;
    for (i = 20; i > 0; i--) sum = (1 + sum) * x / i;
    for (sum += 1; halvings; halvings--) sum *= sum;
    return sum;
}

static int dtref_chances(const dtref_cell *row, volatile double *scores)
{
    struct dtref_score score;
    double top = 0, total = 0;
    dtref_index i, seen = 0;
    if (dtref_scores(row, scores) < 0) return -1;
    for (i = 0; i < DTREF_SCORES; i++) {
        DTREF_LOAD(score, dtref_starts, i);
        if (score.counts && (!seen++ || scores[i] > top)) top = scores[i];
    }
    for (i = 0; i < DTREF_SCORES; i++) {
        DTREF_LOAD(score, dtref_starts, i);
        scores[i] = score.counts ? dtref_exp(scores[i] - top) : 0;
        total += scores[i];
    }
    for (i = 0; i < DTREF_SCORES; i++) scores[i] = scores[i] / total;
    return 0;
}
"""

_C_ENSEMBLE_CLASS = """
/* Return the class of a row, as a position in dtref_classes. */
int dtref_classify(const dtref_cell *row)
{
    volatile double probabilities[DTREF_SCORES];
    return @CHANCES(row, probabilities) < 0 ? -1 : (int)dtref_first_best(probabilities);
}
"""

_C_ENSEMBLE_PROBABILITIES = """
/* Fill in DTREF_CLASSES probabilities, and return what dtref_classify does. */
int dtref_probabilities(const dtref_cell *row, double *probabilities)
{
    return @CHANCES(row, probabilities) < 0 ? -1 : (int)dtref_first_best(probabilities);
}
"""

_C_ENSEMBLE_NUMBER = """
/* Return the number that is predicted for a row. */
double dtref_estimate(const dtref_cell *row)
{
    volatile double score[1], zero = 0; /* for a NaN without math.h */
    return dtref_scores(row, score) < 0 ? zero / zero : score[0];
}
"""


def ensemble_ending(flat: Flat, probabilities: bool) -> str:
    """Return the template of all that follows the walk."""
    how = flat.combination
    assert how
    blends = _C_SUM_BLENDS.replace("@ADD", _C_ADD_WINNER if how.names_classes else _C_ADD_BLEND)
    text = _C_SCORES.replace("@TERMS", TERMS)
    text = text.replace("@SUMS", _C_SUM_LEAVES if flat.is_sided else blends)
    text = text.replace("@FIRST_BEST", _C_FIRST_BEST if flat.classes else "")
    text = text.replace("@TOLERANCE", WRITTEN_TOLERANCE)
    text += _C_SOFTMAX if how.softmax else ""
    text += _C_ENSEMBLE_CLASS if flat.classes else _C_ENSEMBLE_NUMBER
    text += _C_ENSEMBLE_PROBABILITIES if probabilities else ""
    return text.replace("@CHANCES", "dtref_chances" if how.softmax else "dtref_scores")
