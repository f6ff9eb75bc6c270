#pragma once

#include <sparkbone/animation/detail/event_crossing.hpp>
#include <sparkbone/graph/detail/match_choice.hpp>
#include <sparkbone/graph/motion_database.hpp>

// The step of motion matching, which a `MotionMatcher` and a graph's node share. It works on the ground, in the
// character's own frame, so the origin and the world's scale do not come into it.
namespace sparkbone::detail {

inline glm::vec2 turned(const glm::vec2& v, float angle) {
    const float cosine = std::cos(angle);
    const float sine = std::sin(angle);
    return {v.x * cosine + v.y * sine, v.y * cosine - v.x * sine};
}

/// A stick as the character sees it.
struct LocalStick {
    glm::vec2 velocity{0};
    std::optional<float> heading{};
    std::optional<glm::vec2> position{};
    MotionFilter filter{};

    LocalStick() = default;
    /// `to_model` takes a vector from the world.
    template <std::invocable<const glm::vec3&> ToModel>
    LocalStick(const MotionData& data, const MotionStick& stick, const glm::vec3& origin, ToModel to_model)
        : filter(stick.filter) {
        const auto seen = [&](const glm::vec3& v) -> std::optional<glm::vec2> {
            const glm::vec2 flat = data.flat(to_model(v));
            return is_finite(flat) && length(flat) < 1e9f * data.leg_length ? std::optional{flat} : std::nullopt;
        };
        velocity = seen(stick.velocity).value_or(glm::vec2{0});
        velocity *= minimum(100 * data.leg_length / maximum(length(velocity), 1e-30f), 1.0f);
        glm::vec2 toward = seen(stick.facing).value_or(glm::vec2{0});
        if (toward == glm::vec2{0} && length(velocity) > 0.02f * data.leg_length) toward = velocity;
        if (toward != glm::vec2{0}) heading = std::atan2(toward.x, toward.y);
        if (stick.position) position = seen(*stick.position - origin);
    }
};

inline MotionSettings usable(MotionSettings it) {
    const auto held = [](float value, float low, float high) { return clamp(open_ended(value), low, high); };
    return {held(it.half_life, 1e-3f, 100), held(it.search_interval, 0.01f, 100),
            held(it.jump_cost, 0, 1e9f),    held(it.blend, 0, 10),
            held(it.pace, 0, 0.9f),         held(it.steering, 0, 1000),
            held(it.correction, 0, 10),     held(it.catch_up, 1e-3f, endless),
            open_ended(it.max_distance)};
}

/// Where the stick leads in so many seconds, with the heading as z.
inline glm::vec3 predicted(const MotionSettings& settings, const glm::vec2& velocity, const LocalStick& stick,
                           float seconds) {
    const float gone = 1 - std::exp2(-seconds / settings.half_life);
    glm::vec2 place = stick.velocity * seconds + (velocity - stick.velocity) * (gone * settings.half_life * 1.442695f);
    if (stick.position) place += *stick.position * (1 - std::exp2(-seconds / settings.catch_up));
    return {place, stick.heading.value_or(0) * gone};
}

/// Is told `played(take, travel, fresh)` for each stretch of a clip, with its very start if it is `fresh`, and
/// `jumped()` before a stretch that does not follow on.
template <class L>
concept MatchListener = requires(L& listener, Travel travel) {
    listener.played(std::uint32_t{}, travel, true);
    listener.jumped();
};

struct Unheard {
    static void played(std::uint32_t, const Travel&, bool) {}
    static void jumped() {}
};

class MatchStep {
public:
    static constexpr float longest_step = 2;

    MatchStep(const MotionData& data, const MotionSettings& settings, MatchState& state, LocalStick& stick)
        : data_(data), settings_(settings), state_(state), stick_(stick) {}

