/// @file
/// @brief A queue of fixed size.
#pragma once

#include <array>

namespace tally {

/// Keeps the last 64 values.
template <typename T>
class Ring {
public:
    void push(T value) { slots_[next_++ % 64] = value; }
    T at(unsigned index) const { return slots_[index]; }
    unsigned filled() const { return next_ < 64 ? next_ : 64; }

private:
    std::array<T, 64> slots_{};
    unsigned next_ = 0;
};

}
