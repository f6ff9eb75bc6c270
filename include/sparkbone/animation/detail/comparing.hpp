#pragma once

#include <sparkbone/animation/condition.hpp>

namespace sparkbone::detail {

inline bool compares(float value, Compare test, float with) {
    switch (test) {
    case Compare::greater: return value > with;
    case Compare::less: return value < with;
    case Compare::equal: return value == with;
    case Compare::not_equal: return value != with;
    default: return value != 0;
    }
}

} // namespace sparkbone::detail
