// The part of the character frame that ozz-animation can do. It is given our times, weights and targets, and so runs
// no clocks and no foot logic.
#include "character_frame.hpp"
#include "ozz.hpp"

#include <ozz/animation/runtime/ik_aim_job.h>
#include <ozz/animation/runtime/ik_two_bone_job.h>
#include <ozz/base/maths/simd_quaternion.h>

namespace bench {
namespace {

namespace math = ozz::math;

constexpr std::size_t people_count = 1000;
constexpr std::size_t recorded_frames = 240;

math::SimdFloat4 simd(const glm::vec3& v) { return math::simd_float4::Load(v.x, v.y, v.z, 0); }
int index_of(std::size_t joint) { return static_cast<int>(joint); }

/// A direction of the rest pose, in a joint's own space.
glm::vec3 in_joint(std::size_t joint, const glm::vec3& direction) {
    return glm::conjugate(sb::model_rotation(sb::Pose{cast().rig}, joint)) * direction;
}

/// What one character of ours did in one frame, in model space.
struct Orders {
    float times[4];
    float weights[3];
    glm::vec3 hips;
    glm::vec3 ankles[2];
    glm::vec3 soles[2];
    glm::vec3 toes[2];
    glm::vec3 gaze;
    glm::vec3 head_up;
};

class OzzFrame {
public:
    explicit OzzFrame(std::span<const ClipSet> sets) {
        for (std::size_t i = 0; i < 4 * sets.size(); ++i) clips_.push_back(rig_.convert(shared_.clips[i % 4]));
        for (Figure& figure : figures_)
            for (auto& context : figure.contexts) context.Resize(rig_.skeleton->num_joints());
        for (std::size_t first = 0; first < shared_.rig.size(); first += 4) {
            const sb::JointMask& mask = shared_.upper_body;
            upper_.emplace_back(
                math::simd_float4::Load(mask[first], mask[first + 1], mask[first + 2], mask[first + 3]));
            lower_.emplace_back(math::simd_float4::one() - upper_.back().lanes);
        }
        std::memcpy(static_cast<void*>(inverse_binds_.data()), shared_.skin.inverse_binds.data(),
                    inverse_binds_.size() * sizeof(glm::mat4));
        record_and_compare(sets);
    }

    template <Watch W> void step(W& watch) {
        const Orders* orders = &recording_[frame_++ % recorded_frames * people_count];
        for (std::size_t i = 0; i < people_count; ++i) {
            Matrices& models = figures_[i].models;
            watch.start();
            watch.lap(clocks);
            blend(figures_[i], &clips_[4 * i % clips_.size()], orders[i]);
            watch.lap(sampling);
            rig_.to_model(pose_, models);
            watch.lap(matrices);
            for (std::size_t leg = 0; leg < 2; ++leg) plant(leg, orders[i], models);
            watch.lap(feet);
            look(orders[i], models);
            watch.lap(look_at);
            math::Float4x4* out = &palettes_[i * inverse_binds_.size()];
            for (std::size_t slot = 0; slot < inverse_binds_.size(); ++slot)
                out[slot] = models[shared_.skin.joints[slot]] * inverse_binds_[slot];
            watch.lap(palette);
        }
    }

private:
    struct Figure {
        anim::SamplingJob::Context contexts[4];
        Matrices models;
    };
    struct FourWeights {
        explicit FourWeights(math::SimdFloat4 weights) : lanes(weights) {}
        math::SimdFloat4 lanes;
    };

    void record_and_compare(std::span<const ClipSet> sets) {
        CharacterFrame ours{people_count, sets};
        NoStopwatch none;
        recording_.reserve(recorded_frames * people_count);
        for (std::size_t i = 0; i < recorded_frames; ++i) {
            ours.step(none);
            for (const Person& person : ours.people) recording_.push_back(orders_of(person.skeleton));
            if (i >= 10) continue;
            step(none);
            // ozz bends a knee about a fixed axis and shares a look out differently, so joints differ a little.
            for (std::size_t slot = 0; slot < palettes_.size(); ++slot) {
                const glm::vec4 joint = glm::inverse(shared_.skin.inverse_binds[slot % inverse_binds_.size()])[3];
                require_agreement("ozz's frame",
                                  glm::distance(to_glm(palettes_[slot]) * joint, ours.palettes[slot] * joint), 0.015);
            }
        }
    }

