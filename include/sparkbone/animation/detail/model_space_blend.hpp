#pragma once

#include <sparkbone/animation/detail/joint_frames.hpp>
#include <sparkbone/core/gather.hpp>

// Lays one pose over another with the rotations mixed in model space.
namespace sparkbone::detail {
inline namespace SPARKBONE_DETAIL_ISA {

/// The model-space rotations of two poses for a run of joints, as x, y, z, w. A run has a fixed size so that it fits
/// on the stack; few rigs need more than one.
class ModelRotations {
public:
    static constexpr std::size_t most_joints = 128;

    ModelRotations(const Rig& rig, const float* pose, const float* overlay, std::size_t first)
        : poses_{pose, overlay}, joints_(rig.desc().joints), mirrors_(data_of(rig).mirrors_above.data()), first_(first),
          known_(first) {}

    /// Works out the rotations of the run's joints up to `end`, if it has not yet.
    SPARKBONE_DETAIL_INLINE void extend_to(std::size_t end) {
        for (std::size_t joint = known_; joint < end; ++joint) {
            const std::size_t parent = joint < joints_.size() ? joints_[joint].parent : no_joint;
            const std::size_t own = joint - first_;
            const std::size_t above = parent - first_ < most_joints ? parent - first_ : fetch_outside(parent, own);
            const std::size_t local = PoseLayout::joint_offset(joint) + rotation_row;
            parent_slots_[own] = static_cast<std::uint8_t>(above);
            for (std::size_t side = 0; side < 2; ++side) {
                const Quad parent_rotation = Quad::load(slots_[above][side]);
                if (mirrors_ == nullptr) [[likely]]
                    turned(parent_rotation, poses_[side] + local).store(slots_[own][side]);
                else turned_in_mirror(parent_rotation, poses_[side] + local, joint).store(slots_[own][side]);
            }
        }
        known_ = maximum(known_, end);
    }

    /// The local rotations of the lanes of joints from `first` on, once they and their parents are mixed by shares.
    [[nodiscard]] SPARKBONE_DETAIL_INLINE Quats mixed_locals(std::size_t first, Floats own, Floats above) const {
        Quats local = normalize(multiply(conjugate(mixed<true>(first, above)), mixed<false>(first, own)));
        for (glm::length_t axis = 0; mirrors_ != nullptr && axis < 3; ++axis)
            local[axis] *= make_lanes([&](std::size_t lane) { return axis_flips(mirrors_[first + lane])[axis]; });
        return local;
    }

private:
    /// For the lanes of joints from `first` on: their rotations, or their parents', mixed by `share`.
    template <bool OfParents> [[nodiscard]] SPARKBONE_DETAIL_INLINE Quats mixed(std::size_t first, Floats share) const {
        const auto of_side = [&](std::size_t side) SPARKBONE_DETAIL_LAMBDA {
            return quads_to_lanes([&](std::size_t lane) SPARKBONE_DETAIL_LAMBDA {
                const std::size_t own = first - first_ + lane;
                return Quad::load(slots_[OfParents ? parent_slots_[own] : own][side]);
            });
        };
        const Quats from = of_side(0);
        const Quats to = of_side(1);
        return mul_add(to, flip_by(share, dot(from, to)), from * (1.0f - share));
    }

    /// `parent` times the rotation whose components start at `local` in a pose.
    SPARKBONE_DETAIL_INLINE static Quad turned(Quad parent, const float* local) {
        const auto part = [&](std::size_t row)
                              SPARKBONE_DETAIL_LAMBDA { return Quad::splat(local[row * block_width]); };
        const Quad by_x = flip_by(parent.shuffle<3, 2, 1, 0>(), Quad::of(1, 1, -1, -1));
        const Quad by_y = flip_by(parent.shuffle<2, 3, 0, 1>(), Quad::of(-1, 1, 1, -1));
        const Quad by_z = flip_by(parent.shuffle<1, 0, 3, 2>(), Quad::of(1, -1, 1, -1));
        return mul_add(by_x, part(0), parent * part(3)) + mul_add(by_y, part(1), by_z * part(2));
    }

    /// Mirroring is its own inverse, and respects products.
    SPARKBONE_DETAIL_INLINE Quad turned_in_mirror(Quad parent, const float* local, std::size_t joint) const {
        const Quad flips = Quad::of(glm::vec4{axis_flips(mirrors_[joint]), 1});
        return turned(parent * flips, local) * flips;
    }

    /// A parent in an earlier run, or none, gets a slot after those of the run's own joints.
    SPARKBONE_DETAIL_OUT_OF_LINE std::size_t fetch_outside(std::size_t parent, std::size_t child) {
        for (std::size_t side = 0; side < 2; ++side)
            Quad::of(to_xyzw(rotation_from_root(joints_, poses_[side], parent)))
                .store(slots_[most_joints + child][side]);
        return most_joints + child;
    }

    alignas(cache_line) float slots_[2 * most_joints][2][4];
    std::uint8_t parent_slots_[most_joints];
    const float* poses_[2];
    std::span<const JointDesc> joints_;
    const glm::vec3* mirrors_;
    std::size_t first_;
    std::size_t known_;
};

/// `share(slot)` is how much of the overlay, `in`, the `lane_count` joints or morphs from `slot` on take.
template <std::invocable<std::size_t> Share>
SPARKBONE_DETAIL_KERNEL void overlay_in_model_space(const Rig& of, float* out, const float* in, Share share) {
    const RigData& rig = data_of(of);
    const std::span<const JointDesc> joints = rig.desc.joints;
    // From the last joint to the first, so that each still finds its ancestors as they were.
    for (std::size_t end = rig.layout.joint_slots; end > 0;) {
        const std::size_t run = (end - 1) / ModelRotations::most_joints * ModelRotations::most_joints;
        ModelRotations model{of, out, in, run};
        float shares[ModelRotations::most_joints];
        for (std::size_t joint = run; joint < end; joint += lane_count) share(joint).store(shares + (joint - run));
        const auto share_above = [&](std::size_t joint) SPARKBONE_DETAIL_LAMBDA {
            const std::size_t parent =
                joint < joints.size() && joints[joint].parent != no_joint ? joints[joint].parent : joint;
            return parent >= run ? shares[parent - run] : share(parent / lane_count * lane_count)[parent % lane_count];
        };
        while (end > run) {
            end -= lane_count;
            const std::size_t at = PoseLayout::joint_offset(end);
            const Floats own = Floats::load(shares + (end - run));
            const Floats above =
                make_lanes([&](std::size_t lane) SPARKBONE_DETAIL_LAMBDA { return share_above(end + lane); });
            // A joint that is wholly on its parent's side just takes that side's local rotation.
            const Mask follows = own == above && (own <= 0.0f || own >= 1.0f);
            Quats turn = select(own > 0.0f, load_rows<4, Floats>(in + at + rotation_row),
                                load_rows<4, Floats>(out + at + rotation_row));
            if (!all(follows)) {
                model.extend_to(end + lane_count);
                turn = select(follows, turn, model.mixed_locals(end, own, above));
            }
            store_rows(turn, out + at + rotation_row);
            for (const std::size_t row : {at + translation_row, at + scale_row})
                store_rows(mix(load_rows<3, Floats>(out + row), load_rows<3, Floats>(in + row), own), out + row);
        }
    }
    for (std::size_t morph = 0; morph < rig.layout.morph_slots; morph += lane_count) {
        const std::size_t at = rig.layout.morph_offset(morph);
        mix(Floats::load(out + at), Floats::load(in + at), share(rig.layout.joint_slots + morph)).store(out + at);
    }
}

} // namespace SPARKBONE_DETAIL_ISA
} // namespace sparkbone::detail
