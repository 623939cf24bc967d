/// @file
#include "tally/histogram.h"

namespace tally {

void Histogram::observe(double amount) { recent_.push(amount); }

double Histogram::current() const {
    double mean = 0;
    for (unsigned i = 0; i < recent_.filled(); ++i) mean += recent_.at(i) / recent_.filled();
    return mean;
}

}