    [[nodiscard]] Orders orders_of(const sb::Skeleton<>& skeleton) const {
        Orders orders{};
        for (std::size_t i = 0; i < 4; ++i) orders.times[i] = skeleton.states()[i].time();
        for (std::size_t i = 0; i < 3; ++i) orders.weights[i] = skeleton.states()[i].influence();
        orders.hips = skeleton.pose().local(shared_.body.hips).translation;
        for (std::size_t leg = 0; leg < 2; ++leg) {
            const glm::mat4& ankle = skeleton.model_matrix(legs_[leg].end);
            orders.ankles[leg] = glm::vec3{ankle[3]};
            orders.soles[leg] = glm::mat3{ankle} * sole_ups_[leg];
            orders.toes[leg] = glm::mat3{ankle} * toe_forwards_[leg];
        }
        const glm::mat4& head = skeleton.model_matrix(shared_.body.head);
        orders.gaze = glm::vec3{head * glm::vec4{head_forward_ * 4.0f, 1}};
        orders.head_up = glm::mat3{head} * head_up_;
        return orders;
    }

    void blend(Figure& figure, const ozz::unique_ptr<anim::Animation>* clips, const Orders& orders) {
        anim::BlendingJob::Layer layers[4];
        std::size_t count = 0;
        for (std::size_t i = 0; i < 4; ++i) {
            const float weight = i < 3 ? orders.weights[i] : 1.0f;
            if (weight <= 0) continue;
            sample(*clips[i], orders.times[i], figure.contexts[i], sampled_[count]);
            layers[count] = {
                weight, ozz::make_span(sampled_[count]), {&(i < 3 ? lower_ : upper_)[0].lanes, upper_.size()}};
            ++count;
        }
        anim::BlendingJob{0.1f, {layers, count}, {}, rig_.skeleton->joint_rest_poses(), ozz::make_span(pose_)}.Run();
        math::SoaFloat3& hips = pose_[shared_.body.hips / 4].translation;
        const int lane = index_of(shared_.body.hips % 4);
        hips = {math::SetI(hips.x, math::simd_float4::Load1(orders.hips.x), lane),
                math::SetI(hips.y, math::simd_float4::Load1(orders.hips.y), lane),
                math::SetI(hips.z, math::simd_float4::Load1(orders.hips.z), lane)};
    }

    void turn(std::size_t joint, const math::SimdQuaternion& correction) {
        math::SoaQuaternion& rotations = pose_[joint / 4].rotation;
        math::SimdQuaternion each[4];
        math::Transpose4x4(&rotations.x, &each[0].xyzw);
        each[joint % 4] = each[joint % 4] * correction;
        math::Transpose4x4(&each[0].xyzw, &rotations.x);
    }

    void refresh(Matrices& models, std::size_t from, int to = anim::Skeleton::kMaxJoints) const {
        anim::LocalToModelJob{.skeleton = rig_.skeleton.get(),
                              .from = index_of(from),
                              .to = to,
                              .input = ozz::make_span(pose_),
                              .output = ozz::make_span(models)}
            .Run();
    }

