#pragma once

#include <sparkbone/animation/detail/clip_data.hpp>

// Reads the keys of a clip's groups, `lane_count` lanes at a time.
namespace sparkbone::detail {

/// A group, and where its data is.
struct GroupView {
    const KeyGroup& group;
    const std::uint32_t* codings;
    const std::uint8_t* keys; // Its part of its timeline's first key.
    std::size_t key_bytes;
    const float* rest; // Its row of the pose that it differs from.
};

/// Steps through a clip's groups, which must be done timeline by timeline and in order.
class GroupCursor {
public:
    SPARKBONE_DETAIL_INLINE explicit GroupCursor(const ClipData& clip)
        : group_(clip.section<KeyGroup>(Section::groups).data()),
          codings_(clip.section<std::uint32_t>(Section::codings).data()), block_(clip.block.data()),
          rest_(clip.fallback) {}

    /// Calls `visit(view)` for each group of the next timeline.
    template <std::invocable<const GroupView&> Visit>
    SPARKBONE_DETAIL_INLINE void visit_groups(const Timeline& line, Visit visit) {
        const std::uint8_t* keys = block_ + line.keys;
        const std::size_t key_bytes = line.key_bytes;
        const bool quantized = line.quantized != 0;
        for (const KeyGroup* const end = group_ + line.group_count; group_ != end; ++group_) {
            const KeyGroup& group = *group_;
            visit(GroupView{group, codings_, keys, key_bytes, rest_ + group.pose_offset});
            if (quantized) codings_ += quantized_components(group.channel) * group.width;
            keys += quantized
                        ? group.key_bytes
                        : entries_per_key(group.mode) * components_of(group.channel) * group.width * sizeof(float);
        }
    }

private:
    const KeyGroup* group_;
    const std::uint32_t* codings_;
    const std::uint8_t* block_;
    const float* rest_;
};

inline namespace SPARKBONE_DETAIL_ISA {

template <glm::length_t L> class FloatKeys {
public:
    static constexpr bool signs_vary = false;

    SPARKBONE_DETAIL_INLINE FloatKeys(const GroupView& view, std::size_t lane)
        : values_(reinterpret_cast<const float*>(view.keys) + lane - view.group.first_lane()),
          key_floats_(view.key_bytes / sizeof(float)), width_(view.group.width) {}

    SPARKBONE_DETAIL_INLINE glm::vec<L, Floats> operator()(std::size_t key, std::size_t entry = 0) const {
        return load_rows<L, Floats>(values_ + key * key_floats_ + entry * L * width_, width_);
    }

private:
    const float* values_;
    std::size_t key_floats_;
    std::size_t width_;
};

template <glm::length_t L> class QuantizedKeys {
    using Stored = glm::vec<L == 1 ? 1 : 3, Floats>;

public:
    /// A rotation may be stored as either of its two quaternions.
    static constexpr bool signs_vary = L == 4;

    SPARKBONE_DETAIL_INLINE QuantizedKeys(const GroupView& view, std::size_t lane)
        : words_{words(view, lane, 0), words(view, lane, L > 1 ? 1 : 0), words(view, lane, L > 1 ? 2 : 0)},
          power_(view.group.power), keys_(view.keys), starts_(view.group.starts + lane / 4), key_bytes_(view.key_bytes),
          rest_(view.rest + lane) {}

    SPARKBONE_DETAIL_INLINE glm::vec<L, Floats> operator()(std::size_t key) const { return restored(stored(key)); }

    /// The value of a group whose codes have no bits.
    [[nodiscard]] SPARKBONE_DETAIL_INLINE glm::vec<L, Floats> constant() const {
        return restored(make_vec<length_of_vec<Stored>>(
            [&](glm::length_t i) SPARKBONE_DETAIL_LAMBDA { return CodingLanes::low_of(words_[i], power_); }));
    }

    /// What `Linear` makes of two keys, with the rest pose added once instead of to each.
    [[nodiscard]] SPARKBONE_DETAIL_INLINE glm::vec<L, Floats> straight(const KeySpan& span) const {
        const Stored from = stored(span.from);
        const Stored to = stored(span.to);
        if constexpr (L == 4) return multiply(load_rows<4, Floats>(rest_), mix_projected(from, to, span.alpha));
        else return restored(mix(from, to, span.alpha));
    }

private:
    SPARKBONE_DETAIL_INLINE static Uints words(const GroupView& view, std::size_t lane, std::size_t component) {
        const KeyGroup& group = view.group;
        const Mask members = mask_from_bits(static_cast<unsigned>(group.lanes) >> lane);
        return Uints::load(view.codings + component * group.width + lane - group.first_lane()) &
               bits_of(Floats{members.native});
    }
    [[nodiscard]] SPARKBONE_DETAIL_INLINE Stored stored(std::size_t key) const {
        return make_vec<length_of_vec<Stored>>([&](glm::length_t i) SPARKBONE_DETAIL_LAMBDA {
            return CodingLanes::unpack(words_[i], power_).read(keys_ + key * key_bytes_, starts_ + 2 * i);
        });
    }
    [[nodiscard]] SPARKBONE_DETAIL_INLINE glm::vec<L, Floats> restored(const Stored& difference) const {
        if constexpr (L == 4) return multiply(load_rows<4, Floats>(rest_), unproject_rotation(difference));
        else return load_rows<L, Floats>(rest_) + difference;
    }

    Uints words_[3];
    int power_;
    const std::uint8_t* keys_;
    const std::uint8_t* starts_;
    std::size_t key_bytes_;
    const float* rest_;
};

} // namespace SPARKBONE_DETAIL_ISA
} // namespace sparkbone::detail
