/* The baseline for Grundy values: the loops that a competent person writes, in the manner of plain.c.
 * Build: cc -O2 -o grundy grundy.c      Run: ./grundy squares|wythoff SIZE
 * Prints the number of positions of value 0. It writes no table. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void *zeroed(long count, long size) {
    void *memory = calloc(count, size);
    if (!memory) {
        fprintf(stderr, "grundy: out of memory\n");
        exit(1);
    }
    return memory;
}

/* Stamp the values that the moves reach, then take the first without this position's stamp. */
static long squares(long size) {
    unsigned short *value = zeroed(size + 1, sizeof *value);
    int *stamp = zeroed(1 << 16, sizeof *stamp);
    long zeros = 0;
    for (long n = 0; n <= size; n++) {
        int mex = 0;
        for (long k = 1; k * k <= n; k++) stamp[value[n - k * k]] = n + 1;
        while (stamp[mex] == n + 1) mex++;
        value[n] = mex;
        zeros += !mex;
    }
    return zeros;
}

/* A "seen this value" array for each row, column and diagonal, so that no move is walked. */
static long wythoff(long size) {
    long width = size + 1, values = 3 * width, zeros = 0;
    unsigned short *value = zeroed(width * width, sizeof *value);
    char *row = zeroed(values, 1), *columns = zeroed(width, values), *diagonals = zeroed(2 * width, values);
    for (long a = 0; a < width; a++) {
        long least = 0;
        memset(row, 0, values);
        for (long b = 0; b < width; b++) {
            char *column = columns + b * values, *diagonal = diagonals + (b - a + size) * values;
            while (row[least]) least++;
            long mex = least;
            while (row[mex] | column[mex] | diagonal[mex]) mex++;
            row[mex] = column[mex] = diagonal[mex] = 1;
            zeros += !(value[a * width + b] = mex);
        }
    }
    return zeros;
}

int main(int count, char **words) {
    if (count == 3 && !strcmp(words[1], "squares")) return printf("%ld\n", squares(atol(words[2]))) < 0;
    if (count == 3 && !strcmp(words[1], "wythoff")) return printf("%ld\n", wythoff(atol(words[2]))) < 0;
    fprintf(stderr, "usage: grundy squares|wythoff SIZE\n");
    return 2;
}
