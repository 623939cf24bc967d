/// @file
#include "tally/registry.h"

namespace tally {

void Registry::enrol(const Metric& metric) { metrics_.push_back(&metric); }

void Registry::publish() {
    for (const Metric* metric : metrics_) sink_->accept(metric->measure());
}

}
