/// @file
/// @brief A summary of recent values.
#pragma once

#include "tally/metric.h"
#include "tally/ring.h"

namespace tally {

/// Reports the mean of recent values.
class Histogram : public Metric {
public:
    using Metric::Metric;
    void observe(double amount);

protected:
    double current() const override;

private:
    Ring<double> recent_;
};

}
