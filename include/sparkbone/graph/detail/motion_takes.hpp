#pragma once

#include <sparkbone/animation/gait.hpp>
#include <sparkbone/animation/root_motion.hpp>
#include <sparkbone/graph/detail/motion_stance.hpp>

// Turns a take into a clip that plays in place, under a smooth root.
namespace sparkbone::detail {

/// A Gaussian blur of values at even times. Beyond each end the values go on as their own image through that end, so
/// that a take keeps its speed there.
inline std::vector<glm::dvec3> blurred(std::span<const glm::dvec3> values, double deviation) {
    const auto last = static_cast<std::ptrdiff_t>(values.size()) - 1;
    const auto at = [&](std::ptrdiff_t i) { return values[static_cast<std::size_t>(i)]; };
    const auto reach = minimum(static_cast<std::ptrdiff_t>(3 * deviation), last);
    std::vector<glm::dvec3> result(values.size());
    for (std::ptrdiff_t i = 0; i <= last; ++i) {
        glm::dvec3 sum = at(i);
        double total = 1;
        for (std::ptrdiff_t step = 1; step <= reach; ++step) {
            const double weight = std::exp(-0.5 * static_cast<double>(step * step) / (deviation * deviation));
            sum += weight * (i - step >= 0 ? at(i - step) : 2.0 * at(0) - at(step - i));
            sum += weight * (i + step <= last ? at(i + step) : 2.0 * at(last) - at(2 * last - i - step));
            total += 2 * weight;
        }
        result[static_cast<std::size_t>(i)] = sum / total;
    }
    return result;
}

inline GaitOptions gait_of(const MotionData& data) {
    GaitOptions gait{data.up};
    for (const Limb& leg : data.legs) gait.feet.push_back(leg.end);
    return gait;
}

/// How high the floor is through a take: the mean of the nearby heights, by their weights.
inline std::vector<float> floor_under(std::span<const glm::vec2> heights_and_weights, double deviation) {
    const std::size_t count = heights_and_weights.size();
    const auto reach = static_cast<std::size_t>(3 * deviation);
    std::vector<float> floor(count);
    for (std::size_t i = 0; i < count; ++i) {
        glm::dvec2 sum{0};
        for (std::size_t j = i - minimum(reach, i); j <= minimum(i + reach, count - 1); ++j) {
            const double apart = (static_cast<double>(j) - static_cast<double>(i)) / deviation;
            sum +=
                glm::dvec2{heights_and_weights[j].x, 1} * (heights_and_weights[j].y * std::exp(-0.5 * apart * apart));
        }
        floor[i] = static_cast<float>(sum.x / sum.y);
    }
    return floor;
}

class TakeRooter {
public:
    TakeRooter(const MotionData& data, const MotionDatabaseDesc& desc)
        : data_(data), desc_(desc), stance_(data.rig), pose_(data.rig) {}

    /// `intervals` is the number of those between its frames.
    Result<Clip> run(const MotionTake& take, std::size_t intervals) {
        const Clip& clip = take.clip;
        sample(clip, 0, pose_);
        if (const float size = leg_length_in(pose_, data_.legs[0]) / data_.leg_length; !(size > 0.7f && size < 1.4f))
            return error("its legs are ", size,
                         " times as long as the stance's, so it is in another unit or for another body");
        if (!clip.root_motion().empty()) return clip;

        // Each place has x and y on the ground, and the heading as z.
        std::vector<glm::dvec3> places;
        std::vector<glm::vec2> lifts;
        const double rate = static_cast<double>(intervals) / clip.duration();
        const glm::vec3 nose = glm::conjugate(model_rotation(stance_, data_.hips)) * data_.forward;
        for (std::size_t i = 0; i <= intervals; ++i) {
            sample(clip, time_of(clip, i, intervals), pose_);
            const glm::vec2 facing = data_.flat(model_rotation(pose_, data_.hips) * nose);
            const double before = places.empty() ? 0 : places.back().z;
            // Hips that are bent far over have no heading to read.
            const double heading =
                length(facing) > 0.3f ? before + std::remainder(std::atan2(facing.x, facing.y) - before, double{two_pi})
                                      : before;
            places.emplace_back(glm::dvec2{data_.flat(model_position(pose_, data_.hips))}, heading);
            lifts.push_back(lowest_sole(static_cast<float>(rate)));
        }
        if (take.loop && length(glm::dvec2{places.back() - places.front()}) < 0.1 * data_.leg_length)
            return in_place(clip, places);

        const std::vector<float> floor =
            desc_.level ? floor_under(lifts, 0.5 * rate) : std::vector<float>(places.size());
        return rebased(clip, blurred(places, desc_.smoothing * rate), floor);
    }

private:
    static float time_of(const Clip& clip, std::size_t index, std::size_t intervals) {
        return static_cast<float>(clip.duration() * static_cast<double>(index) / static_cast<double>(intervals));
    }

