/* Uses every name that an exported header defines. */
#include <stdio.h>

#include "bags.h"
#include "endings.h"
#include "kayles.h"
#include "named.h"

int main(void) {
    int (*outcome)(int64_t, int64_t) = corner_outcome;
    int64_t (*grundy)(int64_t) = kayles_grundy;
    int64_t (*remoteness)(int64_t) = endings_remoteness;
    int (*bag_outcome)(const int64_t *, size_t) = bags_outcome;
    const int64_t piles[] = {1, 0, 9};

    printf("%d %d %d\n", CORNER_LOSE, CORNER_WIN, CORNER_DRAW);
    printf("%d %d\n", CORNER_OUTSIDE, ENDINGS_ENDLESS);
    printf("%d %d %d\n", outcome(3, 5), outcome(4, 5), outcome(3, 900));
    printf("%d %d %d\n", kayles_outcome(0), (int)grundy(5), (int)grundy(1000000000000));
    printf("%d %d %d\n", endings_outcome(2), (int)remoteness(2), (int)remoteness(3));
    printf("%d %d %d\n", bag_outcome(piles, 0), bag_outcome(piles, 2), bag_outcome(piles, 3));
    return 0;
}
