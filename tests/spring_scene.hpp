// VRM's rule for spring bones as its specification words it, and a head of hair to try it on.
#pragma once

#include <sparkbone/animation/pose.hpp>
#include <sparkbone/animation/spring_desc.hpp>

namespace reference {

/// One joint at a time, in the world, with one step for each call. Scales are 1, and there are no centers or tips.
class PlainSprings {
public:
    PlainSprings(const sparkbone::Rig& rig, sparkbone::SpringDesc desc)
        : desc_(std::move(desc)), placed_(desc_.colliders), joints_(rig.size()) {
        for (std::size_t joint = 0; joint < rig.size(); ++joint) joints_[joint].parent = rig.parent(joint);
        for (std::size_t c = 0; c < desc_.chains.size(); ++c) {
            const std::vector<sparkbone::SpringJoint>& list = desc_.chains[c].joints;
            for (std::size_t i = 0; i + 1 < list.size(); ++i) {
                Joint& it = joints_[list[i].joint];
                glm::vec3 tail{0};
                for (std::size_t k = list[i + 1].joint; k != list[i].joint; k = rig.parent(k))
                    tail = rig.rest(k).point(tail);
                it.settings = list[i];
                it.chain = c;
                it.length = glm::length(tail);
                it.axis = tail / it.length;
            }
        }
    }

    /// The joints that hold colliders must come before any that swing.
    void apply(sparkbone::Pose& pose, const sparkbone::Transform& world, float dt) {
        bool placed = false;
        for (std::size_t joint = 0; joint < joints_.size(); ++joint) {
            Joint& it = joints_[joint];
            sparkbone::Transform local = pose.local(joint);
            const Frame parent = frame_of(it.parent, world);
            it.frame = {parent.point(local.translation), parent.rotation * local.rotation};
            if (it.length == 0) continue;
            if (!std::exchange(placed, true)) place_colliders(world);
            const glm::vec3 head = it.frame.position;
            const glm::vec3 axis = it.frame.rotation * it.axis;
            if (!started_) {
                it.tail = it.previous = head + axis * it.length;
                continue;
            }
            const auto at_length = [&](const glm::vec3& point) {
                return head + glm::normalize(point - head) * it.length;
            };
            glm::vec3 next = at_length(it.tail + (it.tail - it.previous) * (1 - it.settings.drag) +
                                       (axis * it.settings.stiffness + it.settings.gravity) * dt);
            for (const std::size_t collider : desc_.chains[it.chain].colliders)
                if (push(placed_[collider], it.settings.radius, next)) next = at_length(next);
            it.previous = std::exchange(it.tail, next);
            const glm::vec3 to = glm::conjugate(it.frame.rotation) * ((next - head) / it.length);
            const glm::quat arc =
                glm::normalize(sparkbone::quat_from_xyzw({glm::cross(it.axis, to), 1 + glm::dot(it.axis, to)}));
            it.frame.rotation *= arc;
            local.rotation *= arc;
            pose.set_local(joint, local);
        }
        started_ = true;
    }

private:
    struct Frame {
        glm::vec3 position;
        glm::quat rotation;

        [[nodiscard]] glm::vec3 point(const glm::vec3& local) const { return position + rotation * local; }
    };
    struct Joint {
        std::size_t parent = 0;
        std::size_t chain = 0;
        sparkbone::SpringJoint settings{};
        float length = 0;
        glm::vec3 axis{0}, tail{0}, previous{0};
        Frame frame{};
    };

    [[nodiscard]] Frame frame_of(std::size_t joint, const sparkbone::Transform& world) const {
        return joint == sparkbone::no_joint ? Frame{world.translation, world.rotation} : joints_[joint].frame;
    }

    void place_colliders(const sparkbone::Transform& world) {
        for (std::size_t i = 0; i < placed_.size(); ++i) {
            const sparkbone::SpringCollider& it = desc_.colliders[i];
            if (it.in_world) continue;
            const Frame frame = frame_of(it.joint, world);
            placed_[i].offset = frame.point(it.offset);
            placed_[i].tail = frame.point(it.tail);
            placed_[i].normal = frame.rotation * it.normal;
        }
    }

    static bool push(const sparkbone::SpringCollider& it, float radius, glm::vec3& point) {
        glm::vec3 away = point - it.offset;
        if (it.shape == sparkbone::SpringShape::plane) {
            const float depth = radius - glm::dot(away, it.normal);
            if (depth > 0) point += it.normal * depth;
            return depth > 0;
        }
        if (it.shape == sparkbone::SpringShape::capsule) {
            const glm::vec3 line = it.tail - it.offset;
            away -= line * glm::clamp(glm::dot(away, line) / glm::dot(line, line), 0.0f, 1.0f);
        }
        const float reach = it.inside ? it.radius - radius : it.radius + radius;
        const float squared = glm::dot(away, away);
        if (it.inside ? squared <= reach * reach : squared >= reach * reach) return false;
        point += away * (reach / std::sqrt(squared) - 1);
        return true;
    }

    sparkbone::SpringDesc desc_;
    std::vector<sparkbone::SpringCollider> placed_;
    std::vector<Joint> joints_;
    bool started_ = false;
};

/// Strands that fall from a head, over two spheres and two capsules.
struct Hair {
    sparkbone::RigDesc rig{.joints = {{"hips", sparkbone::no_joint, {{0, 1, 0}}},
                                      {"chest", 0, {{0, 0.3f, 0}}},
                                      {"head", 1, {{0, 0.3f, 0}}}}};
    sparkbone::SpringDesc springs{
        .colliders = {{.joint = 2, .radius = 0.1f},
                      {.joint = 1, .radius = 0.14f},
                      {sparkbone::SpringShape::capsule, 1, {-0.3f, 0.08f, 0}, {0.3f, 0.08f, 0}, {0, 0, 1}, 0.05f},
                      {sparkbone::SpringShape::capsule, 0, {0, 0, 0}, {0, 0.3f, 0}, {0, 0, 1}, 0.13f}}};

    Hair(std::size_t strands, std::size_t bones) {
        for (std::size_t i = 0; i < strands; ++i) {
            const float angle = 0.6f + 1.9f * static_cast<float>(i) / static_cast<float>(strands);
            const glm::vec3 out{std::cos(angle), 0, i % 2 == 0 ? -std::sin(angle) : std::sin(angle)};
            add_strand(2, out * 0.13f, bones);
        }
    }

    sparkbone::SpringChain& add_strand(std::size_t parent, const glm::vec3& start, std::size_t bones) {
        sparkbone::SpringChain chain{.name = "strand", .colliders = {0, 1, 2, 3}};
        for (std::size_t k = 0; k <= bones; ++k) {
            const glm::quat twist = glm::angleAxis(0.7f * static_cast<float>(k + 1), glm::vec3{0, 1, 0});
            chain.joints.push_back({rig.joints.size(), 0.8f, 0.4f, 0.02f, {0, -0.4f, 0}});
            rig.joints.push_back({"hair " + std::to_string(rig.joints.size()),
                                  k == 0 ? parent : rig.joints.size() - 1,
                                  {k == 0 ? start : glm::vec3{0.005f, -0.08f, 0}, twist}});
        }
        return springs.chains.emplace_back(std::move(chain));
    }

    /// Sways, bobs and turns.
    static sparkbone::Transform place(float time) {
        return {{0.15f * std::sin(3 * time), 0.03f * std::sin(7 * time), 0.1f * std::sin(4 * time)},
                glm::angleAxis(0.6f * std::sin(2.5f * time), glm::vec3{0, 1, 0})};
    }
};

} // namespace reference
