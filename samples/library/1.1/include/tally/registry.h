/// @file
/// @brief The metrics of one program.
#pragma once

#include <vector>

#include "tally/metric.h"
#include "tally/sink.h"

namespace tally {

/// Sends the values of its metrics to a sink.
class Registry {
public:
    explicit Registry(Sink& sink) : sink_(&sink) {}
    void enrol(const Metric& metric);
    void publish();

private:
    std::vector<const Metric*> metrics_;
    Sink* sink_;
};

}
