/// @file
/// @brief The whole library.
#pragma once

#include "tally/console_sink.h"
#include "tally/counter.h"
#include "tally/file_sink.h"
#include "tally/histogram.h"
#include "tally/registry.h"
