/// @file
/// @brief A number that only grows.
#pragma once

#include <atomic>

#include "tally/metric.h"

namespace tally {

/// Counts events, from any thread.
class Counter : public Metric {
public:
    using Metric::Metric;
    /// Counts several events at once.
    void add(long events) { count_ += events; }
    /// @deprecated Use add().
    void increment() { ++count_; }

protected:
    double current() const override { return count_; }

private:
    std::atomic_long count_{0};
};

}