    /// Its height above where the stance has it, and a weight that is small unless it has stayed where it last was.
    glm::vec2 lowest_sole(float rate) {
        glm::vec2 lowest{endless, 0};
        for (std::size_t i = 0; i < data_.legs.size(); ++i) {
            const std::size_t sole = sole_of(data_.legs[i]);
            const glm::vec3 place = model_position(pose_, sole);
            const float speed =
                minimum(length(place - std::exchange(soles_[i], place)) * rate / (0.3f * data_.leg_length), 1e3f);
            const float height = dot(place - model_position(stance_, sole), data_.up);
            if (height < lowest.x) lowest = {height, 1 / (1 + speed * speed * speed * speed)};
        }
        return lowest;
    }

    /// A loop that goes nowhere gets the speed of its feet. One that stands elsewhere or faces another way is brought
    /// to the origin first.
    Result<Clip> in_place(const Clip& clip, std::span<const glm::dvec3> places) const {
        glm::dvec3 mean{0};
        for (const glm::dvec3& place : places) mean += place / static_cast<double>(places.size());
        const bool at_home = length(glm::dvec2{mean}) < 0.5 * data_.leg_length;
        const glm::dvec3 ends[] = {mean, mean};
        const Result<Clip> centred = at_home ? clip : rebased(clip, ends, std::array{0.0f, 0.0f});
        if (!centred) return centred.error();
        return with_root_motion(*centred, ground_velocity(*centred, gait_of(data_)));
    }

    /// The joints above the hips go to rest, so that all takes carry the body in the same joint and can blend.
    Result<Clip> rebased(const Clip& clip, std::span<const glm::dvec3> places, std::span<const float> floor) const {
        ClipDesc desc = clip.to_desc();
        std::vector<Track> carrying;
        std::erase_if(desc.tracks, [&](const Track& track) {
            const bool carries = track.channel <= Channel::rotation && data_.rig.is_under(data_.hips, track.target);
            if (carries) carrying.push_back(track);
            return carries;
        });
        const std::size_t intervals = places.size() - 1;
        for (std::size_t i = 0; i <= intervals; ++i)
            desc.root_motion.push_back({time_of(clip, i, intervals), data_.raised(glm::vec2{places[i] - places[0]}),
                                        glm::angleAxis(static_cast<float>(places[i].z), data_.up)});
        const std::size_t first = desc.tracks.size();
        for (std::size_t joint = data_.hips; joint != no_joint; joint = data_.rig.parent(joint))
            for (const Channel channel : {Channel::translation, Channel::rotation})
                desc.tracks.push_back({joint, channel});
        bake(clip.rig(), key_times(carrying, desc.duration), std::span{desc.tracks}.subspan(first),
             [&](float time, Pose& pose) {
                 sample(clip, time, pose, Spherical{});
                 const double at = time / double{desc.duration} * static_cast<double>(intervals);
                 const auto before = minimum(static_cast<std::size_t>(at), intervals - 1);
                 const glm::dvec3 root = glm::mix(places[before], places[before + 1], at - static_cast<double>(before));
                 const glm::quat back = glm::angleAxis(static_cast<float>(-root.z), data_.up);
                 const glm::vec3 position = back * (model_position(pose, data_.hips) - data_.raised(glm::vec2{root})) -
                                            data_.up * mix(floor[before], floor[before + 1],
                                                           static_cast<float>(at - static_cast<double>(before)));
                 const glm::quat rotation = back * model_rotation(pose, data_.hips);
                 for (std::size_t joint = data_.rig.parent(data_.hips); joint != no_joint;
                      joint = data_.rig.parent(joint))
                     pose.set_local(joint, {data_.rig.rest(joint).translation, data_.rig.rest(joint).rotation,
                                            pose.local(joint).scale});
                 put_in_model(pose, data_.hips, position, rotation);
             });
        return Clip::create(clip.rig(), std::move(desc));
    }

    const MotionData& data_;
    const MotionDatabaseDesc& desc_;
    Pose stance_;
    Pose pose_;
    glm::vec3 soles_[most_feet] = {};
};

} // namespace sparkbone::detail
