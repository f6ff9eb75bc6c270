#include "steering_script.hpp"

#include <sparkbone/animation/skeleton.hpp>

namespace example {
namespace {

constexpr float walk = 1.2f;
constexpr float run = 4;
constexpr float quarter = glm::half_pi<float>();

std::array<std::size_t, 2> toes_of(const sb::Rig& rig) {
    const sb::Humanoid body = or_quit(sb::find_humanoid(rig));
    const auto toe = [](const sb::Limb& leg) { return leg.tip != sb::no_joint ? leg.tip : leg.end; };
    return {toe(body.left_leg), toe(body.right_leg)};
}

/// For each frame, a bit for each toe that is low and still. It does not ask the database's own contacts.
std::vector<unsigned> still_toes(const sb::MotionDatabase& database) {
    const auto toes = toes_of(database.rig());
    std::vector<unsigned> still(database.size());
    for (std::size_t i = 0; i + 1 < database.size(); ++i) {
        const sb::MotionFrame frame = database.frame(i);
        const sb::MotionFrame next = database.frame(i + 1);
        if (next.take != frame.take) continue;
        sb::Skeleton<> player{database.rig()};
        player.play(database.clips()[frame.take], {.loop = false});
        player.update(frame.time);
        const glm::vec3 from[] = {glm::vec3{player.model_matrix(toes[0])[3]},
                                  glm::vec3{player.model_matrix(toes[1])[3]}};
        player.update(next.time - frame.time);
        for (std::size_t side = 0; side < 2; ++side) {
            const glm::vec3 to = player.root_motion().point(glm::vec3{player.model_matrix(toes[side])[3]});
            if (from[side].y < 0.08f && glm::distance(from[side], to) < 0.3f * (next.time - frame.time))
                still[i] |= 1U << side;
        }
    }
    return still;
}

float response(std::span<const float> errors, float from, float limit, float hertz) {
    const auto first = static_cast<std::size_t>(std::ceil(from * hertz));
    std::size_t good_since = first;
    for (std::size_t i = first; i < errors.size() && static_cast<float>(i - good_since) < 0.25f * hertz; ++i)
        if (errors[i] >= limit) good_since = i + 1;
    return static_cast<float>(good_since - first) / hertz;
}

} // namespace

SteeringScript::SteeringScript(std::uint32_t seed)
    : changes_{
          {3, walk, 0, 0}, {7, walk, quarter, 0}, {11, walk, 2 * quarter, 0}, {15, walk, 0, 0.6f}, {25, 0, 0, 0},
          {29, run, 0, 0}, {33, run, quarter, 0}, {36, run, 2 * quarter, 0},  {40, run, 0, 0.9f},  {47, walk, 0, 0},
          {51, run, 0, 0}, {55, 0, 0, 0}} {
    sb::Random random{seed};
    for (Change& change : changes_) change.time += seed != 0 ? random.uniform(-0.5f, 0.5f) : 0;
}

glm::vec3 SteeringScript::velocity(float time) const {
    float heading = 0;
    float speed = 0;
    for (std::size_t i = 0; i < changes_.size() && changes_[i].time <= time; ++i) {
        const float end = i + 1 < changes_.size() ? std::min(changes_[i + 1].time, time) : time;
        heading += changes_[i].turn + changes_[i].circle * (end - changes_[i].time);
        speed = changes_[i].speed;
    }
    return glm::vec3{std::sin(heading), 0, std::cos(heading)} * speed;
}

void SteeredCharacter::update(float dt, const glm::vec3& velocity, const glm::vec3& facing) {
    capsule += matcher.stick_travel(dt, {velocity}, world);
    matcher.update(dt, {velocity, facing, capsule}, world, pose);
}

SteeringMeasures measure_steering(const sb::MotionDatabase& database, const sb::MotionSettings& settings,
                                  std::uint32_t runs, float hertz) {
    const auto toes = toes_of(database.rig());
    const std::vector<unsigned> still = still_toes(database);
    const auto steps = static_cast<std::size_t>(SteeringScript::seconds * hertz);
    const float each_run = 1 / static_cast<float>(runs);
    const float each_step = each_run / static_cast<float>(steps);
    SteeringMeasures mean;
    float slide_counts[2] = {};
    for (std::uint32_t seed = 1; seed <= runs; ++seed) {
        const SteeringScript script{seed};
        SteeredCharacter character{sb::MotionMatcher{database, settings}};
        std::vector<float> errors;
        glm::vec3 last_toes[2] = {};
        for (std::size_t step = 0; step < steps; ++step) {
            const glm::vec3 stick = script.velocity(static_cast<float>(step) / hertz);
            const glm::vec3 from = character.world.translation;
            const unsigned was_still = still[character.matcher.frame()];
            character.update(1 / hertz, stick);
            errors.push_back(glm::distance((character.world.translation - from) * hertz, stick));
            mean.velocity_error += errors.back() * each_step;
            mean.distance += glm::distance(character.world.translation, character.capsule) * each_step;
            for (std::size_t side = 0; side < 2; ++side) {
                const glm::vec3 toe =
                    character.world.point(sb::model_position(character.pose, toes[side])) * glm::vec3{1, 0, 1};
                const float speed = glm::distance(toe, std::exchange(last_toes[side], toe)) * hertz;
                if (stick == glm::vec3{0} || ((was_still & still[character.matcher.frame()]) >> side & 1U) == 0)
                    continue;
                const std::size_t gait = glm::length(stick) > 2 ? 1 : 0;
                mean.slides[gait] += speed;
                ++slide_counts[gait];
            }
        }
        mean.jumps += static_cast<float>(character.matcher.jumps()) / SteeringScript::seconds * each_run;
        const std::size_t changes[] = {0, 1, 2, 4};
        for (std::size_t i = 0; i < 4; ++i)
            mean.responses[i] +=
                response(errors, script.time_of(changes[i]), i < 3 ? walk / 4 : 0.2f, hertz) * each_run;
    }
    for (std::size_t gait = 0; gait < 2; ++gait) mean.slides[gait] /= std::max(slide_counts[gait], 1.0f);
    return mean;
}

} // namespace example
