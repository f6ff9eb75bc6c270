// The hero's clips. A move is a few key stances joined by curves, and the limbs are solved to each stance.
// Angles are in degrees, and +X is the hero's left.
#include "figure_puppet.hpp"

#include <sparkbone/animation/retarget.hpp>

#include <array>
#include <cstring>

namespace example {

using namespace puppetry;

namespace {

/// Points from the shoulder, in the chest's space. `cock` is the angle from the arm to the blade, on the thumb's side.
struct Arm {
    float yaw, rise, roll, reach, cock;
};

/// In the space where the move began, so that a foot whose numbers stay the same is planted.
struct Foot {
    float x, lift, z, pitch, yaw;
};

/// The defaults are the hero on guard. Rotations are pitch, yaw and roll.
struct Stance {
    float time = 0;
    float travel = 0;
    float facing = 0;
    glm::vec3 shift{0, -0.04f, 0};
    glm::vec3 hips{2, -14, 0};
    glm::vec3 spine{2, 8, 0};
    Arm sword{-28, -62, 5, 0.49f, 72};
    Arm free{40, -68, 0, 0.48f, 100};
    Foot left{0.15f, 0, 0.1f, 0, 8};
    Foot right{-0.16f, 0, -0.1f, 0, -28};
};

glm::quat degrees(const glm::vec3& angles) {
    return turn(glm::radians(angles.x), glm::radians(angles.y), glm::radians(angles.z));
}

sb::Transform root_of(const Stance& stance) { return {{0, 0, stance.travel}, degrees({0, stance.facing, 0})}; }

void face(const Puppet& puppet, std::size_t joint, const glm::quat& rotation) {
    sb::rotate_in_model(puppet.pose, joint, rotation * glm::conjugate(sb::model_rotation(puppet.pose, joint)));
}

void place_arm(const Puppet& puppet, float side, const Arm& arm) {
    const glm::quat chest = sb::model_rotation(puppet.pose, puppet.joint("Chest"));
    const glm::quat elbow = chest * degrees({-arm.rise, arm.yaw, 0.5f * arm.roll + 20 * side});
    // At rest an arm slopes outward with its thumb forward. This brings it to +Z with its thumb up.
    const glm::quat from_rest = turn(-tau / 4) * turn(0, 0, -0.6435f * side);
    const float bend = std::acos(std::min(arm.reach / 0.54f, 1.0f));
    puppet.rotate(puppet.joint("Shoulder", side), degrees({0, 0, side * 0.15f * (arm.rise + 60)}));
    face(puppet, puppet.joint("Arm", side), elbow * turn(bend) * from_rest);
    face(puppet, puppet.joint("ForeArm", side), elbow * turn(-bend) * from_rest);
    face(puppet, puppet.joint("Hand", side),
         chest * degrees({-arm.rise, arm.yaw, arm.roll}) * degrees({90 - arm.cock, 0, 0}) * from_rest);
}

void place_leg(const Puppet& puppet, float side, const Foot& foot, const sb::Transform& root) {
    const sb::Transform sole = inverse(root) * sb::Transform{{foot.x, foot.lift, foot.z}, degrees({0, foot.yaw, 0})};
    const float pitch = glm::radians(foot.pitch);
    const std::size_t ankle = puppet.joint("Foot", side);
    const glm::vec3 knee =
        sole.vector({0, 0, 1}) + sb::model_rotation(puppet.pose, puppet.joint("Hips")) * glm::vec3{0, 0, 1};
    sb::solve(puppet.pose,
              sb::TwoBoneIk{puppet.joint("UpLeg", side), puppet.joint("Leg", side), ankle,
                            sole.point(standing(0, 0, pitch).ankle), knee + glm::vec3{0.1f * side, 0.6f, 0}, 0.02f});
    face(puppet, ankle, sole.rotation * turn(pitch));
    puppet.rotate(puppet.joint("ToeBase", side),
                  turn(-std::max(pitch, 0.0f) * (1 - glm::smoothstep(0.0f, 0.15f, foot.lift))));
}

void adopt(const Puppet& puppet, const Stance& stance) {
    // The eyes stay on the enemy, whatever the body does.
    const glm::vec3 head = (stance.hips + stance.spine) * glm::vec3{-0.3f, -0.4f, -0.3f};
    puppet.torso(stance.shift, degrees(stance.hips), degrees(stance.spine / 2.0f), degrees(head));
    place_arm(puppet, 1, stance.free);
    place_arm(puppet, -1, stance.sword);
    place_leg(puppet, 1, stance.left, root_of(stance));
    place_leg(puppet, -1, stance.right, root_of(stance));
}

/// A cubic through the keys that never overshoots one, so that what two keys share stays still between them.
Stance stance_at(const std::vector<Stance>& keys, float time) {
    using Numbers = std::array<float, sizeof(Stance) / sizeof(float)>;
    std::size_t next = 1;
    while (next + 1 < keys.size() && keys[next].time < time) ++next;
    const std::size_t around[] = {next < 2 ? 0 : next - 2, next - 1, next, std::min(next + 1, keys.size() - 1)};
    std::array<Numbers, 4> near{};
    for (std::size_t i = 0; i < 4; ++i) std::memcpy(near[i].data(), &keys[around[i]], sizeof(Stance));
    const float span = near[2][0] - near[1][0];
    const float t = (time - near[1][0]) / span;
    Numbers mixed{};
    for (std::size_t i = 0; i < mixed.size(); ++i) {
        const auto slope = [&](std::size_t k) {
            return (near[k + 1][i] - near[k][i]) / std::max(near[k + 1][0] - near[k][0], 1e-6f);
        };
        const auto tangent = [&](float a, float b) { return a * b > 0 ? span * 2 * a * b / (a + b) : 0; };
        mixed[i] = glm::mix(near[1][i], near[2][i], t * t * (3 - 2 * t)) +
                   t * (1 - t) * ((1 - t) * tangent(slope(0), slope(1)) - t * tangent(slope(1), slope(2)));
    }
    Stance stance;
    std::memcpy(static_cast<void*>(&stance), mixed.data(), sizeof(Stance));
    return stance;
}

sb::Clip perform(const sb::Rig& rig, const char* name, float seconds, const std::function<Stance(float)>& at,
                 const glm::vec3& velocity = glm::vec3{0}) {
    std::vector<sb::RootKey> path;
    sb::ClipDesc desc =
        record(rig, name, seconds, [&](const Puppet& puppet, float share) {
            const Stance stance = at(share);
            const sb::Transform root = root_of(stance);
            path.push_back({share * seconds, root.translation + velocity * (share * seconds), root.rotation});
            adopt(puppet, stance);
        }).to_desc();
    if (at(1).travel != 0 || at(1).facing != 0 || velocity != glm::vec3{0}) desc.root_motion = std::move(path);
    return or_quit(sb::Clip::create(rig, desc));
}

sb::Clip keyed(const sb::Rig& rig, const char* name, const std::vector<Stance>& keys) {
    return perform(rig, name, keys.back().time, [&](float share) { return stance_at(keys, share * keys.back().time); });
}

/// A walk or a run in any direction, with the chest kept to the front. The left foot lands as it begins.
struct Stride {
    const char* name;
    float heading;
    float speed;
    float seconds;
    float duty; // The share of the cycle that a foot is down.
    float hips; // How far they turn toward the way it goes.
    float width = 0.095f;

