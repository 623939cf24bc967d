/// @file
#include "tally/registry.h"

namespace tally {

void Registry::enrol(const Metric& metric, std::uint32_t) { metrics_.push_back(&metric); }

void Registry::publish() {
    for (const Metric* metric : metrics_) sink_->accept(metric->measure());
}

Registry& operator<<(Registry& registry, const Metric& metric) {
    registry.enrol(metric, 1);
    return registry;
}

void operator|(const Metric& metric, Sink& sink) { sink.accept(metric.measure()); }

void __init__(Registry& self, const Metric& first) { self.enrol(first, 1); }

}
