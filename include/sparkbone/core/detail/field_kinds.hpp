#pragma once

#include <sparkbone/core/detail/access.hpp>

#include <variant>

namespace sparkbone::detail {

template <Object T> inline constexpr bool is_variant = false;
template <Object... Choices> inline constexpr bool is_variant<std::variant<Choices...>> = true;

struct IgnoreFields {
    template <Object Info, Object Member> void operator()(const Info&, Member) const {}
};

} // namespace sparkbone::detail
