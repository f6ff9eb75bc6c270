#pragma once

#include <string>

namespace sparkbone {

/// Why something failed: the message names the thing and the cause.
struct Error {
    std::string message; ///< In UTF-8, for a person to read.
};

} // namespace sparkbone