    /// Returns the root's motion, and leaves the stick as it is seen from there. The step is cut at each search, so
    /// those fall at the same times at any frame rate. One that is not `searching` jumps only where it must.
    template <MatchListener Listener> RootPlace run(double seconds, bool searching, Listener&& listener) {
        seconds = minimum(seconds, double{longest_step});
        // Until the step's end, the game's position is still on its way.
        if (stick_.position)
            *stick_.position -=
                glm::vec2{predicted(settings_, state_.velocity, without_position(), static_cast<float>(seconds))};
        if (!stick_.heading) stick_.heading = state_.heading;
        bool fresh = std::exchange(state_.fresh, false);
        if (fresh) choose_start();
        for (double left = seconds; left > 0;) {
            const bool ending = time_left() <= slack;
            if (ending || (searching && state_.since_search >= interval() - slack)) {
                state_.since_search = 0;
                search(ending, listener);
            }
            const float pace = this->pace();
            const double part = (std::min)({left, searching ? maximum(interval() - state_.since_search, slack) : left,
                                            time_left() / pace, longest_part});
            const TakeFrames& take = data_.takes[state_.take];
            const Travel travel = travel_between(state_.time, state_.time + part * pace, take.duration, take.loop);
            tell(listener, travel, std::exchange(fresh, false));
            move(root_travel(data_of(data_.clips[state_.take]), travel), static_cast<float>(part));
            state_.time = travel.to;
            state_.since_search = minimum(state_.since_search + part, 1e6);
            state_.since_jump = minimum(state_.since_jump + part, 1e6);
            left -= part;
        }
        state_.heading = *stick_.heading;
        return {data_.raised(way_) + data_.up * rise_, glm::angleAxis(turn_, data_.up)};
    }

    void write_query(std::uint32_t frame, float* query) const {
        const std::size_t first = data_.pose_features();
        const std::size_t count = data_.times.size();
        data_.index.read(frame, first, query);
        for (std::size_t i = 0; i < count; ++i) {
            const glm::vec3 place = predicted(settings_, state_.velocity, stick_, data_.times[i]);
            query[first + 2 * i] = place.x;
            query[first + 2 * i + 1] = place.y;
            query[first + 2 * (count + i)] = std::sin(place.z);
            query[first + 2 * (count + i) + 1] = std::cos(place.z);
        }
        for (std::size_t i = first; i < first + 4 * count; ++i)
            query[i] = clamp((query[i] - data_.offsets[i]) * data_.scales[i], -largest_feature, largest_feature);
    }

private:
    static constexpr double longest_part = 1.0 / 30;
    static constexpr double slack = 1e-5;
    /// Pace and steering mend only what the take will not itself have done in so many seconds.
    static constexpr float look_ahead = 0.3f;

    [[nodiscard]] LocalStick without_position() const {
        LocalStick free = stick_;
        free.position.reset();
        return free;
    }
    [[nodiscard]] double time_left() const {
        const TakeFrames& take = data_.takes[state_.take];
        return take.loop ? longest_step : take.duration - state_.time;
    }
    [[nodiscard]] std::uint32_t now() const { return data_.takes[state_.take].frame_at(state_.time); }
    [[nodiscard]] double interval() const {
        // It leaves the wrong tags within a frame.
        if (!data_.tags.empty() && !data_.passes(now(), stick_.filter))
            return minimum(settings_.search_interval, 1.0f / 60);
        const bool far_off =
            length(stick_.velocity - state_.velocity) > 0.5f * maximum(length(stick_.velocity), data_.leg_length);
        return far_off ? settings_.search_interval / 3 : settings_.search_interval;
    }

    void go_to(std::uint32_t frame) {
        state_.take = data_.take_of(frame);
        state_.time = (frame - data_.takes[state_.take].first) * data_.takes[state_.take].spacing();
    }

    /// With no pose to go on from, it takes that of each frame that it finds, and so settles on the path alone.
    void choose_start() {
        float query[most_features];
        std::uint32_t frame = 0;
        LocalStick asked = std::exchange(stick_, {});
        stick_.velocity = state_.velocity;
        for (int round = 0; round < 4; ++round) {
            write_query(frame, query);
            if (round == 0) std::fill_n(query, data_.pose_features(), 0.0f);
            frame = FrameChooser{data_, query, asked.filter}.first_frame();
        }
        stick_ = asked;
        go_to(frame);
        state_.since_search = settings_.search_interval;
    }

    template <MatchListener Listener> void search(bool ending, Listener& listener) {
        float query[most_features];
        const std::uint32_t from = now();
        write_query(from, query);
        const std::uint32_t frame =
            FrameChooser{data_, query, stick_.filter}.next_frame(state_, settings_.jump_cost, ending, is_far_off());
        if (frame == no_frame) return;
        const MatchState before = state_;
        go_to(frame);
        state_.left = from;
        state_.since_jump = 0;
        listener.jumped();
        carry_steps(before, listener);
    }

    /// Whether its take misses most of the way that the stick leads.
    [[nodiscard]] bool is_far_off() const {
        const glm::vec2 own = data_.flat(data_.travel(state_.take, state_.time, data_.times.back()).translation);
        const glm::vec2 wanted{predicted(settings_, state_.velocity, stick_, data_.times.back())};
        return length(wanted - own) >
               maximum(0.6f * maximum(length(wanted), length(own)), 0.25f * data_.leg_length * data_.times.back());
    }

