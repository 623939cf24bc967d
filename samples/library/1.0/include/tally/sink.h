/// @file
/// @brief The base of all sinks.
#pragma once

#include "tally/sample.h"

/// @defgroup sinks Sinks
/// Where samples go.

/// @defgroup storage Storage
/// @ingroup sinks
/// Sinks whose samples outlive the program.

namespace tally {

/// Receives samples.
/// @ingroup sinks
class Sink {
public:
    virtual ~Sink() = default;
    virtual void accept(const Sample& sample) = 0;
};

}
