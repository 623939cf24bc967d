/// @file
/// @brief Samples in a file.
#pragma once

#include <fstream>

#include "tally/buffered_sink.h"
#include "tally/sink.h"

namespace tally {

/// Appends samples to a file.
/// @ingroup storage
class FileSink : public BufferedSink {
public:
    explicit FileSink(const char* path);

protected:
    void store(const Sample& sample) override;

private:
    std::ofstream file_;
};

}
