#pragma once

#include <sparkbone/particles/storage.hpp>

// The workings of storage.hpp, which includes this at its end.
namespace sparkbone::detail {

template <ParticleStorage S> using ParticleOf = typename S::template Basic<float>;

template <class S>
concept ColumnStorage = requires(S& storage) {
    { Access::internals(storage) } -> std::same_as<Columns>;
};

template <class S>
concept RowStorage = requires(S& storage) {
    { Access::internals(storage) } -> std::same_as<std::span<ParticleOf<S>>>;
};

/// A function pointer cannot be inlined, so on columns it would pay for gathering every field of every particle.
template <Object Update> using DefaultStorage = std::conditional_t<std::is_pointer_v<Update>, AoS<>, SoA<>>;

} // namespace sparkbone::detail
