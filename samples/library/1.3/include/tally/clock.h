/// @file
/// @brief The time that samples are stamped with.
#pragma once

#include <chrono>
#include <thread>

/// Counts what a program does and writes the numbers out.
namespace tally {

/// Milliseconds on a clock that ignores changes of the date.
inline long long now() {
    using namespace std::chrono;
    return duration_cast<milliseconds>(steady_clock::now().time_since_epoch()).count();
}

/// Waits between two rounds of measurements.
inline void rest(int milliseconds) { std::this_thread::sleep_for(std::chrono::milliseconds(milliseconds)); }

}
