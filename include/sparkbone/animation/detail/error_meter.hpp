#pragma once

#include <sparkbone/animation/detail/bake.hpp>
#include <sparkbone/animation/detail/joint_frames.hpp>

#include <array>

// Measures how far a clip's joints move in model space when some of its tracks are changed.
namespace sparkbone::detail {

inline namespace SPARKBONE_DETAIL_ISA {

/// The joints whose error is measured at one list of times. A joint depends only on the keys of the joints above it,
/// so limbs with key times of their own are measured apart, and the work follows the number of keys.
class ErrorProbe {
public:
    /// `joints` are in order, and include every ancestor of each. `keys` are the times that matter to them.
    ErrorProbe(const Rig& rig, std::vector<std::size_t> joints, std::span<const float> keys, bool additive)
        : rig_(rig), joints_(std::move(joints)), additive_(additive), frames_(joints_.size()) {
        for (std::size_t key = 0; key < keys.size(); ++key)
            for (int part = 0; part < (key + 1 < keys.size() ? 4 : 1); ++part)
                times_.push_back(part == 0 ? keys[key] : mix(keys[key], keys[key + 1], static_cast<float>(part) / 4));
        times_.resize(round_up(times_.size(), block_width), times_.back());
        for (const std::size_t joint : joints_) {
            Slot& slot =
                slots_.emplace_back(Slot{rig.parent(joint) == no_joint ? no_joint : slot_of(rig.parent(joint))});
            for (const Channel channel : {Channel::translation, Channel::rotation, Channel::scale}) {
                const auto index = static_cast<std::size_t>(channel);
                slot.exact[index] = slot.changed[index] = spread_out(rest_of(joint, channel));
            }
        }
    }

    /// Sets a channel of one of its joints. `exact` makes it part of the reference too.
    void set(const Track& track, bool evenly_spaced, bool exact) {
        Slot& slot = slots_[slot_of(track.target)];
        const auto index = static_cast<std::size_t>(track.channel);
        Samples& samples = slot.changed[index];
        if (track.times.size() == 1) {
            samples = spread_out(placed(track, track.values[0]));
        } else {
            const Timeline line = timeline_over(track.times);
            samples.values.resize(4 * times_.size());
            samples.moves = true;
            for (std::size_t i = 0; i < times_.size(); ++i) {
                const KeySpan span = locate(line, evenly_spaced ? nullptr : track.times.data(), times_[i]);
                store_rows(placed(track, value_at(track, span)), &samples.values[Samples::offset_of(i)]);
            }
        }
        if (exact) slot.exact[index] = samples;
    }

    /// The square of the farthest that a point on `top` or below it has moved. It stops once that is past `enough`.
    float worst_squared(std::size_t top, float distance, float enough) {
        const std::vector<Visit> visits = visits_for(top);
        Floats worst = 0.0f;
        // One change tends to fail at the same time as the one before, so that time is tried first.
        for (std::size_t done = 0; done < times_.size(); done += lane_count) {
            const std::size_t time = (last_failure_ + done) % times_.size();
            const Floats found = measure(visits, time, distance);
            if (!all(found <= enough)) {
                last_failure_ = time;
                return std::numeric_limits<float>::max();
            }
            worst = maximum(worst, found);
        }
        float largest = 0;
        for (std::size_t lane = 0; lane < lane_count; ++lane) largest = maximum(largest, worst[lane]);
        return largest;
    }

private:
    /// One channel at every time, as four rows for each eight times. One that never moves has a single set of rows.
    struct Samples {
        std::vector<float> values{};
        bool moves = false;

        static std::size_t offset_of(std::size_t time) {
            return time / block_width * 4 * block_width + time % block_width;
        }
        template <glm::length_t L>
        [[nodiscard]] SPARKBONE_DETAIL_INLINE glm::vec<L, Floats> at(std::size_t time) const {
            return load_rows<L, Floats>(values.data() + (moves ? offset_of(time) : 0));
        }
    };
    struct Slot {
        std::size_t parent;
        std::array<Samples, 3> exact{};
        std::array<Samples, 3> changed{};
    };
    struct Visit {
        std::size_t slot;
        bool measured;
    };
    /// A joint's exact and changed matrices, as twelve rows each.
    struct Frames {
        float rows[2][12 * lane_count];
    };

    [[nodiscard]] std::size_t slot_of(std::size_t joint) const {
        return static_cast<std::size_t>(std::lower_bound(joints_.begin(), joints_.end(), joint) - joints_.begin());
    }
    [[nodiscard]] glm::vec4 rest_of(std::size_t joint, Channel channel) const {
        return read_value(data_of(rig_).rest.data() + pose_offset(data_of(rig_).layout, channel, joint), channel);
    }
    static Samples spread_out(const glm::vec4& value) {
        Samples samples{std::vector<float>(4 * block_width)};
        for (std::size_t i = 0; i < block_width; ++i) store_rows(value, &samples.values[i]);
        return samples;
    }

    /// Differences have no bones of their own, so an additive clip is measured on top of the rest pose.
    [[nodiscard]] glm::vec4 placed(const Track& track, const glm::vec4& value) const {
        if (!additive_) return value;
        const glm::vec4 rest = rest_of(track.target, track.channel);
        if (track.channel == Channel::rotation) return to_xyzw(quat_from_xyzw(rest) * quat_from_xyzw(value));
        return track.channel == Channel::scale ? rest * value : rest + value;
    }

    /// The joints above `top`, which only carry the others, and those from it down. `no_joint` is above them all.
    [[nodiscard]] std::vector<Visit> visits_for(std::size_t top) const {
        std::vector<Visit> visits;
        std::vector<bool> below(slots_.size(), top == no_joint);
        const std::size_t first = top == no_joint ? 0 : slot_of(top);
        for (std::size_t slot = slots_[first].parent; slot != no_joint; slot = slots_[slot].parent)
            visits.push_back({slot, false});
        std::reverse(visits.begin(), visits.end());
        for (std::size_t slot = first; slot < slots_.size(); ++slot) {
            if (slot == first || (slots_[slot].parent != no_joint && below[slots_[slot].parent])) below[slot] = true;
            if (below[slot]) visits.push_back({slot, true});
        }
        return visits;
    }

    SPARKBONE_DETAIL_INLINE static Vec3<Floats> column(const float* rows, std::size_t index) {
        return load_rows<3, Floats>(rows + 3 * index * lane_count, lane_count);
    }

    SPARKBONE_DETAIL_INLINE static void place(const std::array<Samples, 3>& channels, std::size_t time,
                                              const float* parent, float* out) {
        store_local_matrices(channels[0].at<3>(time), normalize(channels[1].at<4>(time)), channels[2].at<3>(time), out,
                             lane_count);
        for (std::size_t i = 0; parent != nullptr && i < 4; ++i) {
            const Vec3<Floats> local = column(out, i);
            const Vec3<Floats> turned =
                mul_add(column(parent, 2), local.z, mul_add(column(parent, 1), local.y, column(parent, 0) * local.x));
            store_rows(i == 3 ? turned + column(parent, 3) : turned, out + 3 * i * lane_count, lane_count);
        }
    }

    /// Squared errors at `lane_count` times.
    SPARKBONE_DETAIL_KERNEL Floats measure(std::span<const Visit> visits, std::size_t time, float distance) {
        Floats worst = 0.0f;
        for (const Visit& visit : visits) {
            const Slot& slot = slots_[visit.slot];
            auto& [exact, changed] = frames_[visit.slot].rows;
            place(slot.exact, time, slot.parent != no_joint ? frames_[slot.parent].rows[0] : nullptr, exact);
            place(slot.changed, time, slot.parent != no_joint ? frames_[slot.parent].rows[1] : nullptr, changed);
            const Vec3<Floats> moved = column(changed, 3) - column(exact, 3);
            for (std::size_t axis = 0; visit.measured && axis < 3; ++axis) {
                const Vec3<Floats> swing = (column(changed, axis) - column(exact, axis)) *
                                           (distance / maximum(length(column(exact, axis)), 1e-12f));
                worst = maximum(worst, dot(moved, moved) + dot(swing, swing) + 2.0f * abs(dot(moved, swing)));
            }
        }
        return worst;
    }

    Rig rig_;
    std::vector<std::size_t> joints_;
    bool additive_;
    std::vector<Frames> frames_;
    std::vector<Slot> slots_;
    std::vector<float> times_;
    std::size_t last_failure_ = 0;
};

/// Points are measured at each joint and `distance` along each of its axes, at every key and three times between.
class ErrorMeter {
public:
    ErrorMeter(const Rig& rig, const ClipDesc& desc, float distance) : probes_of_(rig.size()), distance_(distance) {
        std::vector<std::vector<float>> keys = keys_above(rig, desc);
        std::vector<bool> has_children(rig.size());
        for (const JointDesc& joint : rig.desc().joints)
            if (joint.parent != no_joint) has_children[joint.parent] = true;
        std::vector<std::size_t> leaves;
        for (std::size_t joint = 0; joint < rig.size(); ++joint)
            if (!has_children[joint]) leaves.push_back(joint);
        std::sort(leaves.begin(), leaves.end(), [&](std::size_t a, std::size_t b) { return keys[a] < keys[b]; });

        for (std::size_t next = 0; next < leaves.size();) {
            const std::vector<float>& shared = keys[leaves[next]];
            std::vector<std::size_t> joints;
            for (; next < leaves.size() && keys[leaves[next]] == shared; ++next) {
                for (std::size_t joint = leaves[next];
                     joint != no_joint && (probes_of_[joint].empty() || probes_of_[joint].back() != probes_.size());
                     joint = rig.parent(joint)) {
                    probes_of_[joint].push_back(probes_.size());
                    joints.push_back(joint);
                }
            }
            std::sort(joints.begin(), joints.end());
            probes_.emplace_back(rig, std::move(joints), shared, desc.additive);
        }
        for (const Track& track : desc.tracks)
            if (track.channel != Channel::morph)
                for (const std::size_t probe : probes_of_[track.target]) probes_[probe].set(track, false, true);
    }

    /// Puts a track in the place of the clip's own.
    void change(const Track& track, bool evenly_spaced) {
        for (const std::size_t probe : probes_of_[track.target]) probes_[probe].set(track, evenly_spaced, false);
    }

    /// The farthest that a point on `top` or below it has moved, or some number past `enough`. `no_joint` asks about
    /// all.
    float error(std::size_t top, float enough = 1e18f) {
        float worst = 0;
        const std::size_t count = top == no_joint ? probes_.size() : probes_of_[top].size();
        for (std::size_t i = 0; i < count && worst <= enough * enough; ++i)
            worst = maximum(worst, probes_[top == no_joint ? i : probes_of_[top][i]].worst_squared(top, distance_,
                                                                                                   enough * enough));
        return std::sqrt(worst);
    }

private:
    /// For each joint, the key times of its own tracks and of those above it.
    static std::vector<std::vector<float>> keys_above(const Rig& rig, const ClipDesc& desc) {
        std::vector<std::vector<float>> keys(rig.size(), {0, desc.duration});
        for (const Track& track : desc.tracks)
            if (track.channel != Channel::morph) add_key_times(track, keys[track.target]);
        for (std::size_t joint = 0; joint < rig.size(); ++joint) {
            for (float& time : keys[joint]) time = clamp(time, 0.0f, desc.duration);
            if (const std::size_t parent = rig.parent(joint); parent != no_joint)
                keys[joint].insert(keys[joint].end(), keys[parent].begin(), keys[parent].end());
            sort_unique(keys[joint]);
        }
        return keys;
    }

    std::vector<ErrorProbe> probes_;
    std::vector<std::vector<std::size_t>> probes_of_;
    float distance_;
};

} // namespace SPARKBONE_DETAIL_ISA
} // namespace sparkbone::detail
