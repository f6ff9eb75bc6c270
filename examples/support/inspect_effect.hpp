#pragma once

#include <string>

namespace example {

/// Plays an effect file from the origin at 60 Hz, and prints each layer's live count and bounds after that many
/// seconds. A bad file ends the program with its message.
void print_effect(const std::string& path, double seconds);

/// Prints the JSON Schema of effect files.
void print_effect_schema();

} // namespace example
