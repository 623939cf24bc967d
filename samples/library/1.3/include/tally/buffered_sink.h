/// @file
/// @brief Samples in batches.
#pragma once

#include <vector>

#include "tally/sink.h"

namespace tally {

/// Holds samples back until it has a batch.
/// @ingroup sinks
class BufferedSink : public Sink {
public:
    void accept(const Sample& sample) override {
        pending_.push_back(sample);
        if (pending_.size() < 100) return;
        for (const Sample& each : pending_) store(each);
        pending_.clear();
    }

protected:
    virtual void store(const Sample& sample) = 0;

private:
    std::vector<Sample> pending_;
};

}
