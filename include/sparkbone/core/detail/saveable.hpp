#pragma once

#include <sparkbone/core/detail/access.hpp>
#include <sparkbone/core/detail/transfer.hpp>

#include <iterator>

namespace sparkbone::detail {

template <class T>
concept HasState = requires(T& object, FullArchive& archive) { Access::visit_state(object, archive); };

template <Object T> constexpr bool is_saveable() {
    if constexpr (StoredValue<T> || HasState<T>) return true;
    else if constexpr (requires(T& list) { std::size(list), &*std::begin(list); })
        return is_saveable<std::remove_cvref_t<decltype(*std::begin(std::declval<T&>()))>>();
    else return false;
}

/// Not const, and not a list of const things.
template <class T>
concept Restorable = !std::is_const_v<std::remove_reference_t<T>> &&
                     !requires { requires std::is_const_v<typename std::remove_reference_t<T>::element_type>; };

} // namespace sparkbone::detail
