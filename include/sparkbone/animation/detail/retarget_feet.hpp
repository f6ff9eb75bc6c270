#pragma once

#include <sparkbone/animation/detail/leg_solver.hpp>
#include <sparkbone/animation/detail/retarget_matching.hpp>

// Keeps a retargeted humanoid's feet as far from the floor as its source's are.
namespace sparkbone::detail {

/// A humanoid's ankles and toes, and how high each is when it stands.
class Soles {
public:
    Soles() = default;
    /// Toes count only if `other` has them too, since a raised heel says nothing of the floor.
    Soles(const RetargetSide& side, const Humanoid& other)
        : legs_{side.body->left_leg, side.body->right_leg}, up_(side.frame()[1]), size_(side.leg_length()) {
        if (other.left_leg.tip == no_joint) legs_[0].tip = no_joint;
        if (other.right_leg.tip == no_joint) legs_[1].tip = no_joint;
        for (std::size_t i = 0; i < 2; ++i) {
            const Limb& leg = legs_[i];
            ankles_[i] = side.stands_on_floor() ? dot(side.at(leg.end), up_) : side.ankle_height();
            if (leg.tip == no_joint) continue;
            const glm::quat sole = side.sole(leg);
            const glm::vec3 foot = glm::conjugate(sole) * (side.at(leg.tip) - side.at(leg.end));
            const glm::mat3 to_own = safe_inverse(glm::mat3{model_matrix(side.pose, leg.tip)});
            toes_[i] = {ankles_[i] + dot(foot, up_), length(foot),
                        to_own * (sole * normalize_or(without(foot, up_), glm::vec3{0})), to_own * (sole * up_)};
        }
    }

    [[nodiscard]] const Limb& leg(std::size_t i) const { return legs_[i]; }
    [[nodiscard]] const glm::vec3& up() const { return up_; }
    [[nodiscard]] float size() const { return size_; }

    /// How far each foot's lower part is above the floor.
    [[nodiscard]] glm::vec2 lifts(const Pose& pose) const {
        PoseWalk walk{pose};
        const auto lift = [&](std::size_t i) {
            const JointFrame ankle = walk.down_to(legs_[i].end);
            const float heel = dot(ankle.position(), up_) - ankles_[i];
            if (legs_[i].tip == no_joint) return heel;
            return minimum(heel, dot(walk.down_to(legs_[i].tip, ankle).position(), up_) - toes_[i].height);
        };
        return {lift(0), lift(1)};
    }

    /// Feet that are longer for their legs than the `source`'s would dig their toes in as they push off. This bends the
    /// toes up from the floor.
    void clear_toes(Pose& pose, std::size_t i, const Soles& source) const {
        const Toes& toes = toes_[i];
        const float ratio = source.toes_[i].length * size_ / maximum(toes.length * source.size_, 1e-30f);
        if (toes.length == 0 || !(ratio < 0.999f)) return;
        const JointFrame frame = PoseWalk{pose}.down_to(legs_[i].tip);
        const glm::vec3 ahead = normalize_or(frame.axes() * toes.ahead, glm::vec3{0});
        const glm::vec3 top = normalize_or(frame.axes() * toes.top, glm::vec3{0});
        const glm::vec2 slant{dot(top, up_), -dot(ahead, up_)};
        const float dip = std::atan2(slant.y, slant.x);
        // A rig does not say where toes end. They are taken to be as long as the foot, which errs on the safe side.
        const float clear = (dot(frame.position(), up_) - toes.height) / toes.length;
        const float excess = dip - maximum(dip * ratio * ratio, clear);
        // A foot on its side or on its instep is not pushing off.
        const float say = glm::smoothstep(0.2f, 0.6f, length(slant)) * (1 - glm::smoothstep(1.9f, 2.9f, dip));
        if (dip > 0 && excess > 0)
            rotate_in_model(pose, legs_[i].tip, from_rotation_vector(cross(ahead, top) * (excess * say)));
    }

private:
    struct Toes {
        float height = 0;
        float length = 0;   // From the ankle.
        glm::vec3 ahead{0}; // Along and off a flat sole, in their own space.
        glm::vec3 top{0};
    };

    Limb legs_[2];
    glm::vec3 up_{0};
    float size_ = 0;
    float ankles_[2] = {};
    Toes toes_[2];
};

/// How far to raise a foot to the lift that is wanted. High in the air it is left to follow the hips, so that a leap
/// keeps its arc, but it never sinks.
inline float needed_rise(float wanted, float now, float size) {
    const float say = 1 - glm::smoothstep(0.1f, 0.5f, wanted / maximum(size, 1e-20f));
    return maximum((wanted - now) * say, minimum(wanted, 0.0f) - now);
}

/// Moves the hips until the lower foot has the lower of the `wanted` lifts, or with `bend_legs`, each has its own.
inline void ground_feet(Pose& pose, std::size_t hips, const Soles& soles, const glm::vec2& wanted, bool bend_legs) {
    const glm::vec2 now = soles.lifts(pose);
    if (!is_finite(wanted.x + wanted.y + now.x + now.y)) return;
    float rise = needed_rise(minimum(wanted.x, wanted.y), minimum(now.x, now.y), soles.size());
    if (bend_legs) {
        const float rises[2] = {needed_rise(wanted.x, now.x, soles.size()), needed_rise(wanted.y, now.y, soles.size())};
        // The hips go with the foot that must be lower, since a leg can always fold but not always stretch.
        rise = minimum(rises[0], rises[1]);
        if (const float fold = std::abs(rises[0] - rises[1]); fold > 1e-5f * soles.size()) {
            const Limb& leg = soles.leg(rises[0] > rises[1] ? 0 : 1);
            PoseWalk walk{pose};
            LimbFrames frames;
            frames.find(walk, JointFrame::origin_at(), leg.upper, leg.lower, leg.end);
            move_foot(pose, leg, frames, frames.end.position() + soles.up() * fold, endless);
        }
    }
    translate_in_model(pose, hips, soles.up() * rise);
}

} // namespace sparkbone::detail
