#pragma once

#include <sparkbone/core/detail/messages.hpp>
#include <sparkbone/core/fields.hpp>
#include <sparkbone/core/transform.hpp>

#include <optional>
#include <span>
#include <vector>

namespace sparkbone::detail {

struct FieldFault {
    std::string path; // As in "layers[1].modules[0].strength".
    std::string cause;
};

/// Finds the first field that is outside its table's limits. `Self` derives from it, and adds an `examine` for each
/// type of its own, and a `relate` for each struct with something that must hold between its fields.
template <Object Self> class FieldChecker {
public:
    std::optional<FieldFault> fault;

protected:
    template <MessagePart... Parts> bool require(bool holds, std::string_view field, const Parts&... cause) {
        if (!holds && !fault)
            fault = {concat(path_, path_.empty() || field.empty() ? "" : ".", field), concat(cause...)};
        return holds;
    }

    template <Object T> void enter(std::string_view step, const FieldInfo& info, const T& value) {
        if (fault) return;
        const std::size_t length = path_.size();
        path_ += concat(path_.empty() || step.starts_with('[') ? "" : ".", step);
        self().examine(info, value);
        path_.resize(length);
    }

    void examine(const FieldInfo&, bool) {}
    void examine(const FieldInfo& info, float value) {
        const bool open = info.high >= endless;
        if (!is_nan(value) && value >= info.low && (open || value <= info.high)) return;
        require(false, "",
                open ? concat("must be at least ", info.low) : concat("must be from ", info.low, " to ", info.high),
                ", not ", value);
    }
    template <std::integral T> void examine(const FieldInfo& info, T value) {
        const auto whole = [](float limit) { return static_cast<std::int64_t>(limit); };
        require(value >= whole(info.low) && value <= whole(info.high), "", "must be from ", whole(info.low), " to ",
                whole(info.high), ", not ", value);
    }
    template <class E>
        requires std::is_enum_v<E>
    void examine(const FieldInfo&, E value) {
        require(static_cast<std::size_t>(value) < std::size(FieldTable<E>::names), "", "is none of its choices");
    }
    void examine(const FieldInfo& info, const std::string& text) {
        require(static_cast<float>(text.size()) <= info.high, "", "is longer than the limit of ", info.high, " bytes");
        require(text.find('\0') == std::string::npos, "", "has a null character in it");
    }
    template <glm::length_t L> void examine(const FieldInfo& info, const glm::vec<L, float>& vector) {
        for (glm::length_t i = 0; i < L; ++i) examine(info, vector[i]);
    }
    void examine(const FieldInfo& info, const glm::quat& rotation) {
        examine(info, to_xyzw(rotation));
        require(dot(rotation, rotation) > 1e-6f, "", "is all zeros, which is no rotation");
    }
    template <FieldChoice Variant> void examine(const FieldInfo& info, const Variant& choice) {
        std::visit([&](const auto& chosen) { self().examine(info, chosen); }, choice);
    }
    template <Object T> void examine(const FieldInfo& info, const std::vector<T>& list) {
        check_items(info, std::span{list}, list.size());
    }
    template <Object T> void check_items(const FieldInfo& info, std::span<const T> items, std::size_t count) {
        require(static_cast<float>(count) <= info.high, "", "has ", count, " items, but the limit is ", info.high);
        for (std::size_t i = 0; i < items.size() && !fault; ++i) enter(concat("[", i, "]"), {}, items[i]);
    }
    template <Described T> void examine(const FieldInfo&, const T& described) {
        for_each_field(described,
                       [&](const FieldInfo& info, const auto& value) { this->enter(info.name, info, value); });
        if constexpr (requires { self().relate(described); })
            if (!fault) self().relate(described);
    }

private:
    friend Self;
    FieldChecker() = default;

    Self& self() { return static_cast<Self&>(*this); }

    std::string path_;
};

} // namespace sparkbone::detail
