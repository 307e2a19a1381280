# SPDX-License-Identifier: MIT
"""How every exported C file begins, and the walk to a row's ends where rows are shared out."""

from __future__ import annotations

HEAD = """\
/* A decision tree, exported by dtref. Include this file in one of yours, in C or C++, then:
 *
 *     dtref_cell row[] = {
$example *     };
@USAGE
 *
 * Give a cell for each of dtref_columns, in that order. Text is UTF-8. The answer is @FAILURE
 * if a cell that it needs is of the wrong kind.
 */
$guards
typedef struct { char kind; const char *text; double number; long long integer; } dtref_cell;

#define DTREF_MISSING {0, 0, 0.0, 0}
#define DTREF_TEXT(text) {'t', (text), 0.0, 0}
#define DTREF_NUMBER(number) {'n', 0, (double)(number), 0}
#define DTREF_INTEGER(integer) {'i', 0, 0.0, (long long)(integer)} /* exact, even above 2^53 */
#define DTREF_DATE(microseconds) {'d', 0, 0.0, (long long)(microseconds)} /* since 1970, in UTC */
#define DTREF_COLUMNS $column_count

/* On AVR the tables stay in flash, and a list of names takes RAM only if it is used. */
#ifdef __AVR__
#include <avr/pgmspace.h>
#define DTREF_NAMES static __attribute__((unused))
#define DTREF_FLASH PROGMEM
#if FLASHEND > 0xFFFF
#define DTREF_LOAD(to, table, i) \\
    memcpy_PF(&(to), pgm_get_far_address(table) + (uint32_t)(i) * sizeof(to), sizeof(to))
#else
#define DTREF_LOAD(to, table, i) memcpy_P(&(to), &(table)[i], sizeof(to))
#endif
#else
#define DTREF_NAMES
#define DTREF_FLASH
#define DTREF_LOAD(to, table, i) ((to) = (table)[i])
#endif

DTREF_NAMES const char *const dtref_columns[] = {
$names};
"""

_SHARES = """
/* A share is a fraction of 2^62, so that ties fall alike whatever the size of a double. */
typedef long long dtref_share;
typedef $index dtref_index;
#define DTREF_WHOLE (1LL << 62)
"""

COLUMNS = """
/* The tested columns, and the bytes of their nominal values. A last entry may be a spare. */
static const struct dtref_kind {
    char kind;
    dtref_index column, first_letter, words;
} dtref_kinds[] DTREF_FLASH = {
$kinds};

static const unsigned char dtref_words[] DTREF_FLASH = {
$words};
"""

_NODES = """
/* `share` is of a row whose cell is missing at the parent. `first` is in bounds or in routes. */
static const struct dtref_node {
    dtref_share share;
    dtref_index parent, first_child, children, kind, first, bounds@FIELDS;
} dtref_nodes[] DTREF_FLASH = {
$nodes};
"""

BOUNDS = """
/* Each threshold, as the largest double and integer that are not above it. */
static const struct dtref_bound { double number; long long integer; } dtref_bounds[] DTREF_FLASH = {
$bounds};
"""

_WALK = """
/* The branch for each nominal value, or -1 if it has none. */
static const dtref_index dtref_routes[] DTREF_FLASH = {
$routes};

enum { DTREF_ENDS = -1, DTREF_EVERY_BRANCH = -2, DTREF_WRONG_KIND = -3 };

static dtref_share dtref_times(dtref_share a, dtref_share b)
{
    long a1 = (long)(a >> 32), b1 = (long)(b >> 32);
    unsigned long a0 = (unsigned long)(a & 0xFFFFFFFF), b0 = (unsigned long)(b & 0xFFFFFFFF);
    dtref_share low = (dtref_share)a1 * (dtref_share)b0 + (dtref_share)a0 * b1;
    return (dtref_share)a1 * b1 * 4 + (low >> 30);
}

/* Return the branch that a row takes at a node, or one of the three outcomes above. */
static dtref_index dtref_answer(const struct dtref_node *node, const dtref_cell *row)
{
    struct dtref_kind column;
    const dtref_cell *cell;
    dtref_index i, branch;
    if (!node->children) return DTREF_ENDS;
    DTREF_LOAD(column, dtref_kinds, node->kind);
    cell = &row[column.column];
    if (!cell->kind || (cell->kind == 't' && !cell->text)) return DTREF_EVERY_BRANCH;
    if (cell->kind == 'n' && cell->number != cell->number) return DTREF_EVERY_BRANCH;
    if (column.kind != (cell->kind == 'i' ? 'n' : cell->kind)) return DTREF_WRONG_KIND;
    if (column.kind != 't') {
        for (branch = 0; branch < node->bounds; branch++) {
            struct dtref_bound bound;
            DTREF_LOAD(bound, dtref_bounds, node->first + branch);
            if (cell->kind == 'n' ? cell->number <= bound.number
                : cell->integer <= bound.integer && bound.number >= -9223372036854775808.0) break;
        }
        return branch;
    }
    for (i = 0; i < column.words; i++) {
        const char *yours = cell->text; /* until a letter differs */
        unsigned char mine;
        do {
            DTREF_LOAD(mine, dtref_words, column.first_letter);
            column.first_letter++;
            yours = yours && (unsigned char)*yours == mine ? yours + 1 : 0;
        } while (mine);
@PAIRS        if (yours) {
            DTREF_LOAD(branch, dtref_routes, node->first + i);
            return branch;
        }
    }
    return DTREF_ENDS; /* a value unseen in training */
}

/* Go down from *next to a node where the row ends, and return it; or -1. Then climb back, to work
 * out the row's share there and the next branch to try, if any. So a walk needs no stack. */
static dtref_index dtref_end(const dtref_cell *row, dtref_index *next, dtref_share *share)
{
    struct dtref_node node;
    dtref_index end = *next, child, answer;
    for (;; end = (dtref_index)(node.first_child + (answer < 0 ? 0 : answer))) {
        DTREF_LOAD(node, dtref_nodes, end);
        answer = dtref_answer(&node, row);
        if (answer == DTREF_WRONG_KIND) return -1;
        if (answer == DTREF_ENDS) break;
    }
    for (child = end, *next = 0, *share = DTREF_WHOLE; node.parent != child;) {
        dtref_share part = node.share;
        dtref_index parent = node.parent;
        DTREF_LOAD(node, dtref_nodes, parent);
        if (dtref_answer(&node, row) == DTREF_EVERY_BRANCH) {
            *share = dtref_times(*share, part);
            if (!*next && child + 1 < node.first_child + node.children)
                *next = (dtref_index)(child + 1);
        }
        child = parent;
    }
    return end;
}
"""

_PAIRS = """\
        if (yours && node->bounds) { /* so many pairs of a value and its branch, then the others' */
            dtref_index pair = node->first, value = -1;
            for (; pair < node->first + 2 * node->bounds; pair += 2) {
                DTREF_LOAD(value, dtref_routes, pair);
                if (value == i) break;
            }
            DTREF_LOAD(branch, dtref_routes, value == i ? pair + 1 : pair);
            return branch;
        }
"""


def sharing_walk(has_votes: bool, has_pairs: bool) -> str:
    """Return the template of the tables and the walk."""
    nodes = _NODES.replace("@FIELDS", ", first_vote, votes, verdict" if has_votes else "")
    walk = _WALK.replace("@PAIRS", _PAIRS if has_pairs else "")
    return _SHARES + COLUMNS + nodes + BOUNDS + walk
