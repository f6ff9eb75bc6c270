#pragma once

#include "fixtures.hpp"

#include <support/figure.hpp>

namespace test {

// The examples' person, coarsely meshed.
inline const sb::Model& figure() {
    static const sb::Model model = example::make_figure(0.04f);
    return model;
}

} // namespace test
