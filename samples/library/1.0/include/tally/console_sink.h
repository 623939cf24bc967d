/// @file
/// @brief Samples on standard output.
#pragma once

#include <cstdio>

#include "tally/sink.h"

namespace tally {

/// Prints each sample.
/// @ingroup sinks
class ConsoleSink : public Sink {
public:
    void accept(const Sample& sample) override { std::printf("%s %g\n", sample.name.c_str(), sample.value); }
};

}
