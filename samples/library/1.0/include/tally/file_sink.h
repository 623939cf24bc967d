/// @file
/// @brief Samples in a file.
#pragma once

#include <fstream>

#include "tally/sink.h"

namespace tally {

/// Appends samples to a file.
/// @ingroup storage
class FileSink : public Sink {
public:
    explicit FileSink(const char* path);
    void accept(const Sample& sample) override;

private:
    std::ofstream file_;
};

}
