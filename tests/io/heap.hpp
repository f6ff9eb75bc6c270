#pragma once

#include <cstddef>

namespace test {

// Measures what `operator new` hands out from its construction on. Only one may be in use at a time.
class HeapMeter {
public:
    HeapMeter();

    [[nodiscard]] std::size_t held() const;
    [[nodiscard]] std::size_t peak() const;

private:
    std::size_t start_;
};

} // namespace test
