/// @file
/// @brief One measurement.
#pragma once

#include <cstdint>
#include <string>

#include "tally/clock.h"

namespace tally {

/// The value of a metric at one moment.
struct Sample {
    std::string name;
    double value;
    long long time;
};

}
