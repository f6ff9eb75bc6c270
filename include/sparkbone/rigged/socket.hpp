#pragma once

#include <sparkbone/animation/skeleton.hpp>
#include <sparkbone/particles/system.hpp>

namespace sparkbone {

/// A place on a character that carries a prop or an emitter.
struct Socket {
    std::size_t joint = 0; ///< An index into the rig.
    Transform offset{};    ///< In the joint's space.

    /// Fails if the rig has no joint of that name.
    static Result<Socket> create(const Rig& rig, std::string_view joint_name, const Transform& offset = {}) {
        const std::size_t joint = rig.find(joint_name);
        if (joint == no_joint) return detail::error("socket: the rig has no joint '", joint_name, "'");
        return Socket{joint, offset};
    }

    /// Where it is now, for drawing a prop. `world` places the character.
    template <AnySkeleton S> [[nodiscard]] glm::mat4 matrix(const S& skeleton, const Transform& world = {}) const {
        return world.matrix() * skeleton.model_matrix(joint) * offset.matrix();
    }

    /// The same for `move_to` and `burst`, with the rig's own scale left out so that an effect keeps its size.
    template <AnySkeleton S> [[nodiscard]] Transform transform(const S& skeleton, const Transform& world = {}) const {
        Transform bone = Transform::from_matrix(skeleton.model_matrix(joint));
        bone.scale = detail::signs_of(bone.scale);
        Transform place = world * (bone * offset);
        place.translation = glm::vec3{matrix(skeleton, world)[3]};
        return place;
    }
};

/// Bursts `count` particles for each event of that name in the skeleton's last step, and returns how many events there
/// were. A burst is at the event's joint, or else the character's origin, and is turned and scaled like the character.
template <AnySkeleton S, AnyParticleSystem System>
std::size_t burst_on_events(const S& skeleton, std::string_view event_name, System& system, std::size_t count,
                            const Transform& world = {});

} // namespace sparkbone

#include <sparkbone/rigged/detail/socket_impl.hpp>
