#pragma once

#include <sparkbone/animation/compress.hpp>
#include <sparkbone/animation/mirror.hpp>
#include <sparkbone/graph/detail/motion_features.hpp>
#include <sparkbone/graph/detail/motion_takes.hpp>

namespace sparkbone::detail {

inline bool has_usual_joints(const MotionFeatures& features) {
    const MotionFeatures usual;
    return std::equal(features.joints.begin(), features.joints.end(), usual.joints.begin(), usual.joints.end(),
                      [](const MotionJointWeights& a, const MotionJointWeights& b) { return a.joint == b.joint; });
}

/// From a description to a database. A template, so that it is compiled only in the files that build one.
template <std::same_as<void> OnDemand = void> class MotionBuilder {
public:
    MotionBuilder(const Rig& rig, const MotionDatabaseDesc& desc) : rig_(rig), desc_(desc), body_(body_of(rig, desc)) {}

    Result<MotionData> run() {
        SPARKBONE_DETAIL_TRY(check());
        SPARKBONE_DETAIL_TRY(find_stance(rig_, desc_, body_, data_));
        SPARKBONE_DETAIL_TRY(plan_features());
        data_.tags = desc_.tags;
        if (std::any_of(desc_.takes.begin(), desc_.takes.end(), [](const MotionTake& take) { return take.mirror; })) {
            const Result<Mirror> mirror =
                Mirror::create<OnDemand>(data_.rig, {.normal = cross(data_.up, data_.forward)});
            if (!mirror) return mirror.error();
            mirror_ = *mirror;
            const auto has_twin = [&](const Limb& leg) { return mirror_.other(leg.end) != leg.end; };
            if (std::none_of(data_.legs.begin(), data_.legs.end(), has_twin))
                return Error{
                    "its feet are not named as left and right, so it cannot be mirrored; turn each take's mirror off"};
        }
        for (std::size_t i = 0; i < desc_.takes.size(); ++i)
            if (const Result<void> added = add(desc_.takes[i]); !added)
                data_.warnings.push_back(
                    concat("take ", i, " '", desc_.takes[i].clip.name(), "' is left out: ", added.error().message));
        if (data_.takes.empty())
            return error("none of its ", desc_.takes.size(), " takes can be used; ", data_.warnings[0]);
        scale_features(data_, groups_, rows_);
        if (std::any_of(rows_.begin(), rows_.end(),
                        [](float value) { return !is_finite(value) || std::abs(value) > largest_feature; }))
            return Error{"a joint is so far from the body that its features overflow"};
        data_.finish(rows_, tags_);
        return std::move(data_);
    }

private:
    static bool within(float value, float low, float high) { return is_finite(value) && value >= low && value <= high; }
    [[nodiscard]] double intervals_of(const MotionTake& take) const {
        return maximum(std::round(double{take.clip.duration()} * desc_.rate), 1.0);
    }

    [[nodiscard]] Result<void> check() const {
        if (desc_.takes.empty()) return Error{"it has no takes"};
        if (!within(desc_.rate, 1, 240)) return error("rate must be from 1 to 240, not ", desc_.rate);
        if (!within(desc_.smoothing, 0, 2)) return error("smoothing must be from 0 to 2, not ", desc_.smoothing);
        if (!within(desc_.end_margin, 0.05f, 10))
            return error("end_margin must be from 0.05 to 10, not ", desc_.end_margin);
        if (!within(desc_.tolerance, 0, 1)) return error("tolerance must be from 0 to 1, not ", desc_.tolerance);
        if (desc_.tags.size() > most_tags)
            return error("it has ", desc_.tags.size(), " tags, but the limit is ", most_tags);
        double frames = 0;
        std::size_t takes = 0;
        for (const MotionTake& take : desc_.takes) {
            frames += (intervals_of(take) + 1) * (take.mirror ? 2 : 1);
            takes += take.mirror ? 2 : 1;
            for (const std::string& tag : take.tags)
                if (const Result<std::uint32_t> bit = find_tag(desc_.tags, tag); !bit)
                    return error("take '", take.clip.name(), "': ", bit.error().message,
                                 "; list every tag in the description's tags");
        }
        if (frames > most_motion_frames || takes > most_takes)
            return error("it has ", frames, " frames in ", takes, " takes, but the limits are ", most_motion_frames,
                         " and ", most_takes);
        return {};
    }

    Result<void> plan_features() {
        const MotionFeatures& features = desc_.features;
        const bool usual_joints = !body_ && has_usual_joints(features);
        // The defaults name a humanoid's parts, for which another body's feet and hips stand.
        for (std::size_t i = 0; usual_joints && i <= data_.legs.size(); ++i) {
            const bool foot = i < data_.legs.size();
            add_joint(foot ? data_.legs[i].end : data_.hips, foot ? features.joints.front() : features.joints.back());
        }
        for (std::size_t i = 0; !usual_joints && i < features.joints.size(); ++i) {
            const Result<std::size_t> joint = find_joint(rig_, body_, features.joints[i].joint);
            if (!joint) return error("features.joints[", i, "]: ", joint.error().message);
            add_joint(*joint, features.joints[i]);
        }
        data_.times = features.times;
        for (std::size_t i = 0; i < features.times.size(); ++i)
            if (!within(features.times[i], i > 0 ? features.times[i - 1] : 0.01f, 10))
                return Error{"features.times must rise, from 0.01 to 10 seconds"};
        if (features.times.empty()) return Error{"features.times is empty, so the stick would count for nothing"};
        groups_.push_back({FeatureGroup::Kind::path, no_joint, 2 * features.times.size(), features.path});
        groups_.push_back({FeatureGroup::Kind::facing, no_joint, 2 * features.times.size(), features.facing});
        std::size_t count = 0;
        for (const FeatureGroup& group : groups_) {
            if (!within(group.weight, 0, 1000))
                return error("a feature's weight must be from 0 to 1000, not ", group.weight);
            count += group.count;
        }
        if (count > most_features)
            return error("its features are ", count, " numbers, but the limit is ", most_features);
        return {};
    }
    void add_joint(std::size_t joint, const MotionJointWeights& weights) {
        if (weights.position != 0) groups_.push_back({FeatureGroup::Kind::position, joint, 3, weights.position});
        if (weights.velocity != 0) groups_.push_back({FeatureGroup::Kind::velocity, joint, 3, weights.velocity});
    }

    Result<void> add(const MotionTake& take) {
        const Clip& given = take.clip;
        if (!given.rig().matches(rig_)) return Error{"it is for another rig; see bind_clip and Retargeter"};
        if (given.additive()) return Error{"it is additive"};
        const float least = take.loop ? 0.1f : desc_.end_margin + 0.1f;
        if (given.duration() < least)
            return error("it lasts ", given.duration(), " s, but needs ", least,
                         take.loop ? "" : " unless it is a loop");
        const auto intervals = static_cast<std::uint32_t>(intervals_of(take));
        const auto index = static_cast<std::uint32_t>(data_.takes.size());
        TakeFrames frames{static_cast<std::uint32_t>(data_.contacts.size()),
                          take.loop ? intervals : intervals + 1,
                          intervals,
                          index,
                          take.loop,
                          given.duration()};
        if (!take.loop) frames.enterable = frames.frame_at(given.duration() - desc_.end_margin) - frames.first + 1;
        frames.enterable = minimum(frames.enterable, intervals);

        const Result<Clip> rooted = TakeRooter{data_, desc_}.run(take, intervals);
        if (!rooted) return rooted.error();
        std::vector<Clip> clips{*rooted};
        if (take.mirror) {
            const Result<Clip> image = mirrored<OnDemand>(*rooted, mirror_);
            if (!image) return image.error();
            clips.push_back(*image);
        }
        std::vector<std::uint8_t> contacts[2];
        for (std::size_t i = 0; i < clips.size(); ++i) {
            contacts[i] = find_contacts(data_, clips[i], frames);
            const Result<Clip> finished = finish(clips[i], i == 0 ? given.name() : given.name() + " (mirrored)");
            if (!finished) return finished.error();
            clips[i] = *finished;
        }
        for (std::uint32_t i = 0; i < clips.size(); ++i) {
            frames.twin = take.mirror ? index + 1 - i : index;
            data_.clips.push_back(clips[i]);
            data_.takes.push_back(frames);
            data_.contacts.insert(data_.contacts.end(), contacts[i].begin(), contacts[i].end());
            add_features(data_, groups_, index + i, rows_);
            add_tags(take, clips[i], frames);
            frames.first += frames.count;
        }
        return {};
    }

    /// Adds the footsteps, unless it has its own, and compresses it.
    Result<Clip> finish(const Clip& clip, std::string name) const {
        const auto is_step = [](const ClipEvent& event) { return event.name == "footstep"; };
        const Result<Clip> stepped = std::any_of(clip.events().begin(), clip.events().end(), is_step)
                                         ? clip
                                         : with_footsteps(clip, gait_of(data_));
        if (!stepped) return stepped.error();
        ClipDesc desc = stepped->template to_desc<OnDemand>();
        desc.name = std::move(name);
        Result<Clip> marked = Clip::create<OnDemand>(clip.rig(), std::move(desc));
        if (!marked || desc_.tolerance == 0) return marked;
        const Result<CompressedClip> small =
            compress(*marked, {desc_.tolerance * data_.leg_length, 0.035f * data_.leg_length});
        return small ? Result<Clip>{small->clip} : small.error();
    }

    void add_tags(const MotionTake& take, const Clip& clip, const TakeFrames& frames) {
        std::uint32_t whole = 0;
        for (const std::string& tag : take.tags) whole |= *find_tag(desc_.tags, tag);
        tags_.resize(tags_.size() + frames.count, whole);
        for (const ClipRange& range : clip.ranges()) {
            const Result<std::uint32_t> bit = find_tag(desc_.tags, range.name);
            for (std::uint32_t i = 0; bit && i < frames.count; ++i)
                if (const double time = i * frames.spacing(); time >= range.start - 1e-6 && time <= range.end + 1e-6)
                    tags_[frames.first + i] |= *bit;
        }
    }

    const Rig& rig_;
    const MotionDatabaseDesc& desc_;
    Result<Humanoid> body_;
    MotionData data_;
    Mirror mirror_;
    std::vector<FeatureGroup> groups_;
    std::vector<float> rows_;
    std::vector<std::uint32_t> tags_;
};

} // namespace sparkbone::detail