    void plant(std::size_t side, const Orders& orders, Matrices& models) {
        const sb::Limb& leg = legs_[side];
        math::SimdQuaternion corrections[2];
        anim::IKTwoBoneJob reach;
        reach.target = simd(orders.ankles[side]);
        reach.mid_axis = simd(knee_axes_[side]);
        const math::SimdFloat4 hinge = math::TransformVector(models[leg.lower], reach.mid_axis);
        reach.pole_vector = math::Cross3(hinge, reach.target - models[leg.upper].cols[3]);
        reach.start_joint = &models[leg.upper];
        reach.mid_joint = &models[leg.lower];
        reach.end_joint = &models[leg.end];
        reach.start_joint_correction = &corrections[0];
        reach.mid_joint_correction = &corrections[1];
        reach.Run();
        turn(leg.upper, corrections[0]);
        turn(leg.lower, corrections[1]);
        refresh(models, leg.upper, index_of(leg.end));

        anim::IKAimJob aim;
        aim.forward = simd(sole_ups_[side]);
        aim.up = simd(toe_forwards_[side]);
        aim.target = models[leg.end].cols[3] + simd(orders.soles[side]);
        aim.pole_vector = simd(orders.toes[side]);
        aim.joint = &models[leg.end];
        aim.joint_correction = &corrections[0];
        aim.Run();
        turn(leg.end, corrections[0]);
        refresh(models, leg.end);
    }

    /// The head takes half of the turn, and the neck then takes the rest, with no matrices in between.
    void look(const Orders& orders, Matrices& models) {
        const math::Float4x4& head = models[shared_.body.head];
        math::SimdQuaternion correction;
        anim::IKAimJob aim;
        aim.target = simd(orders.gaze);
        aim.pole_vector = simd(orders.head_up);
        aim.forward = simd(head_forward_);
        aim.up = simd(head_up_);
        aim.weight = 0.5f;
        aim.joint = &head;
        aim.joint_correction = &correction;
        aim.Run();
        turn(shared_.body.head, correction);

        const math::Float4x4 to_neck = math::Invert(models[shared_.neck]);
        const auto in_neck = [&](math::SimdFloat4 direction) {
            return math::Normalize3(math::TransformVector(
                to_neck, math::TransformVector(head, math::TransformVector(correction, direction))));
        };
        aim.forward = in_neck(aim.forward);
        aim.up = in_neck(aim.up);
        aim.offset = math::TransformPoint(to_neck, head.cols[3]);
        aim.weight = 1;
        aim.joint = &models[shared_.neck];
        aim.Run();
        turn(shared_.neck, correction);
        refresh(models, shared_.neck);
    }

    const Cast& shared_ = cast();
    OzzRig rig_{shared_.rig};
    sb::Limb legs_[2] = {shared_.body.left_leg, shared_.body.right_leg};
    glm::vec3 knee_axes_[2] = {in_joint(legs_[0].lower, {-1, 0, 0}), in_joint(legs_[1].lower, {-1, 0, 0})};
    glm::vec3 sole_ups_[2] = {in_joint(legs_[0].end, {0, 1, 0}), in_joint(legs_[1].end, {0, 1, 0})};
    glm::vec3 toe_forwards_[2] = {in_joint(legs_[0].end, {0, 0, 1}), in_joint(legs_[1].end, {0, 0, 1})};
    glm::vec3 head_forward_ = in_joint(shared_.body.head, {0, 0, 1});
    glm::vec3 head_up_ = in_joint(shared_.body.head, {0, 1, 0});
    std::vector<ozz::unique_ptr<anim::Animation>> clips_;
    std::vector<Figure> figures_ = std::vector<Figure>(people_count);
    std::vector<FourWeights> upper_;
    std::vector<FourWeights> lower_;
    Locals sampled_[4] = {rig_.locals(), rig_.locals(), rig_.locals(), rig_.locals()}; // Shared, so they stay in cache.
    Locals pose_ = rig_.locals();
    Matrices inverse_binds_ = Matrices(shared_.skin.joints.size());
    Matrices palettes_ = Matrices(people_count * inverse_binds_.size());
    std::vector<Orders> recording_;
    std::size_t frame_ = 0;
};

Work ozz_frame(std::span<const ClipSet> sets) { return frames_of(std::make_shared<OzzFrame>(sets), people_count); }

const Registration registration{[] {
    add("ozz frame", [] { return ozz_frame({&cast().clips, 1}); }, character_stages);
    add("ozz frame, cold", [] { return ozz_frame(cold_clip_sets()); });
}};

} // namespace
} // namespace bench
