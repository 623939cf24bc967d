/// @file
#include "tally/file_sink.h"

namespace tally {

FileSink::FileSink(const char* path) : file_(path, std::ios::app) {}

void FileSink::accept(const Sample& sample) { file_ << sample.name << ' ' << sample.value << '\n'; }

}
