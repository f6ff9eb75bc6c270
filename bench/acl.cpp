// Our compression against ACL's: sizes at the same measured error, and sampling with warm and with swept caches.
#include "clip_error.hpp"

#include <acl/compression/compress.h>
#include <acl/core/ansi_allocator.h>
#include <acl/decompression/decompress.h>

namespace bench {
namespace {

/// Only what is known about every clip here, so that ACL drops the code for the rest.
struct Settings : acl::default_transform_decompression_settings {
    static constexpr acl::compressed_tracks_version16 version_supported() {
        return acl::compressed_tracks_version16::latest;
    }
    static constexpr bool skip_initialize_safety_checks() { return true; }
};

rtm::qvvf to_rtm(const sb::Transform& it) {
    return rtm::qvv_set(rtm::quat_set(it.rotation.x, it.rotation.y, it.rotation.z, it.rotation.w),
                        rtm::vector_load3(&it.translation.x), rtm::vector_load3(&it.scale.x));
}

/// A whole pose. Tracks that equal the rest pose are left out of ACL's clips, as they are of ours.
struct AclPose : acl::track_writer {
    std::vector<rtm::qvvf> rest;
    std::vector<rtm::qvvf> locals;

    explicit AclPose(const sb::Rig& rig) : locals(rig.size()) {
        for (std::size_t joint = 0; joint < rig.size(); ++joint) rest.push_back(to_rtm(rig.rest(joint)));
    }

    using Mode = acl::default_sub_track_mode;
    static constexpr Mode get_default_rotation_mode() { return Mode::variable; }
    static constexpr Mode get_default_translation_mode() { return Mode::variable; }
    static constexpr Mode get_default_scale_mode() { return Mode::variable; }
    [[nodiscard]] rtm::quatf get_variable_default_rotation(std::uint32_t i) const { return rest[i].rotation; }
    [[nodiscard]] rtm::vector4f get_variable_default_translation(std::uint32_t i) const { return rest[i].translation; }
    [[nodiscard]] rtm::vector4f get_variable_default_scale(std::uint32_t i) const { return rest[i].scale; }
    void write_rotation(std::uint32_t i, rtm::quatf value) { locals[i].rotation = value; }
    void write_translation(std::uint32_t i, rtm::vector4f value) { locals[i].translation = value; }
    void write_scale(std::uint32_t i, rtm::vector4f value) { locals[i].scale = value; }

    void copy_to(sb::Pose& pose) const {
        for (std::size_t joint = 0; joint < pose.size(); ++joint) {
            glm::vec4 xyzw;
            sb::Transform local;
            rtm::quat_store(locals[joint].rotation, &xyzw.x);
            rtm::vector_store3(locals[joint].translation, &local.translation.x);
            rtm::vector_store3(locals[joint].scale, &local.scale.x);
            local.rotation = sb::quat_from_xyzw(xyzw);
            pose.set_local(joint, local);
        }
    }
};

class AclClip {
public:
    /// ACL takes evenly spaced keys, so it gets as many as the clip's busiest track has.
    AclClip(const sb::Clip& clip, float precision, float distance) {
        static acl::ansi_allocator& allocator = *new acl::ansi_allocator;
        const sb::Rig& rig = clip.rig();
        std::uint32_t samples = 2;
        for (const sb::Track& track : clip.to_desc().tracks)
            samples = std::max(samples, static_cast<std::uint32_t>(track.times.size()));
        const float rate = static_cast<float>(samples - 1) / std::max(clip.duration(), 1e-3f);
        acl::track_array_qvvf raw{allocator, static_cast<std::uint32_t>(rig.size())};
        for (std::uint32_t joint = 0; joint < rig.size(); ++joint) {
            acl::track_desc_transformf desc;
            desc.output_index = joint;
            desc.parent_index = static_cast<std::uint32_t>(rig.parent(joint));
            desc.precision = precision;
            desc.shell_distance = distance;
            desc.default_value = to_rtm(rig.rest(joint));
            raw[joint] = acl::track_qvvf::make_reserve(desc, allocator, samples, rate);
        }
        sb::Pose pose{rig};
        for (std::uint32_t i = 0; i < samples; ++i) {
            sb::sample(clip, static_cast<float>(i) / rate, pose);
            for (std::uint32_t joint = 0; joint < rig.size(); ++joint) raw[joint][i] = to_rtm(pose.local(joint));
        }
        acl::qvvf_transform_error_metric metric;
        acl::compression_settings settings = acl::get_default_compression_settings();
        settings.error_metric = &metric;
        acl::output_stats stats;
        acl::compressed_tracks* made = nullptr;
        require_agreement("ACL's compressor", acl::compress_track_list(allocator, raw, settings, made, stats).any(), 0);
        tracks_ = {made, [](acl::compressed_tracks* it) { allocator.deallocate(it, it->get_size()); }};
        context_.initialize(*tracks_);
    }

