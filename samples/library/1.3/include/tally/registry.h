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
    void enrol(const Metric& metric, std::uint32_t period);
    void publish();

private:
    std::vector<const Metric*> metrics_;
    Sink* sink_;
};

/// Enrols a metric: `registry << hits << misses`.
Registry& operator<<(Registry& registry, const Metric& metric);

/// Sends one measurement to a sink: `hits | console`.
void operator|(const Metric& metric, Sink& sink);

/// The constructor that the Python bindings call.
void __init__(Registry& self, const Metric& first);

}
