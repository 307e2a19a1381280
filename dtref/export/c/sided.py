# SPDX-License-Identifier: MIT
"""The fixed text of a C file for a sided model, in which a row reaches one leaf of each tree."""

from __future__ import annotations

from .ensemble import TERMS
from .walk import BOUNDS, COLUMNS

_INDEX = """
typedef $index dtref_index;
#define DTREF_TESTED $tested_count
"""

_WALK = """
/* The nominal values that take a test's first branch, as positions among the column's words. */
static const dtref_index dtref_routes[] DTREF_FLASH = {
$routes};

/* A test has `count` bounds or routes from `first`, and a branch for missing and unseen values.
 * A leaf has no first child, its class as its `kind`, and `count` terms from `first`. */
static const struct dtref_node {
    dtref_index first_child, kind, first, count;
    char missing;
} dtref_nodes[] DTREF_FLASH = {
$nodes};

enum { DTREF_UNKNOWN = -1, DTREF_WRONG_KIND = -2 };

/* Return one of those two, or a nominal value's position, or 0 for a number or a date. */
static dtref_index dtref_code(struct dtref_kind *column, const dtref_cell *cell)
{
    dtref_index i;
    if (!cell->kind || (cell->kind == 't' && !cell->text)) return DTREF_UNKNOWN;
    if (cell->kind == 'n' && cell->number != cell->number) return DTREF_UNKNOWN;
    if (column->kind != (cell->kind == 'i' ? 'n' : cell->kind)) return DTREF_WRONG_KIND;
    if (column->kind != 't') return 0;
    for (i = 0; i < column->words; i++) {
        const char *yours = cell->text; /* until a letter differs */
        unsigned char mine;
        do {
            DTREF_LOAD(mine, dtref_words, column->first_letter);
            column->first_letter++;
            yours = yours && (unsigned char)*yours == mine ? yours + 1 : 0;
        } while (mine);
        if (yours) return i;
    }
    return DTREF_UNKNOWN;
}

/* Work out the code of each tested column, once for a row. */
static void dtref_read(const dtref_cell *row, dtref_index *codes)
{
    struct dtref_kind column;
    dtref_index i;
    for (i = 0; i < DTREF_TESTED; i++) {
        DTREF_LOAD(column, dtref_kinds, i);
        codes[i] = dtref_code(&column, &row[column.column]);
    }
    codes[i] = DTREF_UNKNOWN; /* a spare */
}

/* Return the branch that a known cell takes. With no bound, it is the first. */
static int dtref_branch(const struct dtref_node *node, const dtref_cell *row, dtref_index code)
{
    struct dtref_kind column;
    struct dtref_bound bound;
    const dtref_cell *cell;
    dtref_index i, value;
    DTREF_LOAD(column, dtref_kinds, node->kind);
    if (column.kind == 't') {
        for (i = 0; i < node->count; i++) {
            DTREF_LOAD(value, dtref_routes, node->first + i);
            if (value == code) return 0;
        }
        return 1;
    }
    if (!node->count) return 0;
    DTREF_LOAD(bound, dtref_bounds, node->first);
    cell = &row[column.column];
    if (cell->kind == 'n') return cell->number > bound.number;
    return cell->integer > bound.integer || bound.number < -9223372036854775808.0;
}

/* Go down from a root, and load the leaf into *node. Return -1 for a cell of the wrong kind. */
static int dtref_leaf(
    const dtref_cell *row, const dtref_index *codes, dtref_index at, struct dtref_node *node)
{
    for (;;) {
        dtref_index code;
        DTREF_LOAD(*node, dtref_nodes, at);
        if (!node->first_child) return 0;
        code = codes[node->kind];
        if (code == DTREF_WRONG_KIND) return -1;
        at = node->first_child;
        if (code == DTREF_UNKNOWN ? node->missing : dtref_branch(node, row, code)) at++;
    }
}
"""

SIDED_WALK = _INDEX + COLUMNS + BOUNDS + _WALK

_CLASSIFY = """
/* Return the class of a row, as a position in dtref_classes. */
int dtref_classify(const dtref_cell *row)
{
    dtref_index codes[DTREF_TESTED + 1];
    struct dtref_node leaf;
    dtref_read(row, codes);
    return dtref_leaf(row, codes, 0, &leaf) < 0 ? -1 : (int)leaf.kind;
}
"""

_PROBABILITIES = """
/* Fill in DTREF_CLASSES probabilities, and return what dtref_classify does. */
int dtref_probabilities(const dtref_cell *row, double *probabilities)
{
    volatile double *out = probabilities; /* volatile, or clearing it may call memset */
    dtref_index codes[DTREF_TESTED + 1], i;
    struct dtref_node leaf;
    struct dtref_term term;
    dtref_read(row, codes);
    if (dtref_leaf(row, codes, 0, &leaf) < 0) return -1;
    for (i = 0; i < DTREF_CLASSES; i++) out[i] = 0;
    for (i = 0; i < leaf.count; i++) {
        DTREF_LOAD(term, dtref_terms, leaf.first + i);
        out[term.label] = term.value;
    }
    return (int)leaf.kind;
}
"""

_ESTIMATE = """
/* Return the number that is predicted for a row. */
double dtref_estimate(const dtref_cell *row)
{
    volatile double zero = 0; /* for a NaN without math.h */
    dtref_index codes[DTREF_TESTED + 1];
    struct dtref_node leaf;
    struct dtref_term term;
    dtref_read(row, codes);
    if (dtref_leaf(row, codes, 0, &leaf) < 0) return zero / zero;
    DTREF_LOAD(term, dtref_terms, leaf.first);
    return term.value;
}
"""


def sided_ending(has_classes: bool, probabilities: bool) -> str:
    """Return the template of all that follows the walk of a lone tree."""
    if not has_classes:
        return TERMS + _ESTIMATE
    if probabilities:
        return _CLASSIFY + TERMS + _PROBABILITIES
    return _CLASSIFY
