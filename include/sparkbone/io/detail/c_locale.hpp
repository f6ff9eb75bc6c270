#pragma once

#include <clocale>
#include <string>

#ifdef __APPLE__
#include <xlocale.h>
#endif

namespace sparkbone::detail {

/// Puts this thread, and no other, in the C library's "C" locale while it lives.
class ScopedCLocale {
public:
    ScopedCLocale(const ScopedCLocale&) = delete;
    ScopedCLocale& operator=(const ScopedCLocale&) = delete;

#ifdef _WIN32
    ScopedCLocale() { std::setlocale(LC_ALL, "C"); }
    ~ScopedCLocale() {
        std::setlocale(LC_ALL, before_.c_str());
        _configthreadlocale(mode_);
    }

private:
    int mode_ = _configthreadlocale(_ENABLE_PER_THREAD_LOCALE);
    std::string before_ = std::setlocale(LC_ALL, nullptr);
#else
    ScopedCLocale() = default;
    ~ScopedCLocale() {
        uselocale(before_);
        if (plain_ != locale_t{}) freelocale(plain_);
    }

private:
    locale_t plain_ = newlocale(LC_ALL_MASK, "C", locale_t{});
    locale_t before_ = uselocale(plain_);
#endif
};

} // namespace sparkbone::detail
