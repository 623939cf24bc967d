/// @file
/// @brief The base of all metrics.
#pragma once

#include "tally/sample.h"

namespace tally {

/// Something that can be measured.
class Metric {
public:
    explicit Metric(const char* name) : name_(name) {}
    virtual ~Metric() = default;
    Sample measure() const { return {name_, current(), now()}; }

protected:
    virtual double current() const = 0;

private:
    const char* name_;
};

}
