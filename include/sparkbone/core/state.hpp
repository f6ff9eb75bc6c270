#pragma once

#include <sparkbone/core/archive.hpp>

// Instances to bytes and back, for saved games, replays and snapshots. None of this allocates, except to say why it
// failed.
namespace sparkbone {

/// The bytes that `save_state` needs for these things as they are now.
template <Saveable... Things> [[nodiscard]] std::size_t state_size(const Things&... things);

/// Writes the state of any number of things, and returns how many bytes that took. Fails if `out` is too short.
template <Saveable... Things> Result<std::size_t> save_state(std::span<std::uint8_t> out, const Things&... things);

/// Puts the same things, in the same order, back as they were saved; they then go on bit for bit. They must have been
/// made from the same assets and with the same sizes. After a failure, none of them has changed.
template <detail::Restorable... Things>
    requires(Saveable<Things> && ...)
Result<void> restore_state(std::span<const std::uint8_t> bytes, const StateAssets& assets, Things&&... things);

/// The same for things that play no clips.
template <detail::Restorable... Things>
    requires(Saveable<Things> && ...)
Result<void> restore_state(std::span<const std::uint8_t> bytes, Things&&... things) {
    return restore_state(bytes, StateAssets{}, things...);
}

} // namespace sparkbone

#include <sparkbone/core/detail/state_impl.hpp>
