#pragma once

#include <sparkbone/animation/detail/clip_block.hpp>
#include <sparkbone/animation/detail/mirror_data.hpp>
#include <sparkbone/animation/detail/mirror_pairs.hpp>

// Works out a mirror's constants.
//
// A mirrored joint's axes in model space are `reflection * twin's axes * flip`. Its "flip" is the constant that makes
// the reference pose its own mirror image, turned so that the joint's bones lie along the images of its twin's.
namespace sparkbone::detail {

/// A template, so that it is compiled only in the files that make mirrors.
template <std::same_as<void> OnDemand = void> class MirrorBuilder {
public:
    MirrorBuilder(const Rig& rig, const Pose& reference, std::vector<std::size_t> others)
        : rig_(rig), others_(std::move(others)), joints_(rig.size()) {
        for (std::size_t joint = 0; joint < rig.size(); ++joint) {
            const std::size_t parent = rig.parent(joint);
            const Transform local = reference.local(joint);
            joints_[joint].model = parent != no_joint ? joints_[parent].model * local : local;
            joints_[joint].scale = local.scale;
            joints_[joint].stray =
                parent != no_joint && others_[joint] == joint && (others_[parent] != parent || joints_[parent].stray);
            if (parent != no_joint) joints_[parent].children.push_back(joint);
        }
        for (std::size_t joint = rig.size(); joint-- > 0;)
            if (rig.parent(joint) != no_joint && (others_[joint] != joint || joints_[joint].above_twins))
                joints_[rig.parent(joint)].above_twins = true;
    }

    /// From one side of the reference pose to the other, or zero if no twins are apart.
    [[nodiscard]] glm::vec3 across() const {
        glm::vec3 widest{0};
        for (std::size_t joint = 0; joint < rig_.size(); ++joint)
            if (length(span_of(joint)) > length(widest)) widest = span_of(joint);
        glm::vec3 sum{0};
        for (std::size_t joint = 0; joint < rig_.size(); ++joint)
            if (dot(span_of(joint), widest) > 0) sum += span_of(joint);
        if (sum == glm::vec3{0}) return sum;
        glm::vec3 normal = normalize_or(sum, glm::vec3{0});
        // What is within the reference's own lopsidedness of an axis is meant to be on it. A plane that leant would
        // lift a character off the ground as it walked sideways.
        float lopsided = 0;
        for (std::size_t joint = 0; joint < rig_.size(); ++joint)
            lopsided = maximum(lopsided, length(without(span_of(joint), normal)) / length(widest));
        for (glm::length_t i = 0; i < 3; ++i)
            if (std::abs(normal[i]) < clamp(4 * lopsided, 1e-5f, 0.15f)) normal[i] = 0;
        return normalize_or(normal, normal);
    }

    /// The reference pose is symmetric across `sideways`, and poses are to be mirrored across `normal`.
    MirrorData build(const glm::vec3& sideways, const glm::vec3& normal) {
        MirrorData data{Pose{rig_}, Pose{rig_}, {}, others_, pair_morphs(rig_, others_), {}, normal};
        data.scale_axes.assign(rig_.size(), {0, 1, 2});
        for (std::size_t joint = 0; joint < rig_.size(); ++joint) {
            if (others_[joint] < joint) continue;
            const glm::mat3 flip = others_[joint] == joint ? centre_flip(joint, sideways) : twin_flip(joint, sideways);
            joints_[others_[joint]].flip = glm::transpose(flip);
            joints_[joint].flip = flip;
            add_swaps(joint, data);
        }
        for (std::size_t joint = 0; joint < rig_.size(); ++joint) add_constants(joint, data);
        for (std::size_t morph = 0; morph < rig_.morph_count(); ++morph)
            add_swap(offset(Channel::morph, morph, 0), offset(Channel::morph, data.other_morphs[morph], 0), data);
        return data;
    }

private:
    struct Joint {
        Transform model;
        glm::vec3 scale{1};
        glm::mat3 flip{1}; // From its own axes to its twin's.
        std::vector<std::size_t> children;
        bool above_twins = false;
        bool stray = false; // It has no twin but hangs on one side, like a sword in a hand, and is left as it is.
    };

    static glm::mat3 diagonal(const glm::vec3& v) { return {{v.x, 0, 0}, {0, v.y, 0}, {0, 0, v.z}}; }
    static glm::mat3 signs(const glm::vec3& v) {
        return diagonal({v.x < 0 ? -1.0f : 1.0f, v.y < 0 ? -1.0f : 1.0f, v.z < 0 ? -1.0f : 1.0f});
    }
    static glm::mat3 reflection(const glm::vec3& n) {
        return glm::mat3{1} - glm::mat3{n * (2 * n.x), n * (2 * n.y), n * (2 * n.z)};
    }
    static float handedness(const glm::mat3& axes) { return dot(cross(axes[0], axes[1]), axes[2]) < 0 ? -1.0f : 1.0f; }
    static glm::quat rotation_in(const glm::mat3& axes) {
        return unit_or_identity(to_xyzw(glm::quat_cast(axes * handedness(axes))));
    }
    static float ratio(float a, float b) { return std::abs(a) > 1e-12f && std::abs(b) > 1e-12f ? a / b : 1.0f; }

    [[nodiscard]] glm::vec3 span_of(std::size_t joint) const {
        return joints_[joint].model.translation - joints_[others_[joint]].model.translation;
    }
    [[nodiscard]] glm::mat3 axes_of(std::size_t joint) const {
        return glm::mat3_cast(joints_[joint].model.rotation) * signs(joints_[joint].model.scale);
    }
    [[nodiscard]] float size_of(std::size_t joint) const { return length(joints_[joint].model.scale); }
    [[nodiscard]] const glm::vec3& bone_to(std::size_t child) const { return rig_.rest(child).translation; }

    [[nodiscard]] glm::mat3 twin_flip(std::size_t joint, const glm::vec3& sideways) const {
        const glm::mat3 flip = glm::transpose(axes_of(others_[joint])) * reflection(sideways) * axes_of(joint);
        glm::vec3 own{0};
        glm::vec3 twins{0};
        float reach = 0;
        for (const std::size_t child : joints_[joint].children) {
            // Twins at very different distances are props rather than bones.
            const float stretch =
                length(bone_to(child)) * size_of(joint) - length(bone_to(others_[child])) * size_of(others_[joint]);
            if (others_[child] == child || std::abs(stretch) > length(bone_to(child)) * size_of(joint) / 4) continue;
            own += bone_to(child);
            twins += bone_to(others_[child]);
            reach += length(bone_to(child));
        }
        // Bones that cancel out, or that are only an exporter's rounding, point nowhere.
        if (length(own) <= maximum(reach / 4, length(bone_to(joint)) / 100)) return flip;
        return glm::mat3_cast(rotation_between(flip * own, twins)) * flip;
    }

    [[nodiscard]] glm::mat3 centre_flip(std::size_t joint, const glm::vec3& sideways) const {
        const glm::vec3 seen = glm::transpose(axes_of(joint)) * sideways;
        glm::vec3 between{0};
        glm::vec3 along{0};
        for (const std::size_t child : joints_[joint].children) {
            const glm::vec3 span = bone_to(child) - bone_to(others_[child]);
            if (dot(span, seen) > 0.7f * length(span)) between += span;
            if (others_[child] == child && joints_[child].above_twins) along += bone_to(child);
        }
        if (between != glm::vec3{0}) return reflection(normalize_or(between, seen));
        along = normalize_or(along, glm::vec3{0});
        return reflection(std::abs(dot(along, seen)) < 0.35f ? normalize_or(without(seen, along), seen) : seen);
    }

    [[nodiscard]] std::size_t offset(Channel channel, std::size_t target, glm::length_t component) const {
        return pose_offset(data_of(rig_).layout, channel, target) + static_cast<std::size_t>(component) * block_width;
    }
    static void add_swap(std::size_t a, std::size_t b, MirrorData& data) {
        if (a < b) data.swaps.emplace_back(static_cast<std::uint32_t>(a), static_cast<std::uint32_t>(b));
    }

    /// The joint is not after its twin.
    void add_swaps(std::size_t joint, MirrorData& data) const {
        if (joints_[joint].stray) return;
        const std::size_t twin = others_[joint];
        const glm::mat3& flip = joints_[joint].flip;
        // The first four undo themselves, as a centre joint's must.
        const AxisOrder orders[] = {{0, 1, 2}, {1, 0, 2}, {2, 1, 0}, {0, 2, 1}, {1, 2, 0}, {2, 0, 1}};
        const auto fit = [&](const AxisOrder& it) {
            return std::abs(flip[0][it.x]) + std::abs(flip[1][it.y]) + std::abs(flip[2][it.z]);
        };
        AxisOrder best = orders[0];
        for (const AxisOrder& order : std::span{orders}.first(twin == joint ? 4 : 6))
            if (fit(order) > fit(best)) best = order;
        for (glm::length_t i = 0; i < 4; ++i) {
            add_swap(offset(Channel::rotation, joint, i), offset(Channel::rotation, twin, i), data);
            if (i == 3) break;
            add_swap(offset(Channel::translation, joint, i), offset(Channel::translation, twin, i), data);
            const std::size_t own = offset(Channel::scale, joint, i);
            const std::size_t twins = offset(Channel::scale, twin, best[i]);
            add_swap(own, twins, data);
            if (twin != joint) add_swap(twins, own, data);
            data.scale_axes[joint][i] = best[i];
            data.scale_axes[twin][best[i]] = i;
        }
    }

    void add_constants(std::size_t joint, MirrorData& data) const {
        Transform before;
        Transform after;
        const Joint& own = joints_[joint];
        const Joint& twin = joints_[others_[joint]];
        if (const std::size_t parent = rig_.parent(joint); !own.stray) {
            const bool root = parent == no_joint;
            const glm::mat3 above = root ? reflection(data.normal) : glm::transpose(joints_[parent].flip);
            const float size = root ? 1 : ratio(size_of(others_[parent]), size_of(parent));
            before.rotation = rotation_in(above);
            after.rotation = rotation_in(signs(twin.scale) * own.flip * signs(own.scale));
            after.scale = glm::vec3{handedness(above) * size};
            for (glm::length_t i = 0; i < 3; ++i)
                before.scale[i] = ratio(own.scale[i], twin.scale[data.scale_axes[joint][i]]);
            // What carries the body is reflected outright. Every other joint keeps its own bone.
            if (!root && (others_[joint] != joint || !own.above_twins))
                before.translation = bone_to(joint) - above * bone_to(others_[joint]) * size;
        }
        data.before.set_local(joint, before);
        data.after.set_local(joint, after);
    }

    const Rig& rig_;
    std::vector<std::size_t> others_;
    std::vector<Joint> joints_;
};

} // namespace sparkbone::detail