    /// A foot's step that is this near a time in a take, before it or after it, or null.
    [[nodiscard]] const ClipEvent* step_near(const MatchState& at, std::size_t foot, double seconds) const {
        const TakeFrames& take = data_.takes[at.take];
        const Travel near_by = travel_between(at.time, at.time + seconds, take.duration, take.loop);
        for (const ClipEvent& event : events_near(data_.clips[at.take].events(), near_by))
            if (event.joint == foot && event.name == "footstep" &&
                ((seconds < 0 && event.time == at.time) || crossings(near_by, event.time) > 0))
                return &event;
        return nullptr;
    }

    /// A jump over a footstep must not lose it, and one back over it must not repeat it.
    template <MatchListener Listener> void carry_steps(const MatchState& before, Listener& listener) {
        constexpr double near_by = 0.27;
        state_.muted = -1;
        for (const Limb& leg : data_.legs) {
            const ClipEvent* const due = step_near(before, leg.end, near_by);
            const bool heard =
                due != nullptr ? due->time == before.muted : step_near(before, leg.end, -near_by) != nullptr;
            const ClipEvent* const passed = step_near(state_, leg.end, -near_by);
            const ClipEvent* const ahead = step_near(state_, leg.end, near_by);
            if (heard && ahead != nullptr) state_.muted = ahead->time;
            else if (!heard && due != nullptr && passed != nullptr)
                listener.played(state_.take, {passed->time, passed->time}, true);
        }
    }

    template <MatchListener Listener> void tell(Listener& listener, const Travel& travel, bool fresh) {
        if (state_.muted < 0 || crossings(travel, state_.muted) == 0)
            return listener.played(state_.take, travel, fresh);
        const double step = std::exchange(state_.muted, -1.0f);
        const double wraps = step > travel.from ? 0 : travel.wraps;
        listener.played(state_.take, {travel.from, step - 1e-9, wraps}, fresh);
        listener.played(state_.take, {step, travel.to, travel.wraps - wraps}, false);
    }

    /// The seconds of the take that pass in a second.
    [[nodiscard]] float pace() const {
        const float own = length(data_.flat(data_.travel(state_.take, state_.time, look_ahead).translation));
        const float wanted = length(glm::vec2{predicted(settings_, state_.velocity, stick_, look_ahead)});
        const float still = 0.05f * data_.leg_length;
        return clamp((wanted + still) / (own + still), 1 - settings_.pace, 1 + settings_.pace);
    }

    /// Adds a stretch of the take's own motion, bent toward what is asked.
    void move(const RootPlace& own, float seconds) {
        const glm::vec2 asked{predicted(settings_, state_.velocity, without_position(), seconds)};
        glm::vec2 way = data_.flat(own.translation);
        glm::vec2 missing = asked - way;
        if (stick_.position) missing += *stick_.position * (1 - std::exp2(-seconds / settings_.catch_up));
        // The floor keeps a stand's sway from adding up to a drift.
        const float reach = (std::max)({length(way), length(asked), 0.4f * data_.leg_length * seconds});
        way += missing * minimum(settings_.correction * reach / maximum(length(missing), 1e-30f), 1.0f);
        if (stick_.position) {
            *stick_.position += asked - way;
            const glm::vec2 beyond = *stick_.position * maximum(1 - settings_.max_distance * data_.leg_length /
                                                                        maximum(length(*stick_.position), 1e-30f),
                                                                0.0f);
            way += beyond;
            *stick_.position -= beyond;
        }

        float turn = angle_of(own.rotation);
        const float later = angle_of(data_.travel(state_.take, state_.time, look_ahead).rotation);
        turn += std::remainder(*stick_.heading - later, two_pi) * (1 - std::exp(-settings_.steering * seconds));
        stick_.heading = std::remainder(*stick_.heading - turn, two_pi);
        state_.velocity =
            turned(mix(stick_.velocity, state_.velocity, std::exp2(-seconds / settings_.half_life)), -turn);
        stick_.velocity = turned(stick_.velocity, -turn);
        if (stick_.position) stick_.position = turned(*stick_.position, -turn);
        way_ += turned(way, turn_);
        rise_ += dot(own.translation, data_.up);
        turn_ += turn;
    }

    [[nodiscard]] float angle_of(const glm::quat& rotation) const {
        const glm::vec2 facing = data_.flat(rotation * data_.forward);
        return std::atan2(facing.x, facing.y);
    }

    const MotionData& data_;
    MotionSettings settings_;
    MatchState& state_;
    LocalStick& stick_;
    glm::vec2 way_{0};
    float rise_ = 0;
    float turn_ = 0;
};

} // namespace sparkbone::detail
