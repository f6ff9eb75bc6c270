// What the page and its C++ call in each other.
#pragma once

#include <string>

#define PAGE_CALLS extern "C" __attribute__((used, visibility("default")))

extern "C" {
/// The canvas's width for 0, and its height for 1.
int page_size(int axis);
/// Adds to the list that the page is asking for.
void page_add_name(const char* name);
/// `kind` is 0 for a number, 1 for a vector and 2 for a colour. `value` has four floats.
void page_add_parameter(const char* name, int kind, const float* value, float low, float high);
}

namespace example {
class App;
} // namespace example

namespace web {

/// Each scene is made when it is first needed, and this steps and draws it.
void show_playground(example::App& app);
void show_gallery(example::App& app);
void show_viewer(example::App& app);

/// Keeps a text until the next call, so that the page can copy it.
inline const char* reply(std::string text) {
    static std::string kept;
    return (kept = std::move(text)).c_str();
}

} // namespace web
