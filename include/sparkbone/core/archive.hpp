#pragma once

#include <sparkbone/core/detail/saveable.hpp>
#include <sparkbone/core/state_assets.hpp>

namespace sparkbone {

/// What a state can hold: a number, an enumeration, a GLM vector, quaternion or matrix, a `Transform`, any of the
/// library's instances, a type of yours with a member `void visit_state(Archive&)`, or an array, vector or span of
/// these.
template <class T>
concept Saveable = detail::is_saveable<std::remove_cvref_t<T>>();

/// What your `visit_state` lists its fields to. It is called once to save, and twice to restore: first to check the
/// bytes, when no field is changed, and then to assign them.
class Archive : protected detail::Transfer {
public:
    /// Saves or restores each field in turn. A list must have the length that it had.
    template <Saveable... Fields> void operator()(Fields&&... fields) { (visit(fields), ...); }

    /// The same for one plain field, whose stored value it returns even while checking. Use it for a field that you
    /// check, or that decides which fields follow.
    template <detail::StoredValue T> T value(T& field) { return Transfer::value(field); }

    /// Refuses the state, with that cause, unless the condition holds.
    void require(bool holds, std::string_view why) { Transfer::require(holds, why); }

    /// Whether fields are being assigned, so that what follows from them can be worked out again.
    [[nodiscard]] bool restoring() const { return Transfer::restoring(); }

private:
    friend class detail::FullArchive;

    explicit Archive(Transfer transfer) : Transfer(std::move(transfer)) {}

    template <Saveable T> void visit(T& field);
};

} // namespace sparkbone

#include <sparkbone/core/detail/archive_impl.hpp>
