/// @file
/// @brief A number that goes up and down.
#pragma once

#include "tally/metric.h"

namespace tally {

/// Holds the last value that it was given.
class Gauge : public Metric {
public:
    using Metric::Metric;
    void set(double level) { level_ = level; }

protected:
    double current() const override { return level_; }

private:
    double level_ = 0;
};

}
