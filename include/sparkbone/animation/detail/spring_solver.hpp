#pragma once

#include <sparkbone/animation/detail/joint_frames.hpp>
#include <sparkbone/animation/detail/spring_plan.hpp>

// One frame of spring bones. Everything is in the world's axes, but measured from the character's origin, so that
// distance costs no precision.
namespace sparkbone::detail {
inline namespace SPARKBONE_DETAIL_ISA {

/// Vectors as a row of floats for each component. Rows are not padded, so spare lanes read their neighbours.
template <glm::length_t L> struct SpringRows {
    float* data;
    std::size_t size;

    [[nodiscard]] float* end() const { return data + static_cast<std::size_t>(L) * size; }
    [[nodiscard]] SPARKBONE_DETAIL_INLINE glm::vec<L, float> one(std::size_t at) const {
        return load_rows<L, float>(data + at, size);
    }
    SPARKBONE_DETAIL_INLINE void set(std::size_t at, const glm::vec<L, float>& value) const {
        store_rows(value, data + at, size);
    }
    [[nodiscard]] SPARKBONE_DETAIL_INLINE glm::vec<L, Floats> lanes(std::size_t at) const {
        return load_rows<L, Floats>(data + at, size);
    }
    /// Writes at most `count` lanes.
    SPARKBONE_DETAIL_INLINE void set(std::size_t at, std::size_t count, const glm::vec<L, Floats>& value) const {
        if (count >= lane_count) return store_rows(value, data + at, size);
        float spilled[static_cast<std::size_t>(L) * lane_count];
        store_rows(value, spilled, lane_count);
        for (std::size_t lane = 0; lane < count; ++lane)
            set(at + lane, load_rows<L, float>(spilled + lane, lane_count));
    }
};

/// The shortest rotation between unit vectors, at any length. It is none if either is zero.
SPARKBONE_DETAIL_INLINE Quats unscaled_arc(const Vec3<Floats>& from, const Vec3<Floats>& to) {
    const Vec3<Floats> sum = from + to;
    const Vec3<Floats> axis = cross(from, sum);
    return {axis.x, axis.y, axis.z, mul_add(dot(sum, sum), 0.5f, 1e-12f)};
}

class SpringSolver {
public:
    /// `scale` is that of the world, and both arrays have a block to spare at their ends.
    SpringSolver(const SpringPlan& plan, float* state, float* scratch, float scale)
        : plan_(plan), scale_(scale), matrices_(scratch), last_{state, plan.inputs()},
          motion_{last_.end(), plan.motions()}, now_{scratch + plan.matrix_floats(), plan.inputs()},
          between_{now_.end(), plan.inputs()}, lengths_{between_.end(), plan.bone_count},
          aims_{lengths_.end(), plan.bone_count}, heads_{aims_.end(), plan.bone_count},
          swings_{heads_.end(), plan.bone_count}, reciprocals_(swings_.end()) {
        std::memset(now_.data, 0, (plan.scratch_floats() - plan.matrix_floats()) * sizeof(float));
    }

    /// Reads the pose, and returns whether it is finite. `world_origin` is where the world's colliders count from.
    SPARKBONE_DETAIL_KERNEL bool read(const Pose& pose, const Transform& world, const glm::vec3& world_origin) {
        find_matrices(pose, world);
        for (std::size_t i = 0; i < plan_.bone_count; i += lane_count) {
            const Vec3<Floats> bone{quads_to_lanes([&](std::size_t lane) SPARKBONE_DETAIL_LAMBDA {
                return column(plan_.bones[i + lane].tail_slot, 3) - column(plan_.bones[i + lane].slot, 3);
            })};
            const Floats size = length(bone);
            now_.set(i, plan_.bone_count - i, bone * (1.0f / maximum(size, 1e-15f)));
            lengths_.set(i, plan_.bone_count - i, glm::vec<1, Floats>{size});
        }
        for (std::size_t i = 0; i < plan_.starts.size(); ++i) {
            const SpringStart& start = plan_.starts[i];
            const std::size_t from = start.hangs_from == no_joint ? 0 : plan_.bones[start.hangs_from].slot;
            now_.set(plan_.start_at(i), plain(column(start.slot, 3) - column(from, 3)));
        }
        for (std::size_t i = 0; i < plan_.contacts.size(); ++i) place_contact(i, world_origin);
        for (std::size_t i = 0; i < plan_.bundles.size(); ++i)
            for (std::size_t k = 0; k < 4; ++k)
                now_.set(plan_.carrier_at(i) + k, plain(column(plan_.bundles[i].carrier_slot, k)));
        return all_finite(now_.data, 3 * now_.size);
    }

    /// Puts every tail where the pose has it, standing still. The state is all zeros.
    void start() {
        for (std::size_t i = 0; i < plan_.bone_count; ++i)
            for (const std::size_t at : {i, plan_.wanted_at(i)})
                motion_.set(at, plain(column(plan_.bones[i].tail_slot, 3)));
    }

    /// Takes the state along with whatever motion the chains are not to feel. The origin has gone by `travel` in `dt`,
    /// of which only `stepped` seconds will be simulated.
    SPARKBONE_DETAIL_KERNEL void follow(const glm::vec3& travel, float dt, float stepped) {
        const float limit = plan_.size * scale_ * (0.25f + 15 * dt);
        for (std::size_t i = 0; i < plan_.bundles.size(); ++i) {
            const SpringBundle& bundle = plan_.bundles[i];
            const std::size_t at = plan_.carrier_at(i);
            const glm::mat3 was{last_.one(at), last_.one(at + 1), last_.one(at + 2)};
            const glm::mat3 is{now_.one(at), now_.one(at + 1), now_.one(at + 2)};
            const glm::vec3 moved = travel + (now_.one(at + 3) - last_.one(at + 3));
            const glm::vec3 expected = motion_.one(plan_.velocity_at(i)) * dt;
            const bool jumped = minimum(length(moved), length(moved - expected)) > limit ||
                                (glm::determinant(was) < 0) != (glm::determinant(is) < 0);
            const bool paused = dt < 1e-6f;
            if (!paused) motion_.set(plan_.velocity_at(i), moved / dt);
            if (!bundle.centered && !jumped && !paused && stepped >= dt) {
                if (travel != glm::vec3{0}) carry_points(bundle, glm::mat3{1}, -travel);
                continue;
            }
            const bool turned = was != is && !has_collapsed(was) && !has_collapsed(is);
            const glm::mat3 turn = turned ? is * glm::inverse(was) : glm::mat3{1};
            // Through a teleport or a hitch the body keeps its pace, so that streaming hair goes on streaming.
            glm::vec3 felt{0};
            if (!bundle.centered && !paused && (!jumped || length(expected) < limit))
                felt = (jumped ? turn * expected : moved) * (stepped / dt);
            carry_points(bundle, turn, now_.one(at + 3) - turn * last_.one(at + 3) - felt);
            if (turned) carry_vectors(bundle, turn);
        }
    }

    /// One step of VRM's rule, which falls `share` of the way from the last frame to this.
    void step(float share) {
        if (share >= 1) return solve(now_, true, 1);
        for (std::size_t i = 0; i < 3 * now_.size; ++i) between_.data[i] = mix(last_.data[i], now_.data[i], share);
        solve(between_, true, 1);
    }

    /// Aims the bones as they are `share` of the way to the next step, and keeps nothing of it.
    void preview(float share) { solve(now_, false, share); }

    /// Ends the frame, and returns whether the state is still finite.
    bool remember() {
        std::memcpy(last_.data, now_.data, 3 * now_.size * sizeof(float));
        return all_finite(motion_.data, 3 * motion_.size);
    }

    /// Turns each bone to its aim.
    SPARKBONE_DETAIL_KERNEL void write(Pose& pose) const {
        float* values = values_of(pose);
        for (std::size_t i = 0; i < plan_.bone_count; i += lane_count) {
            const SpringBone* bones = &plan_.bones[i];
            const auto parent_axis = [&](std::size_t axis) SPARKBONE_DETAIL_LAMBDA {
                return Vec3<Floats>{quads_to_lanes(
                    [&](std::size_t lane) SPARKBONE_DETAIL_LAMBDA { return column(bones[lane].parent_slot, axis); })};
            };
            const Vec3<Floats> x = parent_axis(0);
            const Vec3<Floats> y = parent_axis(1);
            const Vec3<Floats> z = parent_axis(2);
            // The parent's inverse but for a factor, whose sign is the same for both ends of the arc.
            const auto in_parent = [&](const Vec3<Floats>& v) SPARKBONE_DETAIL_LAMBDA {
                return normalize(Vec3<Floats>{dot(cross(y, z), v), dot(cross(z, x), v), dot(cross(x, y), v)});
            };
            const Quats posed = make_vec<4>([&](glm::length_t k) SPARKBONE_DETAIL_LAMBDA {
                const float* row = values + static_cast<std::size_t>(k) * block_width;
                return make_lanes([&](std::size_t lane) SPARKBONE_DETAIL_LAMBDA { return row[bones[lane].rotation]; });
            });
            const Quats turned =
                normalize(multiply(unscaled_arc(in_parent(now_.lanes(i)), in_parent(aims_.lanes(i))), posed));
            float spilled[4 * lane_count];
            store_rows(select(dot(turned, turned) > 0.5f, turned, posed), spilled, lane_count);
            for (std::size_t lane = 0; lane < minimum(lane_count, plan_.bone_count - i); ++lane)
                store_rows(load_rows<4, float>(spilled + lane, lane_count), values + bones[lane].rotation);
        }
    }

private:
    /// A bone in each lane, as it is pushed about.
    struct Arm {
        Vec3<Floats> head;
        Vec3<Floats> direction;
        Floats length;
        Floats radius;
        Mask live;

        [[nodiscard]] SPARKBONE_DETAIL_INLINE Vec3<Floats> tail() const { return mul_add(direction, length, head); }
        SPARKBONE_DETAIL_INLINE void aim(Mask which, const Vec3<Floats>& point) {
            direction = select(which, normalize(point - head), direction);
        }
    };

    SPARKBONE_DETAIL_INLINE static glm::vec3 plain(Quad quad) { return glm::vec3{quad.xyzw()}; }
    [[nodiscard]] SPARKBONE_DETAIL_INLINE Quad column(std::size_t slot, std::size_t index) const {
        return Quad::load(matrices_ + 16 * slot + 4 * index);
    }
    [[nodiscard]] SPARKBONE_DETAIL_INLINE QuadMatrix matrix(std::size_t slot) const {
        return {column(slot, 0), column(slot, 1), column(slot, 2), column(slot, 3)};
    }

    SPARKBONE_DETAIL_INLINE void find_matrices(const Pose& pose, const Transform& world) {
        float* out = matrices_;
        const auto add = [&](const QuadMatrix& it) SPARKBONE_DETAIL_LAMBDA {
            it.x.store(out);
            it.y.store(out + 4);
            it.z.store(out + 8);
            it.w.store(out + 12);
            out += 16;
        };
        add(QuadMatrix::load(Transform{glm::vec3{0}, world.rotation, world.scale}.matrix()));
        PoseWalk walk{pose};
        for (const SpringLink& link : plan_.links) {
            const QuadMatrix parent = matrix(link.parent_slot);
            if (link.joint == no_joint) add({parent.x, parent.y, parent.z, parent.point(&link.tip.x)});
            else add(walk.down_to(link.joint, {parent, walk.parent(link.joint)}).matrix);
        }
    }

    /// A contact's extent is a capsule's line, or a plane's normal.
    SPARKBONE_DETAIL_INLINE void place_contact(std::size_t index, const glm::vec3& world_origin) {
        const SpringCollider& it = plan_.contacts[index].collider;
        const QuadMatrix frame = it.in_world ? JointFrame::origin_at().matrix : matrix(plan_.contacts[index].slot);
        now_.set(plan_.place_at(index), it.in_world ? it.offset + world_origin : plain(frame.point(&it.offset.x)));
        if (it.shape == SpringShape::capsule) {
            const glm::vec3 line = it.tail - it.offset;
            now_.set(plan_.extent_at(index), plain(frame.direction(&line.x)));
        } else if (it.shape == SpringShape::plane) {
            const QuadMatrix across{cross3(frame.y, frame.z), cross3(frame.z, frame.x), cross3(frame.x, frame.y), {}};
            const Quad normal = flip_by(across.direction(&it.normal.x), dot3(across.x, frame.x));
            now_.set(plan_.extent_at(index), normalize(plain(normal)));
        }
    }

    SPARKBONE_DETAIL_KERNEL static void carry(const SpringRows<3>& rows, std::size_t first, std::size_t count,
                                              const glm::mat3& turn, const glm::vec3& shift) {
        for (std::size_t i = 0; i < count; i += lane_count)
            rows.set(first + i, count - i, turn * rows.lanes(first + i) + shift);
    }
    void carry_points(const SpringBundle& it, const glm::mat3& turn, const glm::vec3& shift) const {
        carry(motion_, it.bones.first, it.bones.count, turn, shift);
        carry(motion_, plan_.wanted_at(it.bones.first), it.bones.count, turn, shift);
        carry(last_, plan_.start_at(it.chains.first), it.chains.count, turn, it.hanging ? glm::vec3{0} : shift);
        carry(last_, plan_.place_at(it.contacts.first), it.contacts.count, turn, shift);
    }
    void carry_vectors(const SpringBundle& it, const glm::mat3& turn) const {
        carry(motion_, plan_.stride_at(it.bones.first), it.bones.count, turn, glm::vec3{0});
        carry(last_, it.bones.first, it.bones.count, turn, glm::vec3{0});
        carry(last_, plan_.extent_at(it.contacts.first), it.contacts.count, turn, glm::vec3{0});
    }

    SPARKBONE_DETAIL_KERNEL void solve(const SpringRows<3>& inputs, bool keep, float share) const {
        for (std::size_t i = 0; i < plan_.contacts.size(); ++i) {
            const glm::vec3 extent = inputs.one(plan_.extent_at(i));
            reciprocals_[i] = 1 / maximum(dot(extent, extent), 1e-30f);
        }
        for (const SpringBundle& bundle : plan_.bundles)
            for (std::size_t chain = 0; chain < bundle.chains.count; chain += lane_count)
                solve_chains(inputs, bundle, chain, keep, share);
    }

    /// Walks down a chain in each lane. `swing` is how the bones above have turned it from the pose.
    SPARKBONE_DETAIL_INLINE void solve_chains(const SpringRows<3>& inputs, const SpringBundle& bundle,
                                              std::size_t chain, bool keep, float share) const {
        Vec3<Floats> head = inputs.lanes(plan_.start_at(bundle.chains.first + chain));
        Quats swing{0.0f, 0.0f, 0.0f, 1.0f};
        if (bundle.hanging) {
            const auto above = [&](std::size_t lane) SPARKBONE_DETAIL_LAMBDA {
                return plan_.starts[minimum(bundle.chains.first + chain + lane, bundle.chains.end() - 1)].hangs_from;
            };
            swing = quads_to_lanes([&](std::size_t lane) { return Quad::of(swings_.one(above(lane))); });
            head = rotate(swing, head) +
                   Vec3<Floats>{quads_to_lanes([&](std::size_t lane) { return Quad::of(heads_.one(above(lane))); })};
        }
        const bool holds_others = plan_.bundles.end()[-1].hanging;
        const Floats numbers = make_lanes([](std::size_t lane) { return static_cast<float>(lane); });
        for (std::size_t tier = bundle.tiers.first; tier < bundle.tiers.end() && chain < plan_.tiers[tier].count;
             ++tier) {
            const std::size_t at = plan_.tiers[tier].first + chain;
            const std::size_t count = plan_.tiers[tier].count - chain;
            const float* settings = &plan_.settings[at];
            const Vec3<Floats> own = load_rows<3, Floats>(settings, plan_.bone_count);
            const Vec3<Floats> gravity = load_rows<3, Floats>(settings + 3 * plan_.bone_count, plan_.bone_count);
            const Vec3<Floats> posed = normalize(inputs.lanes(at));
            const Vec3<Floats> was = motion_.lanes(at);
            const Vec3<Floats> coasting = mul_add(motion_.lanes(plan_.stride_at(at)), own.y, was);
            Vec3<Floats> wanted = mul_add(rotate(swing, posed), own.x * scale_, mul_add(gravity, scale_, coasting));
            // Mixing before the colliders push, not after, keeps a tail that leans on one still between steps.
            if (!keep) wanted = mix(motion_.lanes(plan_.wanted_at(at)), wanted, share);

            Arm arm{head, normalize(wanted - head), lengths_.lanes(at).x, own.z * scale_, numbers < Floats{count}};
            for (std::size_t i = bundle.contacts.first; i < bundle.contacts.end(); ++i) push(inputs, i, arm);
            // Rounding what is next to nothing keeps a chain that comes to rest out of the slow denormal numbers.
            head = make_vec<3>([&, tail = arm.tail()](glm::length_t i) SPARKBONE_DETAIL_LAMBDA {
                return select(abs(tail[i]) < arm.length * 1e-9f, Floats{0.0f}, tail[i]);
            });
            if (keep) {
                motion_.set(at, count, head);
                motion_.set(plan_.stride_at(at), count, head - was);
                motion_.set(plan_.wanted_at(at), count, wanted);
            }
            const Vec3<Floats> aim = rotate(conjugate(swing), arm.direction);
            aims_.set(at, count, aim);
            swing = normalize(multiply(swing, unscaled_arc(posed, aim)));
            if (!holds_others) continue;
            heads_.set(at, count, arm.head);
            swings_.set(at, count, swing);
        }
    }

    SPARKBONE_DETAIL_INLINE void push(const SpringRows<3>& inputs, std::size_t contact, Arm& arm) const {
        const SpringCollider& it = plan_.contacts[contact].collider;
        const Vec3<Floats> tail = arm.tail();
        Vec3<Floats> away = tail - inputs.one(plan_.place_at(contact));
        if (it.shape != SpringShape::sphere) {
            const glm::vec3 extent = inputs.one(plan_.extent_at(contact));
            if (it.shape == SpringShape::plane) {
                const glm::vec3 normal = extent * std::sqrt(reciprocals_[contact]);
                const Floats depth = arm.radius - dot(away, normal);
                if (const Mask hit = arm.live && depth > 0.0f; any(hit)) arm.aim(hit, mul_add(normal, depth, tail));
                return;
            }
            away = mul_add(-extent, clamp(dot(away, extent) * reciprocals_[contact], 0.0f, 1.0f), away);
        }
        const Floats squared = dot(away, away);
        const Floats reach = maximum(it.radius * scale_ + (it.inside ? -arm.radius : arm.radius), 0.0f);
        if (const Mask hit = arm.live && (it.inside ? squared > reach * reach : squared < reach * reach); any(hit))
            arm.aim(hit, mul_add(away, reach / sqrt(maximum(squared, 1e-30f)) - 1.0f, tail));
    }

    const SpringPlan& plan_;
    float scale_;
    float* matrices_;
    SpringRows<3> last_;
    SpringRows<3> motion_; // As of the last step: tails, how far they went, and where they would have gone if free.
    SpringRows<3> now_;
    SpringRows<3> between_;
    SpringRows<1> lengths_;
    SpringRows<3> aims_; // Each bone's direction, as it would be if none above it had swung.
    SpringRows<3> heads_;
    SpringRows<4> swings_;
    float* reciprocals_; // Of each contact's extent, squared.
};

} // namespace SPARKBONE_DETAIL_ISA
} // namespace sparkbone::detail
