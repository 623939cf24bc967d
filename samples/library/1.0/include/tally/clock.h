/// @file
/// @brief The time that samples are stamped with.
#pragma once

#include <chrono>

/// Counts what a program does and writes the numbers out.
namespace tally {

/// Milliseconds on a clock that never goes back.
inline long long now() {
    using namespace std::chrono;
    return duration_cast<milliseconds>(steady_clock::now().time_since_epoch()).count();
}

}