    [[nodiscard]] glm::vec3 way() const { return degrees({0, heading, 0}) * glm::vec3{0, 0, 1}; }
    [[nodiscard]] bool runs() const { return duty < 0.5f; }

    [[nodiscard]] Foot foot(float side, float cycle) const {
        const float phase = glm::fract(cycle + (side > 0 ? 0 : 0.5f));
        const float stroke = speed * seconds * duty;
        const float ahead = std::cos(glm::radians(heading - hips));
        const float down = std::min(phase / duty, 1.0f);
        const float air = std::max(phase - duty, 0.0f) / (1 - duty);
        const float ease = glm::smoothstep(0.0f, 1.0f, air);
        // It leaves and meets the ground moving back with it.
        const float along = stroke * (0.5f - 0.12f * ahead - down + ease) -
                            std::min(speed * seconds * (1 - duty), 0.9f) * air * (1 - air) * (1 - 2 * air);
        const float push = 48 * std::max(ahead, 0.25f) * glm::smoothstep(0.45f, 1.15f, down);
        const float landing = ahead > 0 ? -10 * ahead : -25 * ahead;
        const float pitch = glm::mix(push + landing * (1 - glm::smoothstep(0.0f, 0.3f, down)), landing, ease);
        const float lift = (runs() ? 0.17f + 0.08f * ahead : 0.055f) * std::sin(tau / 2 * air * (1.4f - 0.4f * air));
        const glm::vec3 at = way() * along + degrees({0, hips, 0}) * glm::vec3{width * side, 0, 0};
        return {at.x, lift, at.z, pitch + 110 * lift * (1 - air) * std::max(ahead, 0.0f), hips + 5 * side};
    }

