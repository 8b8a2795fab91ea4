/* The baseline for cheap irregular moves, in the manner of plain.c.
 * Build: cc -O2 -o irregular irregular.c      Run: ./irregular GAME SIZE
 * Prints the number of losing positions. It writes no table. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void *zeroed(long count, long size) {
    void *memory = calloc(count, size);
    if (!memory) {
        fprintf(stderr, "irregular: out of memory\n");
        exit(1);
    }
    return memory;
}

static long bit_walk(long size) {
    long width = size + 1, losses = 0;
    char *lose = zeroed(width * width, 1);
    for (long x = size; x >= 0; x--)
        for (long y = size; y >= 0; y--) {
            int win = (x < size && ((x ^ y) & 5) != 1 && lose[(x + 1) * width + y]) ||
                      (y < size && (x & y & 9) != 8 && lose[x * width + y + 1]);
            losses += lose[x * width + y] = !win;
        }
    return losses;
}

static long divide(long size) {
    char *lose = zeroed(size + 1, 1);
    long losses = lose[0] = 1;
    for (long n = 1; n <= size; n++) losses += lose[n] = !(lose[n - 1] || lose[n / 2] || lose[n / 3]);
    return losses;
}

static long extreme_digits(long size) {
    char *lose = zeroed(size + 1, 1);
    long losses = lose[0] = 1;
    for (long n = 1; n <= size; n++) {
        int least = 10, greatest = 0;
        for (long rest = n; rest; rest /= 10) {
            int digit = rest % 10;
            if (digit && digit < least) least = digit;
            if (digit > greatest) greatest = digit;
        }
        losses += lose[n] = !(lose[n - least] || lose[n - greatest]);
    }
    return losses;
}

static long guarded_half(long size) {
    int *value = zeroed(size + 1, sizeof *value), *stamp = zeroed(size + 3, sizeof *stamp);
    long zeros = 0;
    for (long n = 0; n <= size; n++) {
        int mex = 0;
        for (long k = 1; k <= n / 2; k++)
            if ((n ^ k) % 3) stamp[value[n - k]] = n + 1;
        while (stamp[mex] == n + 1) mex++;
        zeros += !(value[n] = mex);
    }
    return zeros;
}

int main(int argc, char **argv) {
    const char *game = argc > 2 ? argv[1] : "";
    long size = argc > 2 ? atol(argv[2]) : 0, losses;
    if (!strcmp(game, "bit-walk")) losses = bit_walk(size);
    else if (!strcmp(game, "divide")) losses = divide(size);
    else if (!strcmp(game, "extreme-digits")) losses = extreme_digits(size);
    else if (!strcmp(game, "guarded-half")) losses = guarded_half(size);
    else {
        fprintf(stderr, "usage: irregular GAME SIZE\n");
        return 2;
    }
    printf("%ld\n", losses);
    return 0;
}