    [[nodiscard]] std::size_t size() const { return tracks_->get_size(); }
    void sample(float time, AclPose& pose) {
        context_.seek(time, acl::sample_rounding_policy::none);
        context_.decompress_tracks(pose);
    }
    float error(const sb::Clip& clip, float distance) {
        AclPose theirs{clip.rig()};
        sb::Pose pose{clip.rig()};
        const auto matrices_at = [&](float time, std::vector<glm::mat4>& out) {
            sample(time, theirs);
            theirs.copy_to(pose);
            sb::local_to_model(pose, out);
        };
        return error_against(clip, matrices_at, distance);
    }

private:
    std::shared_ptr<acl::compressed_tracks> tracks_;
    acl::decompression_context<Settings> context_;
};

/// ACL's smallest result among 24 settings at which the measured error is within the tolerance. Where none is, it gets
/// its result at the tolerance itself, whatever the error.
std::unique_ptr<AclClip> best_of_acl(const sb::Clip& clip, const sb::CompressOptions& options) {
    for (int step = 0; step < 24; ++step) {
        const float precision = 2 * options.tolerance * std::pow(0.88f, static_cast<float>(step));
        auto made = std::make_unique<AclClip>(clip, precision, options.distance);
        if (made->error(clip, options.distance) <= options.tolerance) return made;
    }
    return std::make_unique<AclClip>(clip, options.tolerance, options.distance);
}

void print_sizes() {
    const struct {
        const char* name;
        float metre;
        double target;
    } files[] = {
        {"02_01.bvh", 1 / 0.0564f, 1}, {"AnimationLibrary_Godot_Standard.gltf", 1, 0.9}, {"Knight.glb", 1, 0.9}};
    for (const auto& file : files) {
        const sb::Result<sb::Model> model = corpus_model(file.name);
        if (!model) {
            std::printf("  %s: skipped, the corpus is not there\n", file.name);
            continue;
        }
        const sb::CompressOptions options{.tolerance = 0.001f * file.metre, .distance = 0.03f * file.metre};
        std::size_t ours = 0;
        std::size_t theirs = 0;
        int over = 0;
        for (const sb::Clip& clip : model->clips) {
            const sb::Clip small = sb::compress(clip, options)->clip;
            require_agreement("our compression", error_between(clip, small, options.distance), options.tolerance);
            const std::unique_ptr<AclClip> peer = best_of_acl(clip, options);
            ours += small.size_bytes();
            theirs += peer->size();
            over += peer->error(clip, options.distance) > options.tolerance ? 1 : 0;
        }
        const double share = static_cast<double>(ours) / static_cast<double>(theirs);
        std::printf("  %s: %zu bytes against %zu, %.2fx, target %gx %s; ACL is over 1 mm on %d of %zu clips\n",
                    file.name, ours, theirs, share, file.target, share <= file.target ? "met" : "MISSED", over,
                    model->clips.size());
    }
}

/// Reads more memory than the largest cache holds.
void sweep_caches() {
    static const std::vector<std::uint64_t> filler(16U << 20U, 1);
    std::uint64_t sum = 0;
    for (std::size_t i = 0; i < filler.size(); i += 8) sum += filler[i];
    require_agreement("the sweep", sum == filler.size() / 8 ? 0 : 1, 0);
}

/// Each of the character's clips once, at a random time: `sample(index, time)`.
template <std::invocable<std::size_t, float> Sample> Work sampling_all(bool swept, Sample sample) {
    std::vector<float> durations;
    for (const sb::Clip& clip : character().model.clips) durations.push_back(clip.duration());
    Work work{[=, random = sb::Random{}]() mutable {
                  for (std::size_t i = 0; i < durations.size(); ++i) sample(i, random.uniform(0, durations[i]));
              },
              static_cast<double>(durations.size())};
    if (swept) work.before_each = sweep_caches;
    return work;
}

Work ours(bool swept) {
    std::vector<sb::Clip> clips;
    for (const sb::Clip& clip : character().model.clips) {
        clips.push_back(sb::compress(clip)->clip);
        require_agreement("our compression", error_between(clip, clips.back()), 1e-3);
    }
    return sampling_all(swept, [clips, pose = std::make_shared<sb::Pose>(character().model.rig)](
                                   std::size_t i, float time) { sb::sample(clips[i], time, *pose); });
}

Work theirs(bool swept) {
    static std::vector<std::unique_ptr<AclClip>> clips;
    for (const sb::Clip& clip : std::span{character().model.clips}.subspan(clips.size())) {
        clips.push_back(best_of_acl(clip, {}));
        require_agreement("ACL's clips", clips.back()->error(clip, 0.03f), 0.01);
    }
    return sampling_all(swept, [pose = std::make_shared<AclPose>(character().model.rig)](std::size_t i, float time) {
        clips[i]->sample(time, *pose);
    });
}

const Registration registration{[] {
    add("compressed, warm", [] { return ours(false); });
    add("compressed, swept", [] { return ours(true); });
    add("ACL, warm", [] { return theirs(false); });
    add("ACL, swept", [] { return theirs(true); });
    add_report("compression at 1 mm, against ACL at the same measured error", print_sizes);
}};

} // namespace
} // namespace bench