    [[nodiscard]] Stance at(float cycle) const {
        const float step = std::cos(tau * (cycle + (runs() ? 0.1f : 0))) * (way().z + 0.4f * std::abs(way().x));
        const float bob = std::cos(2 * tau * (cycle - (runs() ? 0.13f : 0.02f)));
        const float lean = runs() ? 9 : 2;
        return {.shift = {0.01f * std::sin(tau * cycle), runs() ? -0.075f - 0.03f * bob : -0.045f - 0.016f * bob, 0},
                .hips = {2 + lean * way().z, hips - 7 * step, -0.6f * lean * way().x},
                .spine = {0.6f * lean, -0.85f * hips + 16 * step, 0},
                .sword = runs() ? Arm{-32, -68 + 20 * step, 10, 0.43f, 95} : Arm{-30, -68 + 9 * step, 5, 0.49f, 74},
                .free = runs() ? Arm{22, -70 - 38 * step, 0, 0.39f, 125} : Arm{35, -76 - 17 * step, 0, 0.5f, 100},
                .left = foot(1, cycle),
                .right = foot(-1, cycle)};
    }
};

constexpr Stride forward_run{"Run", 0, figure_run_speed, 0.7f, 0.3f, 0};
constexpr Stride strides[] = {{"Walk", 0, figure_walk_speed, 1, 0.58f, 0},
                              {"Walk_Back", 180, 1, 0.95f, 0.58f, 0},
                              {"Walk_Left", 90, 0.9f, 0.8f, 0.56f, 20, 0.19f},
                              {"Walk_Right", -90, 0.9f, 0.8f, 0.56f, -20, 0.19f},
                              forward_run,
                              {"Run_Back", 180, 2.6f, 0.62f, 0.36f, 0},
                              {"Run_Left", 90, 3, 0.66f, 0.32f, 55, 0.11f},
                              {"Run_Right", -90, 3, 0.66f, 0.32f, -55, 0.11f}};

/// The same stance, later and further on.
Stance moved(Stance stance, float time, float travel) {
    stance.time = time;
    stance.travel = travel;
    stance.left.z += travel;
    stance.right.z += travel;
    return stance;
}

Stance standing_ready(float cycle) {
    const float breath = std::sin(tau * cycle);
    Stance stance;
    stance.shift += glm::vec3{0.012f * std::cos(tau * cycle), 0.006f * breath, 0};
    stance.spine.x -= 1.8f * breath;
    stance.sword.rise += 2 * std::sin(tau * cycle - 0.8f);
    stance.free.rise += 2 * std::sin(tau * cycle - 0.6f);
    return stance;
}

/// The sword held out, `rise` above the level.
Stance aim(float rise) {
    return {.hips = {0, 0, 0},
            .spine = {-0.35f * rise, 24, 0},
            .sword = {-20, 0.65f * rise + 2, 15, 0.53f, 12},
            .free = {60, -55, 0, 0.4f, 110}};
}

// clang-format off
// A key is: time, travel, facing; the hips' shift; the hips; the spine; the sword arm; the free arm; the two feet.
std::vector<Stance> start_keys() {
    return {{},
        {0.1f,  0.06f, 0, {0, -0.12f, 0.05f}, {18, -8, 0}, {10, 0, 0},  {-30, -75, 8, 0.45f, 85},  {25, -45, 0, 0.38f, 120}, {0.15f, 0, 0.1f, 5, 8},      {-0.15f, 0.05f, -0.06f, 35, -15}},
        {0.24f, 0.38f, 0, {0, -0.11f, 0.05f}, {22, 8, 0},  {10, -16, 0}, {-32, -88, 10, 0.43f, 95}, {22, -28, 0, 0.38f, 125}, {0.15f, 0, 0.1f, 45, 8},     {-0.1f, 0.03f, 0.62f, -5, -5}},
        {0.36f, 0.78f, 0, {0, -0.11f, 0.02f}, {18, 0, 0},  {8, 0, 0},   {-32, -68, 10, 0.43f, 95}, {22, -70, 0, 0.39f, 125}, {0.11f, 0.24f, 0.55f, 55, 5}, {-0.1f, 0, 0.64f, 15, -5}},
        moved(forward_run.at(0.95f), 0.5f, 1.27f), moved(forward_run.at(0), 0.535f, 1.39f)};
}

std::vector<Stance> stop_keys() {
    return {forward_run.at(0),
        {0.12f, 0.36f, 0, {0, -0.16f, -0.06f}, {-10, -25, 0}, {6, 10, 0},  {-55, -45, 10, 0.48f, 75}, {45, -25, 0, 0.46f, 105}, {0.13f, 0, 0.72f, -14, 0}, {-0.15f, 0.06f, 0.12f, 25, -30}},
        {0.28f, 0.6f,  0, {0, -0.21f, -0.03f}, {4, -30, 0},   {14, 14, 0}, {-45, -35, 10, 0.5f, 65},  {40, -22, 0, 0.48f, 100}, {0.15f, 0, 0.8f, 0, 8},    {-0.16f, 0, 0.58f, 8, -28}},
        {0.42f, 0.68f, 0, {0, -0.14f, 0.03f},  {12, -20, 0},  {10, 10, 0}, {-28, -45, 5, 0.5f, 65},   {35, -50, 0, 0.48f, 100}, {0.15f, 0, 0.8f, 0, 8},    {-0.16f, 0, 0.6f, 0, -28}},
        moved({}, 0.75f, 0.7f)};
}

std::vector<Stance> turn_keys() {
    return {{},
        {0.1f,  0, 12,  {-0.04f, -0.08f, 0}, {4, -5, 0},  {4, 30, 0}, {-35, -60, 5, 0.49f, 72}, {55, -65, 0, 0.48f, 100}, {0.16f, 0.06f, 0.04f, 15, 45},  {-0.16f, 0, -0.1f, 5, -28}},
        {0.24f, 0, 75,  {0, -0.11f, 0},      {6, 5, 0},   {4, 32, 0}, {-55, -50, 5, 0.5f, 68},  {65, -55, 0, 0.5f, 100},  {-0.02f, 0, -0.17f, 0, 135},    {-0.15f, 0.01f, -0.06f, 30, 30}},
        {0.38f, 0, 145, {0.03f, -0.07f, 0},  {4, -5, 0},  {4, 20, 0}, {-55, -50, 5, 0.5f, 68},  {55, -60, 0, 0.5f, 100},  {-0.02f, 0, -0.17f, 8, 160},    {0.02f, 0.09f, 0.17f, 20, 110}},
        {0.5f,  0, 177, {0, -0.08f, 0},      {4, -10, 0}, {3, 10, 0}, {-22, -58, 5, 0.49f, 72}, {40, -66, 0, 0.48f, 100}, {-0.08f, 0.04f, -0.14f, 8, 180}, {0.16f, 0, 0.1f, 0, 152}},
        {.time = 0.65f, .facing = 180, .left = {-0.15f, 0, -0.1f, 0, 188}, .right = {0.16f, 0, 0.1f, 0, 152}}};
}

const Stance airborne
        {0,     0, 0, {0, 0, 0},          {6, -8, 0},  {4, 6, 0},  {-70, -25, 10, 0.48f, 70}, {70, -15, 0, 0.46f, 100}, {0.13f, 0.3f, 0.2f, 25, 8},  {-0.13f, 0.14f, -0.24f, 55, -12}};

std::vector<Stance> jump_keys() {
    return {{},
        {0.1f,  0, 0, {0, -0.24f, -0.04f}, {24, -8, 0}, {14, 6, 0}, {-25, -95, 5, 0.5f, 75},   {25, -105, 0, 0.5f, 100}},
        {0.2f,  0, 0, {0, 0.05f, 0.02f},   {0, -8, 0},  {-8, 6, 0}, {-45, -10, 10, 0.48f, 70}, {35, 20, 0, 0.44f, 100}, {0.14f, 0, 0.08f, 50, 8}, {-0.15f, 0, -0.1f, 50, -20}},
        moved(airborne, 0.42f, 0)};
}

std::vector<Stance> air_keys() {
    return {airborne,
        {0.45f, 0, 0, {0, 0, 0},          {2, -8, 0},  {4, 6, 0},  {-78, -5, 10, 0.5f, 60},   {78, 8, 0, 0.48f, 100},  {0.14f, 0.12f, 0.16f, 20, 8}, {-0.14f, 0.08f, -0.14f, 40, -18}},
        moved(airborne, 0.9f, 0)};
}

std::vector<Stance> land_keys() {
    return {
        {0,     0, 0, {0, -0.03f, 0},      {4, -10, 0},  {4, 6, 0},  {-70, -12, 10, 0.5f, 62}, {70, 0, 0, 0.48f, 100}},
        {0.11f, 0, 0, {0, -0.33f, -0.05f}, {26, -12, 0}, {18, 6, 0}, {-55, -25, 10, 0.5f, 62}, {45, -35, 0, 0.5f, 100}},
        {0.22f, 0, 0, {0, -0.26f, -0.04f}, {22, -12, 0}, {16, 6, 0}, {-40, -38, 8, 0.5f, 66},  {40, -45, 0, 0.5f, 100}},
        moved({}, 0.55f, 0)};
}

/// Forehand, from over the right shoulder to the left hip.
std::vector<Stance> slash_keys() {
    return {{},
        {0.18f, 0.03f, 0, {-0.03f, -0.08f, -0.06f}, {-2, -35, 0}, {-6, -25, 0}, {-55, 35, 35, 0.36f, 100}, {45, -5, 0, 0.48f, 100},  {0.15f, 0.04f, 0.12f, 10, 5}, {-0.16f, 0, -0.1f, 0, -28}},
        {0.28f, 0.25f, 0, {0, -0.09f, -0.03f},      {2, -30, 0},  {-6, -32, 0}, {-58, 42, 42, 0.37f, 108}, {50, 0, 0, 0.5f, 100},    {0.15f, 0.1f, 0.55f, -12, 5}, {-0.16f, 0, -0.1f, 20, -28}},
        {0.38f, 0.6f,  0, {0, -0.2f, -0.06f},       {12, 8, 0},   {6, 6, 0},    {-14, 25, 60, 0.53f, 25},  {55, -55, 0, 0.42f, 110}, {0.15f, 0, 0.8f, 0, 8},       {-0.16f, 0, 0.02f, 42, -15}},
        {0.47f, 0.68f, 0, {0.03f, -0.23f, -0.05f},  {16, 26, 0},  {10, 28, 0},  {28,  -4, 68, 0.52f, 2},   {50, -95, 0, 0.46f, 110}, {0.15f, 0, 0.8f, 0, 8},       {-0.16f, 0, 0.1f, 48, -10}},
        {0.62f, 0.7f,  0, {0.03f, -0.19f, -0.04f},  {13, 24, 0},  {8, 30, 0},   {34, -22, 55, 0.48f, 12},  {50, -90, 0, 0.46f, 110}, {0.15f, 0, 0.8f, 0, 8},       {-0.16f, 0, 0.12f, 45, -10}},
        {0.8f,  0.7f,  0, {0.02f, -0.08f, 0},       {6, 2, 0},    {4, 16, 0},   {0, -48, 20, 0.48f, 55},   {42, -75, 0, 0.48f, 100}, {0.15f, 0, 0.8f, 0, 8},       {-0.16f, 0.06f, 0.45f, 20, -22}},
        moved({}, 1, 0.7f)};
}

/// Backhand, rising from where the slash ends.
std::vector<Stance> backhand_keys() {
    return {
        {0,     0,     0, {0.03f, -0.16f, -0.03f}, {12, 22, 0},  {8, 28, 0},   {34, -22, 40, 0.48f, 20},   {50, -90, 0, 0.46f, 110}, {0.15f, 0, 0.1f, 0, 8},       {-0.16f, 0, -0.45f, 40, -10}},
        {0.2f,  0.1f,  0, {0.04f, -0.14f, 0},      {10, 36, 0},  {6, 34, 0},   {58, -8, -92, 0.36f, 85},   {55, -80, 0, 0.44f, 110}, {0.15f, 0, 0.1f, 5, 8},       {-0.14f, 0.1f, 0.1f, 20, 5}},
        {0.33f, 0.5f,  0, {0, -0.18f, -0.03f},     {8, 8, 0},    {2, 2, 0},    {2, 4, -100, 0.53f, 28},    {60, -50, 0, 0.46f, 105}, {0.15f, 0, 0.1f, 35, 8},      {-0.16f, 0, 0.75f, 0, -10}},
        {0.43f, 0.58f, 0, {-0.04f, -0.17f, 0},     {2, -24, 0},  {-6, -24, 0}, {-52, 24, -100, 0.53f, 0},  {75, -15, 0, 0.5f, 100},  {0.15f, 0, 0.12f, 45, 0},     {-0.16f, 0, 0.75f, 0, -20}},
        {0.58f, 0.6f,  0, {-0.04f, -0.14f, 0},     {2, -28, 0},  {-6, -24, 0}, {-60, 26, -70, 0.5f, 14},   {70, -22, 0, 0.5f, 100},  {0.15f, 0, 0.14f, 42, 0},     {-0.16f, 0, 0.75f, 0, -24}},
        {0.78f, 0.72f, 0, {-0.02f, -0.07f, 0},     {2, -20, 0},  {0, -4, 0},   {-45, -25, -20, 0.48f, 55}, {50, -55, 0, 0.48f, 100}, {0.15f, 0.07f, 0.65f, 12, 6}, {-0.16f, 0, 0.75f, 0, -28}},
        moved({}, 1, 0.85f)};
}

/// A leap, with the sword brought down from behind the head.
std::vector<Stance> smash_keys() {
    return {
        {0,     0,     0, {-0.02f, -0.12f, 0}, {2, -24, 0},   {-4, -18, 0}, {-58, 22, -50, 0.5f, 25}, {70, -22, 0, 0.5f, 100},  {0.15f, 0, -0.3f, 35, 0},      {-0.16f, 0, 0.12f, 0, -24}},
        {0.16f, 0.12f, 0, {0, -0.26f, 0},      {18, -20, 0},  {6, -10, 0},  {-40, 55, 0, 0.38f, 85},  {35, -40, 0, 0.46f, 100}, {0.15f, 0.06f, 0, 30, 4},      {-0.16f, 0, 0.12f, 0, -24}},
        {0.3f,  0.42f, 0, {0, 0.22f, 0},       {-6, -14, 0},  {-16, -8, 0}, {-15, 92, 0, 0.42f, 95},  {25, 35, 0, 0.46f, 100},  {0.14f, 0.5f, 0.68f, 15, 6},   {-0.15f, 0.2f, 0.2f, 60, -15}},
        {0.43f, 0.8f,  0, {0, 0.34f, 0},       {-8, -10, 0},  {-20, -6, 0}, {-8, 102, 0, 0.42f, 100}, {25, 40, 0, 0.48f, 100},  {0.14f, 0.58f, 1.1f, 5, 6},    {-0.15f, 0.55f, 0.42f, 75, -15}},
        {0.56f, 1.1f,  0, {0, -0.14f, 0},      {16, 6, 0},    {12, 10, 0},  {-6, 38, 0, 0.53f, 28},   {50, -60, 0, 0.46f, 100}, {0.15f, 0, 1.35f, 0, 8},       {-0.16f, 0.04f, 0.72f, 45, -15}},
        {0.64f, 1.15f, 0, {0, -0.4f, -0.04f},  {28, 10, 0},   {22, 12, 0},  {-8, 8, 0, 0.53f, 18},    {55, -85, 0, 0.5f, 100},  {0.15f, 0, 1.35f, 0, 8},       {-0.16f, 0, 0.7f, 55, -15}},
        {0.85f, 1.15f, 0, {0, -0.35f, -0.03f}, {25, 8, 0},    {19, 10, 0},  {-8, 4, 0, 0.52f, 20},    {55, -80, 0, 0.5f, 100},  {0.15f, 0, 1.35f, 0, 8},       {-0.16f, 0, 0.7f, 55, -15}},
        {1.08f, 1.22f, 0, {0.02f, -0.1f, 0},   {10, -5, 0},   {7, 8, 0},    {-20, -42, 3, 0.5f, 55},  {45, -70, 0, 0.48f, 100}, {0.15f, 0, 1.35f, 0, 8},       {-0.16f, 0.06f, 1, 25, -24}},
        moved({}, 1.3f, 1.25f)};
}

std::vector<Stance> hit_keys() {
    return {{},
        {0.08f, -0.08f, 0, {0, -0.06f, -0.03f},     {-10, -22, 0}, {-22, -8, 6}, {-55, -40, 10, 0.5f, 70}, {45, -25, 0, 0.44f, 105}, {0.15f, 0, 0.1f, -15, 8},     {-0.16f, 0.06f, -0.22f, 20, -28}},
        {0.22f, -0.26f, 0, {-0.02f, -0.15f, -0.03f}, {6, -28, 0},   {8, -4, 4},   {-60, -35, 10, 0.5f, 65}, {10, -35, 0, 0.34f, 115}, {0.15f, 0.02f, 0.06f, -8, 8}, {-0.16f, 0, -0.45f, 0, -28}},
        {0.38f, -0.33f, 0, {-0.02f, -0.13f, 0},      {12, -20, 0},  {16, 4, 0},   {-40, -42, 8, 0.5f, 68},  {5, -42, 0, 0.34f, 115},  {0.15f, 0.04f, -0.2f, 8, 8},  {-0.16f, 0, -0.45f, 0, -28}},
        moved({}, 0.7f, -0.35f)};
}
// clang-format on

} // namespace

std::vector<sb::Clip> make_hero_clips(const sb::Rig& rig) {
    std::vector<sb::Clip> clips{perform(rig, "Idle", 3, standing_ready),
                                keyed(rig, "Start", start_keys()),
                                keyed(rig, "Stop", stop_keys()),
                                keyed(rig, "Turn", turn_keys()),
                                keyed(rig, "Take_Off", jump_keys()),
                                keyed(rig, "Air", air_keys()),
                                keyed(rig, "Land", land_keys()),
                                keyed(rig, "Slash", slash_keys()),
                                keyed(rig, "Backhand", backhand_keys()),
                                keyed(rig, "Smash", smash_keys()),
                                keyed(rig, "Hit", hit_keys()),
                                perform(rig, "Aim_Down", 1, [](float) { return aim(-50); }),
                                perform(rig, "Aim_Level", 1, [](float) { return aim(0); }),
                                perform(rig, "Aim_Up", 1, [](float) { return aim(50); }),
                                record(rig, "Dance", 2, dance)};
    for (const Stride& stride : strides)
        clips.push_back(perform(
            rig, stride.name, stride.seconds, [&](float cycle) { return stride.at(cycle); },
            stride.way() * stride.speed));
    return clips;
}

sb::Model with_hero_moves(sb::Model model) {
    const sb::Rig rig = or_quit(sb::Rig::create(figure_joints()));
    const sb::Retargeter retargeter = or_quit(sb::Retargeter::create(rig, model.rig));
    for (const sb::Clip& clip : make_hero_clips(rig))
        if (!model.find_clip(clip.name())) model.clips.push_back(or_quit(retargeter.apply(clip)));
    model.clip_extras.clear();
    return model;
}

} // namespace example
